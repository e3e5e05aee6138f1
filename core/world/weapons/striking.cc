#include "core/world/weapons/striking.h"

#include "core/world/body_index.h"

namespace enfilade {
namespace {

constexpr float kLeastBlowCosine = 0.5F;
// Attacker and victim both count as in melee for this long after a blow.
constexpr float kBrawlSeconds = 1.5F;

Vec3 ChestOf(const Body& body) { return Raised(body.position(), body.height_meters * kChestShare); }

bool IsInFront(const Body& attacker, Vec3 point) {
  return Dot(attacker.heading, Normalized(Flat(point - attacker.position()), attacker.heading)) >
         kLeastBlowCosine;
}

Slot VictimOfBlow(const WorldContext& context, const Body& attacker, float reach_meters) {
  const FactionSet enemies = context.rules.factions[attacker.faction].enemies;
  std::pair<float, Slot> nearest = {reach_meters, kNoSlot};
  context.index.grid().ForEachNear(
      Flat(attacker.position()), reach_meters + context.index.Reach(1), [&](const auto& point) {
        const Body& body = context.world.bodies[point.id];
        if (!body.alive() || !Contains(enemies, body.faction) || body.motion == Motion::kRolling)
          return;
        const std::pair rank(Distance(attacker.position(), body.position()), point.id);
        if (rank < nearest && IsInFront(attacker, body.position()) &&
            IsInSight(context, attacker.eye(), body.eye()))
          nearest = rank;
      });
  return nearest.second;
}

int PropOfBlow(const WorldContext& context, const Body& attacker, float reach_meters) {
  for (int i = 0; i < std::ssize(context.world.blockers); ++i) {
    const BlockerRules& prop = context.rules.blockers[i];
    const BlockerState& state = context.world.blockers[i];
    if (!state.enabled || !prop.breakable()) continue;
    const Vec3 nearest =
        context.rules.blocker_boxes[prop.first_box + state.place].NearestTo(ChestOf(attacker));
    if (Distance(ChestOf(attacker), nearest) <= reach_meters && IsInFront(attacker, nearest))
      return i;
  }
  return kNoBlocker;
}

void LandBlow(const WorldContext& context, Slot slot, std::vector<Hit>& hits,
              std::vector<Event>& events) {
  const Body& attacker = context.world.bodies[slot];
  const StrikeRules& strike = context.ArchetypeOf(attacker).strike;
  const Slot victim = VictimOfBlow(context, attacker, strike.reach_meters);
  events.push_back({slot, StruckEvent{victim}});
  if (victim != kNoSlot) {
    const bool on_player = context.world.bodies[victim].counts_as_player();
    hits.push_back({.shooter = slot,
                    .victim = victim,
                    .amount = on_player ? strike.damage_to_players : strike.damage,
                    .by_blow = true});
  } else if (const int prop = PropOfBlow(context, attacker, strike.reach_meters);
             prop != kNoBlocker) {
    hits.push_back({.shooter = slot, .amount = strike.damage_to_props, .prop = prop});
  }
}

}  // namespace

void Swing(const WorldContext& context, Slot slot, const Intent& intent, Body& body,
           std::vector<Hit>& hits, std::vector<Event>& events) {
  Brawl& brawl = body.brawl;
  if (brawl.blow_tick == context.now) {
    LandBlow(context, slot, hits, events);
  } else if (intent.strike && !IsSwinging(context.ArchetypeOf(body), body, context.now)) {
    brawl.blow_tick = context.now + context.ArchetypeOf(body).strike.windup_ticks;
  }
  const Tick last = std::max(brawl.blow_tick, brawl.struck_tick);
  body.in_melee =
      last != kLongAgo && context.rules.rate.Seconds(context.now - last) < kBrawlSeconds;
}

}  // namespace enfilade
