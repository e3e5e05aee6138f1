#include "core/sim/entities/downed.h"

#include "core/mind/navigation/navigator.h"
#include "core/sim/entities/lifecycle.h"
#include "core/world/bodies/damage.h"

namespace enfilade {
namespace {

// The friend who is reviving the body. Of several, the first by slot.
Slot HelperOf(const Frame& frame, const Body& downed) {
  constexpr float kHelpMeters = 1.8F;
  const State& state = frame.state;
  const FactionSet friends = frame.model.rules.factions[downed.faction].friends;
  Slot helper = kNoSlot;
  frame.scratch.index.grid().ForEachNear(
      Flat(downed.position()), kHelpMeters + 1, [&](const auto& point) {
        const Body& body = state.world.bodies[point.id];
        const Intent& intent = state.intents[point.id];
        if (body.alive() && Contains(friends, body.faction) && (intent.use || intent.revive) &&
            Distance(body.position(), downed.position()) <= kHelpMeters &&
            IsInSight(frame.world(), body.eye(), downed.eye()))
          helper = std::min(helper, point.id);
      });
  return helper;
}

}  // namespace

void Revive(Slot slot, Slot helper, int health, State& state) {
  Body& body = state.world.bodies[slot];
  body.life = Life::kAlive;
  body.life_tick = state.tick;
  body.health = health;
  body.under_fire = {};
  // It has seen nothing while it lay there.
  state.eyes[slot].ClearTimers();
  state.activities[slot] = {};
  Mind& mind = state.minds[slot];
  for (Contact& contact : mind.beliefs.contacts) contact.visible = false;
  Halt(mind.navigator);
  state.events.push_back({slot, RevivedEvent{{helper}}});
}

int RevivedHealth(const Rules& rules, const Body& body) {
  const ArchetypeRules& archetype = rules.archetypes[body.archetype];
  return std::max(
      1, static_cast<int>(archetype.health * static_cast<double>(archetype.revive_health_share)));
}

void TendDowned(const Frame& frame) {
  State& state = frame.state;
  const Rules& rules = frame.model.rules;
  for (ChunkOutput& output : frame.scratch.chunks) {
    for (const Slot slot : output.downed) {
      Body& body = state.world.bodies[slot];
      const ArchetypeRules& archetype = rules.archetypes[body.archetype];
      const Slot helper = HelperOf(frame, body);
      body.revived_ticks = helper == kNoSlot ? 0 : body.revived_ticks + 1;
      if (body.revived_ticks >= archetype.revive_ticks) {
        Revive(slot, helper, RevivedHealth(rules, body), state);
      } else if (helper == kNoSlot && state.tick - body.life_tick >= archetype.downed_ticks) {
        Kill(slot, LastToWound(body, state.world.bodies), state.tick, body, state.events);
        CountDeath(frame.model, state.events.back(), state);
      }
    }
    output.downed.clear();
  }
}

}  // namespace enfilade
