// What a soldier believes about projectiles. Percepts are the only way in.
#pragma once

#include <vector>

#include "core/agent/projectile_percept.h"
#include "core/level/flight.h"

namespace enfilade {

struct KnownProjectile {
  ProjectilePercept percept;
  Tick learnt_tick = 0;
  Tick expires =
      0;  // For a grenade, a whole fuse after it was perceived: nobody can see what is left.
  Vec3 burst{0};  // Where the soldier expects it to end up.
  float blast_meters = 0;

  bool IsLive(Tick now) const { return now < expires; }

  ENFILADE_FIELDS(KnownProjectile, (1, percept), (2, learnt_tick), (3, expires), (4, burst),
                  (5, blast_meters));
};

struct ProjectileBeliefs {
  std::vector<KnownProjectile> known;
  ENFILADE_FIELDS(ProjectileBeliefs, (1, known));
};

// Predicts the rest of the flight through `believed`. A grenade is given its whole fuse.
FlightEnd ExpectedBurst(const Rules& rules, const Airspace& believed,
                        const ProjectilePercept& percept);

// `earlier` is what the soldier last perceived of the same projectile, or null.
void BelieveProjectile(const Rules& rules, const ProjectilePercept& percept,
                       const ProjectilePercept* earlier, FlightEnd burst, Tick now,
                       ProjectileBeliefs& beliefs);

// The point of what is left of a fired projectile's flight that is nearest to `point`.
Vec3 NearestOnFlight(const Rules& rules, const KnownProjectile& known, Vec3 point, Tick now);

// Call it when the projectile that gave this percept bursts.
void ForgetProjectile(const ProjectilePercept& percept, ProjectileBeliefs& beliefs);

// From 1 at the nearest expected burst to 0 at the edge of its blast. It takes no notice of walls.
float NearnessToBursts(const ProjectileBeliefs& beliefs, Vec3 position, Tick now);

}  // namespace enfilade
