// The ground that a soldier's centre can stand on: convex polygons, each edge of which is a wall
// or has exactly one neighbour. Immutable, so any number of threads may ask at once.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/base/fields.h"
#include "core/base/shapes/upright_box.h"
#include "core/base/vec.h"
#include "core/level/geometry/mesh.h"
#include "core/level/geometry/plan_grid.h"

namespace enfilade {

using PolyId = uint32_t;
inline constexpr PolyId kNoPoly = UINT32_MAX;

struct NavPoint {
  Vec3 position{0};
  PolyId poly = kNoPoly;
  ENFILADE_FIELDS(NavPoint, (1, position), (2, poly));
};

// A polygon under a shut door.
struct DoorPoly {
  PolyId poly = kNoPoly;
  int door = 0;           // An index into Rules::blockers.
  float toll_meters = 0;  // What going through adds to a route. Infinite if there is no way.
  ENFILADE_FIELDS(DoorPoly, (1, poly), (2, door), (3, toll_meters));
};

// What blockers do to the level in one match. A shut polygon can be left but not entered.
struct NavOverlay {
  std::vector<PolyId> shut;         // Ascending.
  std::vector<uint32_t> standing;   // The standing blockers, as ascending indices of blocker_boxes.
  std::vector<UprightBox> screens;  // The standing blockers that stop sight, by ascending X.
  float screen_reach_meters = 0;    // No screen reaches farther from its base, on the plan.

  // These are only for route searches.
  std::vector<uint32_t> plugged;  // Portals that must not be crossed.
  std::vector<DoorPoly> doors;    // By ascending polygon.
  // The cost of routing through a shut polygon, in the hope that it has opened.
  float shut_toll_meters = kInfinity;
  ENFILADE_FIELDS(NavOverlay, (1, shut), (2, standing), (3, screens), (4, screen_reach_meters),
                  (5, doors), (6, shut_toll_meters), (60, plugged));

  bool Hides(Vec3 from, Vec3 to) const { return !screens.empty() && AnyScreenHides(from, to); }
  bool AnyScreenHides(Vec3 from, Vec3 to) const;

  // Null unless it is under a shut door.
  const DoorPoly* DoorOver(PolyId poly) const;
  // What a route pays to enter a polygon from open ground.
  float TollOf(PolyId poly) const;

  bool IsShut(PolyId poly) const {
    return !shut.empty() && std::binary_search(shut.begin(), shut.end(), poly);
  }
  // Whether an edge with this neighbour can be crossed.
  bool Admits(PolyId neighbor) const { return neighbor != kNoPoly && !IsShut(neighbor); }
  void Shut(PolyId poly);
};

// A point p is on the inner side when Cross(Flat(to - from), Flat(p - from)) >= 0. Someone who
// leaves through the edge has `from` on his left and `to` on his right.
struct NavEdge {
  Vec3 from{0};
  Vec3 to{0};
  PolyId neighbor = kNoPoly;
  uint32_t portal = 0;  // Unless a wall: a dense index that the neighbour's edge shares.
};

struct NavPoly {
  Box bounds;
  uint32_t first_edge = 0;
  uint32_t first_triangle = 0;
  uint16_t edge_count = 0;
  uint16_t triangle_count = 0;  // None on a level polygon, whose height is that of its corners.
  int32_t island = 0;
};

struct NavmeshData {
  std::vector<NavPoly> polys;
  std::vector<NavEdge> edges;
  std::vector<Triangle> height_triangles;
};

struct WalkResult {
  NavPoint end;
  bool blocked = false;
};

class Navmesh {
 public:
  // Slide takes a longer step in equal parts, so that it cannot reach round the end of a wall.
  static constexpr float kLongestSlideMeters = 0.4F;
  static constexpr int kAnyIsland = -1;

  Navmesh() = default;
  explicit Navmesh(NavmeshData data);

  // Each polygon offers its point that is nearest on the plan, and the nearest of those in three
  // dimensions wins. So a point just above a floor drops straight onto it, even on a slope.
  std::optional<NavPoint> Nearest(Vec3 point, float max_distance, int island = kAnyIsland) const;

  // The movement rule: as near to the step's end as the ground allows. docs/levels.md spells it
  // out, because clients predict it. A step that is not finite goes nowhere.
  NavPoint Slide(NavPoint from, Vec2 step, const NavOverlay& overlay) const;

  // Walks straight on until the first wall. Grazing a wall or a corner does not stop it.
  WalkResult Walk(NavPoint from, Vec2 step, const NavOverlay& overlay) const;

  // The distance on the plan to the nearest wall of the navmesh, or `max_distance` if that is less.
  float Clearance(NavPoint point, float max_distance) const;

  int IslandOf(PolyId poly) const { return data_.polys[poly].island; }

  size_t poly_count() const { return data_.polys.size(); }
  size_t portal_count() const { return portal_count_; }
  const NavmeshData& data() const { return data_; }

  // In order round the polygon.
  std::span<const NavEdge> EdgesOf(PolyId poly) const {
    return {data_.edges.data() + data_.polys[poly].first_edge, data_.polys[poly].edge_count};
  }
  std::span<const Triangle> HeightTrianglesOf(PolyId poly) const {
    const NavPoly& entry = data_.polys[poly];
    return {data_.height_triangles.data() + entry.first_triangle, entry.triangle_count};
  }
  const Box& BoundsOf(PolyId poly) const { return data_.polys[poly].bounds; }
  float AreaOf(PolyId poly) const;
  NavPoint CenterOf(PolyId poly) const;

  bool Contains(PolyId poly, Vec2 point) const;
  // The floor at a point of the polygon.
  NavPoint PointAt(PolyId poly, Vec2 point) const;
  // The polygon's point that is nearest on the plan.
  NavPoint NearestIn(PolyId poly, Vec2 point) const;

 private:
  Vec2 NearestOnOutline(PolyId poly, Vec2 point) const;
  NavPoint SlideOnce(NavPoint from, Vec2 step, const NavOverlay& overlay) const;

  NavmeshData data_;
  size_t portal_count_ = 0;
  PlanGrid grid_;
};

// The height at `point` of the triangle that holds it on the plan, or that comes closest to.
float HeightOver(std::span<const Triangle> triangles, Vec2 point);

}  // namespace enfilade
