#include "core/world/bodies/damage.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace enfilade {
namespace {

void Fall(Life life, Action action, Tick now, Body& body) {
  body.life = life;
  if (std::exchange(body.traversal.ticks_left, 0) > 0) body.at = body.traversal.landing;
  body.life_tick = now;
  body.health = 0;
  body.velocity = Vec3(0);
  body.motion = Motion::kStill;
  body.action = action;
  body.action_tick = now;
  body.brawl = {};
  body.revived_ticks = 0;
}

// One of a tick's hits, by lot. A harmless one, such as on a shield, counts only if all are so.
const Hit& HitToBlame(std::span<const Hit> hits, Random dice) {
  const auto harms = [](const Hit& hit) { return hit.amount > 0; };
  const size_t harmful = std::ranges::count_if(hits, harms);
  if (harmful == 0) return hits[dice.Below(hits.size())];
  auto drawn = std::ranges::find_if(hits, harms);
  for (size_t skip = dice.Below(harmful); skip > 0; --skip)
    drawn = std::find_if(drawn + 1, hits.end(), harms);
  return *drawn;
}

void WoundBody(const WorldContext& context, std::span<const Hit> hits, std::vector<Body>& bodies,
               std::vector<Event>& events) {
  const Slot victim = hits.front().victim;
  Body& body = bodies[victim];
  const Hit& felt = HitToBlame(hits, context.Dice(victim, "blame"));
  const Slot blamed = felt.shooter;
  const BodyId shooter{blamed, blamed != kNoSlot ? bodies[blamed].generation : 0};
  body.last_wound = {context.now, shooter, felt.by_blast, felt.zone};
  if (std::ranges::any_of(hits, &Hit::by_blow)) body.brawl.struck_tick = context.now;
  if (context.ArchetypeOf(body).invulnerable) return;

  for (const Hit& hit : hits) {
    if (hit.amount == 0) continue;
    if (!body.HostKeepsHealth(context.now)) body.health = std::max(body.health - hit.amount, 0);
    events.push_back({victim, DamagedEvent{hit.shooter, hit.amount, hit.zone}});
  }
  if (body.health > 0) return;
  if (context.ArchetypeOf(body).downed_ticks == 0) {
    Kill(victim, blamed, context.now, body, events);
    return;
  }
  Fall(Life::kDowned, Action::kDowned, context.now, body);
  events.push_back({victim, DownedEvent{{blamed}}});
}

}  // namespace

void ApplyHits(const WorldContext& context, std::span<Hit> hits, std::vector<Body>& bodies,
               std::vector<Event>& events) {
  std::ranges::stable_sort(hits, {},
                           [](Hit hit) { return std::tuple(hit.victim, hit.shooter, hit.amount); });
  while (!hits.empty()) {
    size_t count = 1;
    while (count < hits.size() && hits[count].victim == hits.front().victim) ++count;
    WoundBody(context, hits.first(count), bodies, events);
    hits = hits.subspan(count);
  }
}

void Kill(Slot victim, Slot killer, Tick now, Body& body, std::vector<Event>& events) {
  Fall(Life::kStunned, Action::kStunned, now, body);
  const Wound& wound = body.last_wound;
  const bool of_wound = killer != kNoSlot || wound.tick == now;
  events.push_back({victim, KilledEvent{killer, of_wound ? wound.zone : BodyZone::kNone}});
}

Slot LastToWound(const Body& body, std::span<const Body> bodies) {
  const BodyId shooter = body.last_wound.shooter;
  const bool is_same =
      shooter.slot < bodies.size() && bodies[shooter.slot].generation == shooter.generation;
  return is_same ? shooter.slot : kNoSlot;
}

void Regenerate(const WorldContext& context, Body& body) {
  const ArchetypeRules& archetype = context.ArchetypeOf(body);
  if (archetype.regen_per_second == 0 || body.health >= archetype.health) return;
  if (body.HostKeepsHealth(context.now)) return;
  if (context.now - body.last_wound.tick <= archetype.regen_delay_ticks) return;
  body.regen_remainder += archetype.regen_per_second * context.rules.rate.tick_seconds();
  const int gained = static_cast<int>(body.regen_remainder);
  body.regen_remainder -= static_cast<float>(gained);
  body.health = std::min(body.health + gained, archetype.health);
}

}  // namespace enfilade
