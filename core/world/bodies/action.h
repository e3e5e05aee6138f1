// Tells clients what to animate.
#pragma once

#include "core/agent/intent.h"
#include "core/world/world.h"

namespace enfilade {

inline bool IsSprinting(const Body& body, const Intent& intent) {
  return intent.gait == Gait::kSprint && body.motion == Motion::kRunning;
}

void UpdateAction(const WorldContext& context, const Intent& intent, const Gun& gun, Body& body);

}  // namespace enfilade
