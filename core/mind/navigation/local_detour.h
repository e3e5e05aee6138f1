// What a soldier does when standing characters hold it up on its route.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/base/fields.h"
#include "core/base/ticks.h"
#include "core/level/nav/navmesh.h"

namespace enfilade {

struct Soldier;

struct LocalDetour {
  Tick held_up_since = kLongAgo;
  Tick held_up_tick = kLongAgo;  // The latest.
  Tick looked_tick = kLongAgo;
  Tick shut_since = kNever;
  std::vector<Vec3> points;  // Last first. While there are any, they replace the route.

  // Portals that it found shut, and leaves out of its routes for a while.
  std::vector<uint32_t> plugged;
  Tick plugged_tick = kLongAgo;

  ENFILADE_FIELDS(LocalDetour, (1, held_up_since), (2, held_up_tick), (3, looked_tick),
                  (4, shut_since), (5, points), (6, plugged), (7, plugged_tick));
};

enum class Passage : uint8_t { kNoNews, kLocalDetour, kNeedsRoute, kShut };

// For each tick in which it is held up. Now and then it draws a navmap.
Passage LookForLocalDetour(Soldier& soldier);

// The faction's overlay with the soldier's plugged portals, if it has any.
std::optional<NavOverlay> OverlayWithPlugs(const Soldier& soldier);

// Draws the navmap for the record, if it is in use.
void ExplainLocalDetour(const Soldier& soldier);

}  // namespace enfilade
