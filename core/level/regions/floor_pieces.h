// Cuts a copy of the navmesh into pieces, none of which lies in two regions.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/level/nav/navmesh.h"
#include "core/level/regions/holes.h"

namespace enfilade {

// A convex part of one polygon, which is most often all of it.
struct FloorPiece {
  PolyId poly = kNoPoly;
  std::vector<Vec3> corners;
  bool steep = false;

  float Area() const;
  Vec3 Center() const;
  // On the plan: 0 for a point inside.
  float MetersOutside(Vec2 point) const;
};

inline constexpr int kNoHole = -1;

// Where two pieces touch.
struct FloorBorder {
  uint32_t from = 0;
  uint32_t to = 0;
  Vec3 middle{0};
  Vec2 across{0};      // From the first to the second, and as long as the border is.
  int hole = kNoHole;  // The one that it lies in.
};

struct CutFloor {
  std::vector<FloorPiece> pieces;  // In order of polygon.
  std::vector<uint32_t> starts;    // Where each polygon's pieces begin, and then their count.
  std::vector<FloorBorder> borders;

  uint32_t PieceAt(NavPoint point) const;
};

// Polygons are cut across each hole, and where level ground meets a slope.
CutFloor CutUpFloor(const Navmesh& navmesh, std::span<const WallHole> holes);

}  // namespace enfilade
