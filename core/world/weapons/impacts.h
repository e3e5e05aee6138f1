// What a bullet, or a direct hit by a projectile, does to the body or the prop that it strikes.
#pragma once

#include <vector>

#include "core/world/bodies/damage.h"
#include "core/world/weapons/ballistics.h"

namespace enfilade {

struct Round {
  Slot shooter = kNoSlot;
  WeaponId weapon = 0;
  int rolled_skill = kNoWeaponSkillIndex;  // The weapon skill, if it was fired with rolled aim.
  Vec3 from{0};
};

void AddHit(const WorldContext& context, const Round& round, const Impact& impact,
            std::vector<Hit>& hits);

// How that weapon sounds, fired by that body now.
Sound SoundOfShot(const WorldContext& context, Slot slot, WeaponId weapon);

}  // namespace enfilade
