// What a soldier believes about grenades. Percepts are the only way in.
#pragma once

#include <vector>

#include "core/agent/projectile_percept.h"
#include "core/level/flight.h"

namespace enfilade {

struct KnownGrenade {
  GrenadePercept percept;
  Tick learnt_tick = 0;
  Tick expires = 0;  // A whole fuse after it was perceived, as nobody can see how much is left.
  Vec3 burst{0};     // Where the soldier expects it to end up.
  float blast_meters = 0;

  bool IsLive(Tick now) const { return now < expires; }

  ENFILADE_FIELDS(KnownGrenade, (1, percept), (2, learnt_tick), (3, expires), (4, burst),
                  (5, blast_meters));
};

struct GrenadeBeliefs {
  std::vector<KnownGrenade> known;
  Tick turn_tick = kLongAgo;  // When it last took its squad's turn to throw.
  ENFILADE_FIELDS(GrenadeBeliefs, (1, known), (2, turn_tick));
};

// It foresees the rest of the flight through `believed`.
void BelieveGrenade(const Rules& rules, const Airspace& believed, const GrenadePercept& percept,
                    Tick now, GrenadeBeliefs& beliefs);

// For the burst of the grenade that gave this percept.
void ForgetGrenade(const GrenadePercept& percept, GrenadeBeliefs& beliefs);

// From 1 at the nearest expected burst to 0 at the edge of its blast. It takes no notice of walls.
float NearnessToGrenades(const GrenadeBeliefs& beliefs, Vec3 position, Tick now);

}  // namespace enfilade
