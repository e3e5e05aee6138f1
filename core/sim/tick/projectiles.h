// Grenades in a match: who learns of them, and their flights and bursts.
#pragma once

#include "core/sim/frame.h"

namespace enfilade {

// Part of `sense`.
void NoticeGrenades(const Frame& frame);

// The `grenades` phase. Its hits are applied with those of bullets.
void FlyGrenades(const Frame& frame);

}  // namespace enfilade
