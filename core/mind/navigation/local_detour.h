// What a soldier does when standing characters hold it up on its route.
#pragma once

#include <cstdint>
#include <optional>

#include "core/base/ticks.h"
#include "core/level/nav/navmesh.h"

namespace enfilade {

struct MutableSoldier;
struct Soldier;

enum class Passage : uint8_t { kNoNews, kLocalDetour, kNeedsRoute, kShut };

// Call it in each tick in which the soldier is held up. Now and then it draws a navmap.
Passage LookForLocalDetour(MutableSoldier& soldier);

// Whether it is under orders, and has just been held up with no enemy standing by.
bool IsWaitingForFriends(const Soldier& soldier);

// Leaves the blocker over this polygon out of its routes for a while, as it has seen that it
// stands.
void PlugBlocker(MutableSoldier& soldier, PolyId shut);

// The faction's overlay with the soldier's plugged portals, if it has any.
std::optional<NavOverlay> OverlayWithPlugs(const Soldier& soldier);

// Adds the navmap to the explanation, if one is in use.
void ExplainLocalDetour(const Soldier& soldier);

}  // namespace enfilade
