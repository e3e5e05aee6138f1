// Aim and trigger. They are apart from movement, so a soldier can shoot while it runs.
#pragma once

#include <string_view>

#include "core/base/fields.h"
#include "core/base/ticks.h"
#include "core/mind/beliefs/beliefs.h"

namespace enfilade {

struct Soldier;

struct FireControl {
  Tick crowded_since = kNever;  // Since when a miss could have struck a friend.
  bool lane_blocked = false;
  Tick firing_since = kNever;
  Tick aimed_tick = kLongAgo;
  ENFILADE_FIELDS(FireControl, (1, lane_blocked), (2, firing_since), (3, aimed_tick),
                  (4, crowded_since));
};

// Keeps the weapon on the contact.
void Aim(Soldier& soldier, const Contact& contact);

// Aims at the contact, and fires if it can. Returns whether it has a shot, even if the weapon is
// not ready. A lost contact draws fire for `blind_fire_ticks`.
bool Engage(Soldier& soldier, const Contact& contact, Tick blind_fire_ticks);

// Fires at a place, to keep its target down. Returns false if a friend is in the way.
bool FireAt(Soldier& soldier, Vec3 muzzle, Vec3 point, std::string_view reason);

// Runs once a tick, after the skill: it uses a lull to reload.
void TendWeapon(Soldier& soldier);

// Whether a bullet from `muzzle` could strike a friend: on its way to the aim point, or also as a
// miss that passes wide and flies on.
enum class LaneWidth : uint8_t { kHitsOnly, kWithMisses };
bool FriendInLane(const Soldier& soldier, Vec3 muzzle, Vec3 aim_point, LaneWidth width);

}  // namespace enfilade
