#include "core/mind/beliefs/projectile_beliefs.h"

namespace enfilade {

Vec3 ExpectedBurst(const Rules& rules, const Airspace& believed, const ProjectilePercept& percept) {
  const ProjectileRules& kind = rules.projectiles[percept.kind];
  Flight flight{percept.position, percept.velocity};
  for (Tick tick = 0; tick < kind.fuse_ticks && !flight.resting; ++tick)
    believed.Advance(kind, flight);
  return flight.position;
}

void BelieveProjectile(const Rules& rules, const ProjectilePercept& percept, Vec3 burst, Tick now,
                       ProjectileBeliefs& beliefs) {
  std::erase_if(beliefs.known, [&](const KnownProjectile& known) { return !known.IsLive(now); });
  const ProjectileRules& kind = rules.projectiles[percept.kind];
  beliefs.known.push_back({.percept = percept,
                           .learnt_tick = now,
                           .expires = percept.tick + kind.fuse_ticks,
                           .burst = burst,
                           .blast_meters = kind.blast_meters});
}

void ForgetProjectile(const ProjectilePercept& percept, ProjectileBeliefs& beliefs) {
  std::erase_if(beliefs.known, [&](const KnownProjectile& known) {
    return known.percept.tick == percept.tick && known.percept.position == percept.position;
  });
  beliefs.known.shrink_to_fit();
}

float NearnessToBursts(const ProjectileBeliefs& beliefs, Vec3 position, Tick now) {
  float nearness = 0;
  for (const KnownProjectile& known : beliefs.known) {
    if (!known.IsLive(now)) continue;
    nearness = std::max(nearness, 1 - Distance(known.burst, position) / known.blast_meters);
  }
  return nearness;
}

}  // namespace enfilade
