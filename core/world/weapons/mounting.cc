#include "core/world/weapons/mounting.h"

#include <algorithm>

#include "core/world/weapons/loadout.h"

namespace enfilade {
namespace {

// A turret is authored up to 2 m off the ground where its gunner stands.
bool StandsAt(const Body& body, const TurretRules& turret) {
  constexpr float kAtGunMeters = 2.7F;
  return Distance(body.position(), turret.at.position) <= kAtGunMeters;
}

// A player takes one with `use`, and keeps it until it moves.
int TurretWanted(const std::vector<TurretRules>& turrets, const Body& body, const Intent& intent) {
  if (!body.is_player) return intent.turret;
  if (intent.move != Vec2(0) || intent.roll) return kNoTurret;
  if (body.turret != kNoTurret || !intent.use) return body.turret;
  const auto nearest = std::ranges::min_element(turrets, {}, [&](const TurretRules& turret) {
    return Distance(body.position(), turret.at.position);
  });
  return static_cast<int>(nearest - turrets.begin());
}

}  // namespace

void MountTurrets(const Rules& rules, std::span<const Intent> intents, World& world) {
  const std::vector<TurretRules>& turrets = rules.mission.turrets;
  if (turrets.empty()) return;
  const auto set_turret = [&](Slot slot, int turret) {
    SetTurret(rules, turret, world.bodies[slot], world.guns[slot]);
  };

  world.turret_rounds_spent.resize(turrets.size());
  std::vector<bool> taken(turrets.size());
  for (Slot slot = 0; slot < world.bodies.size(); ++slot) {
    const Body& body = world.bodies[slot];
    if (body.turret == kNoTurret) continue;
    for (const Magazine& only : world.guns[slot].magazines)
      world.turret_rounds_spent[body.turret] = rules.weapons[only.weapon].magazine - only.loaded;
    if (body.alive() && TurretWanted(turrets, body, intents[slot]) == body.turret &&
        StandsAt(body, turrets[body.turret])) {
      taken[body.turret] = true;
    } else {
      set_turret(slot, kNoTurret);
    }
  }
  for (Slot slot = 0; slot < world.bodies.size(); ++slot) {
    const Body& body = world.bodies[slot];
    const int wanted = TurretWanted(turrets, body, intents[slot]);
    if (wanted == kNoTurret || taken[wanted] || !body.alive() || !StandsAt(body, turrets[wanted]))
      continue;
    taken[wanted] = true;
    set_turret(slot, wanted);
    // Stepping off and on again is no way to reload.
    int& loaded = world.guns[slot].magazines[0].loaded;
    loaded -= std::clamp(world.turret_rounds_spent[wanted], 0, loaded);
  }
}

}  // namespace enfilade
