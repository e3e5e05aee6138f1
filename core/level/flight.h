// How a projectile flies, and what its blast reaches. The world runs this with the true blockers,
// and a mind with those that it believes in.
#pragma once

#include <optional>

#include "core/defs/rules/rules.h"
#include "core/level/level.h"

namespace enfilade {

// A projectile keeps this far from surfaces, as a ray that starts on one would pass through it.
inline constexpr float kProjectileRadiusMeters = 0.05F;

struct Flight {
  Vec3 position{0};
  Vec3 velocity{0};
  int bounces = 0;
  bool resting = false;
  ENFILADE_FIELDS(Flight, (1, position), (2, velocity), (3, bounces), (4, resting));
};

// Where a fired projectile ends, if no body is in its way.
struct FlightEnd {
  Vec3 position{0};
  float seconds = 0;
};

// The direction of the lower arc that passes through `offset`. Nothing if that is out of reach.
std::optional<Vec3> LaunchDirection(const ProjectileRules& projectile, Vec3 offset);

// How far it moves in this time, with nothing in its way.
inline Vec3 FreeFlight(const ProjectileRules& projectile, Vec3 velocity, float seconds) {
  return Raised(velocity, -projectile.gravity * seconds / 2) * seconds;
}

// The level, and the blockers that stop bullets. It knows nothing of bodies.
class Airspace {
 public:
  Airspace(const Rules& rules, const Level& level, const NavOverlay& overlay)
      : rules_(rules), level_(level), overlay_(overlay) {}

  bool IsOpen(Vec3 from, Vec3 to) const;

  // Moves a grenade on by one tick.
  void Advance(const ProjectileRules& projectile, Flight& flight) const;

  FlightEnd FindEnd(const ProjectileRules& projectile, Flight flight) const;

  // From 0 to 1: the share of its full damage that a burst does to a body. It falls with distance,
  // and with each third of the body that is sheltered.
  float BlastShare(Vec3 burst, float blast_meters, Vec3 feet, float height_meters) const;

 private:
  std::optional<RayHit> CastAtBlockers(Vec3 from, Vec3 to) const;

  const Rules& rules_;
  const Level& level_;
  const NavOverlay& overlay_;
};

}  // namespace enfilade
