// Tracked aim: the view follows the aim point as a hand on a mouse would. It lags, overshoots and
// settles, and it knows only what the mind believes.
#pragma once

#include "core/agent/intent.h"
#include "core/world/world.h"

namespace enfilade {

// Null for a player, and for rolled aim.
inline const TrackingRules* TrackingOf(const Rules& rules, const Body& body, const Gun& gun) {
  const WeaponSkillRules* skill = rules.has_tracked_aim ? WeaponSkillOf(rules, gun) : nullptr;
  return skill != nullptr ? rules.TrackingOf(rules.archetypes[body.archetype], *skill) : nullptr;
}

// Where a shot starts.
inline Vec3 MuzzleOf(const Body& body, const Intent& intent) {
  constexpr float kArmAndWeaponMeters = 1.3F;
  if (!intent.blind_fire) return body.eye();
  return body.eye() + ClampLength(intent.muzzle - body.eye(), kArmAndWeaponMeters);
}

// Turns a body that has made this tick's step. The result is the same at any tick rate.
void TrackAim(const WorldContext& context, Slot slot, const TrackingRules& tracking,
              const Intent& intent, TrackedView& view, Body& body);

// The angle between its view and where it wants that to be.
float DegreesOffTarget(const TrackedView& view, const Body& body);

}  // namespace enfilade
