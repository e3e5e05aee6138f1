// Aim and trigger. They are apart from movement, so a soldier can shoot while it runs.
#pragma once

#include <string_view>

#include "core/base/ticks.h"
#include "core/mind/beliefs/beliefs.h"

namespace enfilade {

struct MutableSoldier;
struct Soldier;

// Where the contact will be when a bullet of this tick is fired.
Vec3 ExpectedAimPoint(const Soldier& soldier, const Contact& contact);

// Keeps the weapon on the contact.
void Aim(MutableSoldier& soldier, const Contact& contact);

// Holds the weapon on a place where an enemy may appear, so that it needs no time to aim at him.
void AimAt(MutableSoldier& soldier, Vec3 point);

// Aims at the contact, and fires if it can. Returns whether it has a shot, even if the weapon is
// not ready. A lost contact draws fire for `blind_fire_ticks`.
bool Engage(MutableSoldier& soldier, const Contact& contact, Tick blind_fire_ticks);

// Fires at a place, to keep its target down. Returns false if a friend or a neutral is in the way,
// or a projectile would be unsafe.
bool FireAt(MutableSoldier& soldier, Vec3 muzzle, Vec3 point, std::string_view reason);

// Holds the weapon out at `muzzle`, and stays in hiding.
void FireBlind(MutableSoldier& soldier, Vec3 muzzle, Vec3 point);

// Runs between thoughts, and goes on with whichever of the above the last one did.
void CarryOnShooting(MutableSoldier& soldier);

// How many of its faction may fire at that target at once, or 0 for any number.
int MostShooters(const Soldier& soldier, const Contact* target);

// Whether it has not aimed for some time.
bool IsInLull(const Soldier& soldier);

// Runs in each thought, after the skill, and reloads during a lull.
void TendWeapon(MutableSoldier& soldier);

// Whether a bullet from `muzzle` could strike a friend: on its way to the aim point, or as a
// miss that passes wide and flies on.
bool FriendInLane(const Soldier& soldier, Vec3 muzzle, Vec3 aim_point);

// Whether it could see the point, but believes that something would stop a bullet on the way.
bool IsBehindGlass(const Soldier& soldier, Vec3 muzzle, Vec3 aim_point);
// Whether it has seen a burst at its target stop short, and fires no more from here.
bool HasGivenUpOnGlass(const Soldier& soldier);

// Of one shot at a man in the open. A soldier supposes that its enemies shoot as well as it does.
float ExpectedHitChance(const Soldier& soldier, float meters);

}  // namespace enfilade
