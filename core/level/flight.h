// How a projectile flies, and what its blast reaches. The world runs this with the true blockers,
// and a mind with those that it believes in.
#pragma once

#include <optional>

#include "core/defs/rules/rules.h"
#include "core/level/level.h"

namespace enfilade {

inline constexpr float kGravity = 9.81F;

struct Flight {
  Vec3 position{0};
  Vec3 velocity{0};
  int bounces = 0;
  bool resting = false;
  ENFILADE_FIELDS(Flight, (1, position), (2, velocity), (3, bounces), (4, resting));
};

// The level, and the blockers that stop bullets. Projectiles and blasts pass through bodies.
class Airspace {
 public:
  Airspace(const Rules& rules, const Level& level, const NavOverlay& overlay)
      : rules_(rules), level_(level), overlay_(overlay) {}

  bool IsOpen(Vec3 from, Vec3 to) const;

  // Moves the projectile on by one tick.
  void Advance(const ProjectileRules& projectile, Flight& flight) const;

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
