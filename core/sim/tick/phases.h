// The phases of a tick. step.cc runs them, and docs/architecture.md explains them.
#pragma once

#include "core/sim/frame.h"

namespace enfilade {

// perception.cc
void IndexBodies(const Frame& frame);
void Sense(const Frame& frame);

// thinking.cc
void PlanSquads(const Frame& frame);
void DecideIntents(const Frame& frame);
void GrantRequests(const Frame& frame);
void FindRoutes(const Frame& frame);

// acting.cc
void Move(const Frame& frame);
void Fire(const Frame& frame);
void ApplyDamage(const Frame& frame);

// projectiles.cc
void NoticeProjectiles(const Frame& frame);  // Part of `sense`.
void FlyProjectiles(const Frame& frame);

}  // namespace enfilade
