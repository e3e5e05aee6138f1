#include "server/library/frame_arrays.h"

#include <algorithm>

#include "core/api/match.h"

namespace enfilade {
namespace {

enfilade_vec3 PlainPoint(Vec3 point) { return {point.x, point.y, point.z}; }

enfilade_character PlainCharacter(const Model& model, const State& state, Slot slot) {
  const Rules& rules = model.rules;
  const Character& character = state.roster.characters[slot];
  const Body& body = state.world.bodies[slot];
  const Gun& gun = state.world.guns[slot];
  const uint32_t animation = AnimationOf(rules, model.animations, character, body);
  return {.name = character.name.c_str(),
          .faction = rules.factions[body.faction].name.c_str(),
          .archetype = rules.archetypes[body.archetype].name.c_str(),
          .weapon = gun.armed() ? rules.weapons[gun.magazine().weapon].name.c_str() : "",
          .animation = model.animations.names[animation].c_str(),
          .id = character.id,
          .position = PlainPoint(body.position()),
          .velocity = PlainPoint(body.velocity),
          .facing = body.facing_degrees,
          .pitch = body.pitch_degrees,
          .health = std::max(body.health, 0),
          .action = static_cast<uint32_t>(body.action) + 1,  // The protocol counts from 1.
          .action_tick = static_cast<uint32_t>(std::max<Tick>(body.action_tick, 0)),
          .crouching = body.stance == Stance::kCrouching,
          .is_player = body.is_player};
}

enfilade_event PlainEvent(const State& state, const Event& event) {
  const auto id_of = [&](Slot slot) {
    return slot == kNoSlot ? 0 : state.roster.characters[slot].id;
  };
  enfilade_event plain{.actor = id_of(event.actor), .other = id_of(event.other())};
  if (const auto* shot = event.As<ShotEvent>()) {
    plain.kind = ENFILADE_EVENT_SHOT;
    plain.from = PlainPoint(shot->from);
    plain.to = PlainPoint(shot->to);
  } else if (const auto* damaged = event.As<DamagedEvent>()) {
    plain.kind = ENFILADE_EVENT_DAMAGED;
    plain.amount = damaged->amount;
  } else if (event.As<KilledEvent>() != nullptr) {
    plain.kind = ENFILADE_EVENT_KILLED;
  } else if (const auto* burst = event.As<BurstEvent>()) {
    plain.kind = ENFILADE_EVENT_BURST;
    plain.to = PlainPoint(burst->at);
  }
  return plain;
}

}  // namespace

enfilade_frame FrameArrays::Fill(const Match& match) {
  const Model& model = match.model();
  const State& state = match.state();
  if (characters_.size() < state.slots()) characters_.resize(state.slots());
  if (events_.size() < state.events.size()) events_.resize(state.events.size());

  const int winner = state.outcome.winner;
  enfilade_frame frame{
      .tick = static_cast<uint32_t>(state.tick),
      .ended = state.outcome.ended,
      .winner = winner == Outcome::kNobody ? "" : model.rules.factions[winner].name.c_str(),
      .characters = characters_.data(),
      .events = events_.data()};
  for (Slot slot = 0, slots = state.slots(); slot < slots; ++slot) {
    if (state.world.bodies[slot].life != Life::kAbsent)
      characters_[frame.character_count++] = PlainCharacter(model, state, slot);
  }
  for (const Event& event : state.events) events_[frame.event_count++] = PlainEvent(state, event);
  return frame;
}

}  // namespace enfilade
