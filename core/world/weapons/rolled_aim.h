// Rolled aim: chance decides whether the AI's shot goes true or wide.
#pragma once

#include "core/agent/intent.h"
#include "core/world/weapons/ballistics.h"

namespace enfilade {

// Sets the direction of a bullet that has its shooter and its start.
void RollBullet(const WorldContext& context, const WeaponSkillRules& skill, const Intent& intent,
                Random& dice, Bullet& bullet);

// The same for a projectile. One that goes true must still find its target where he was expected.
void RollProjectile(const WorldContext& context, const WeaponSkillRules& skill,
                    const ProjectileRules& kind, const Intent& intent, Random& dice,
                    Bullet& bullet);

}  // namespace enfilade
