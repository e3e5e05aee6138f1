// Firing projectiles: where to aim one, and whether it is safe to.
#pragma once

#include <string_view>

#include "core/agent/magazine.h"
#include "core/mind/beliefs/beliefs.h"

namespace enfilade {

struct Soldier;

// It leads a contact who is seen to move. It aims a burst where that would hurt him most: at his
// feet, at him, or at his cover. `point` is where a bullet would be aimed.
Vec3 ProjectileAimPoint(const Soldier& soldier, const Magazine& weapon, const Contact& contact,
                        Vec3 point);

// Why a projectile should not be fired at that point, or empty if it may be. It allows for a poor
// shot.
std::string_view FaultOfLaunch(const Soldier& soldier, const Magazine& weapon, Vec3 muzzle,
                               Vec3 aim_point);

// How far from itself a burst of that weapon must be. 0 if it has no blast.
float SafeBurstMeters(const Soldier& soldier, const Magazine& weapon);

}  // namespace enfilade
