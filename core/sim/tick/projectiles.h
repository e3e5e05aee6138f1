// Projectiles in a match: who learns of them, and their flights and bursts.
#pragma once

#include "core/sim/frame.h"

namespace enfilade {

// Part of `sense`.
void NoticeProjectiles(const Frame& frame);

// The `grenades` phase. Its hits are applied with those of bullets.
void FlyProjectiles(const Frame& frame);

}  // namespace enfilade
