// Which of its weapons a soldier holds.
#pragma once

#include "core/agent/magazine.h"

namespace enfilade {

struct MutableSoldier;
struct Soldier;

// Runs in each thought, after the skill. It takes the weapon that it expects to do most damage in
// the next few seconds, allowing for the time to change and to reload. In a lull it loads each in
// turn.
void ChooseWeapon(MutableSoldier& soldier);

// The damage a second that it expects of that weapon, with a full magazine, against one like
// itself.
float WorthOfWeapon(const Soldier& soldier, Magazine weapon, float meters);

}  // namespace enfilade
