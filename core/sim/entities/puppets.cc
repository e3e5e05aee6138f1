#include "core/sim/entities/puppets.h"

#include "core/sim/lookup.h"
#include "core/world/bodies/movement.h"

namespace enfilade {
namespace {

// A puppet may stand off the navmesh, with no ground near.
NavPoint GroundNear(const Model& model, Vec3 position, NavPoint otherwise) {
  return model.level->navmesh().Nearest(position, 2).value_or(otherwise);
}

}  // namespace

Character PuppetCharacter(const Model& model, const v1::Puppet& puppet) {
  return {
      .name = puppet.name(),
      .group = std::string(kPlayersGroup),
      .faction = *FactionNamed(model.rules, puppet.faction()),
      .archetype = *ArchetypeNamed(model.rules, ArchetypeOf(puppet)),
      .is_player = true,
      .home = {GroundNear(model, FromPoint(puppet.at()), model.level->landmarks().front().point)},
      .is_puppet = true};
}

void PosePuppet(const Model& model, const v1::Puppet& puppet, Slot slot, State& state) {
  Body& body = state.world.bodies[slot];
  if (!body.alive()) return;
  const Vec3 position = FromPoint(puppet.at());
  body.at = {position, GroundNear(model, position, body.at).poly};
  body.velocity = FromPoint(puppet.velocity());
  Face(puppet.facing(), body);
  if (body.life_tick == state.tick) {
    for (Event& event : state.events) {
      if (event.As<SpawnedEvent>() != nullptr && event.actor == slot)
        event.what = SpawnedEvent{position};
    }
  }

  Intent& intent = state.intents[slot];
  intent.crouch = puppet.crouch();
  intent.aim = puppet.aim();
  intent.uses_objective = puppet.use();
  intent.facing_degrees = body.facing_degrees;
  intent.pitch_degrees = std::clamp(puppet.pitch(), -90.0F, 90.0F);
  Gun& gun = state.world.guns[slot];
  if (puppet.weapon_slot() < gun.magazines.size()) gun.held = puppet.weapon_slot();
  if (puppet.has_fire_at() && gun.armed()) {
    std::vector<PuppetShot>& shots = state.world.puppet_shots;
    shots.insert(
        std::ranges::upper_bound(shots, slot, {}, &PuppetShot::slot),
        {slot, gun.magazine().weapon, position, FromPoint(puppet.fire_at()), puppet.harmless()});
  }
  // One `health` only sets the value. After two in a row the host owns it, even through a stall.
  const bool had_health = body.host_health_tick != kLongAgo;
  body.host_health_tick = !puppet.has_health() ? kLongAgo : had_health ? kNever : state.tick;
  // The noise is dated to the last tick, as is any shot that is heard in this one.
  if (puppet.noise_radius() > 0) {
    state.world.sounds.push_back(
        {state.tick - 1, {slot, body.generation}, body.faction, position, puppet.noise_radius()});
  }
}

}  // namespace enfilade
