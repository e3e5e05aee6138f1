#include "core/world/mounting.h"

namespace enfilade {
namespace {

// A turret is authored up to 2 m off the ground where its gunner stands.
bool StandsAt(const Body& body, const TurretRules& turret) {
  constexpr float kAtGunMeters = 2.7F;
  return Distance(body.position(), turret.at.position) <= kAtGunMeters;
}

}  // namespace

void MountTurrets(const Rules& rules, std::span<const Intent> intents, World& world) {
  const std::vector<TurretRules>& turrets = rules.mission.turrets;
  if (turrets.empty()) return;
  const auto set_turret = [&](Slot slot, int turret) {
    world.bodies[slot].turret = turret;
    HoldWeaponOf(rules, WeaponSkillOf(rules, world.bodies[slot]), world.guns[slot]);
  };

  std::vector<bool> taken(turrets.size());
  for (Slot slot = 0; slot < world.bodies.size(); ++slot) {
    const Body& body = world.bodies[slot];
    if (body.turret == kNoTurret) continue;
    if (body.alive() && intents[slot].turret == body.turret &&
        StandsAt(body, turrets[body.turret])) {
      taken[body.turret] = true;
    } else {
      set_turret(slot, kNoTurret);
    }
  }
  for (Slot slot = 0; slot < world.bodies.size(); ++slot) {
    const int wanted = intents[slot].turret;
    const Body& body = world.bodies[slot];
    if (wanted == kNoTurret || taken[wanted] || !body.alive() || !StandsAt(body, turrets[wanted]))
      continue;
    taken[wanted] = true;
    set_turret(slot, wanted);
  }
}

}  // namespace enfilade
