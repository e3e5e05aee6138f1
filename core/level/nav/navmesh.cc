#include "core/level/nav/navmesh.h"

#include <utility>

#include "core/base/system/huge_pages.h"

namespace enfilade {
namespace {

constexpr float kNavGridCellMeters = 4;

}  // namespace

bool NavOverlay::AnyScreenHides(Vec3 from, Vec3 to) const {
  const Vec3 min = glm::min(from, to) - screen_reach_meters;
  const Vec3 max = glm::max(from, to) + screen_reach_meters;
  auto box = std::ranges::lower_bound(screens, min.x, {},
                                      [](const UprightBox& one) { return one.base.x; });
  for (; box != screens.end() && box->base.x <= max.x; ++box) {
    if (box->base.z >= min.z && box->base.z <= max.z && box->EntryShare(from, to)) return true;
  }
  return false;
}

const DoorPoly* NavOverlay::DoorOver(PolyId poly) const {
  const auto found = std::ranges::lower_bound(doors, poly, {}, &DoorPoly::poly);
  return found != doors.end() && found->poly == poly ? &*found : nullptr;
}

float NavOverlay::TollOf(PolyId poly) const {
  if (const DoorPoly* door = DoorOver(poly)) return std::min(door->toll_meters, shut_toll_meters);
  return IsShut(poly) ? shut_toll_meters : 0;
}

void NavOverlay::Shut(PolyId poly) {
  if (!IsShut(poly)) shut.insert(std::lower_bound(shut.begin(), shut.end(), poly), poly);
}

float HeightOver(std::span<const Triangle> triangles, Vec2 point) {
  float height = triangles.front()[0].y;
  float best_margin = -kInfinity;
  for (const auto& [a, b, c] : triangles) {
    const Vec2 to_a = Flat(a) - point;
    const Vec2 to_b = Flat(b) - point;
    const Vec2 to_c = Flat(c) - point;
    const Vec3 weights(Cross(to_b, to_c), Cross(to_c, to_a), Cross(to_a, to_b));
    const float area = weights.x + weights.y + weights.z;
    const float least = std::min({weights.x, weights.y, weights.z});
    if (area <= 0 || least <= best_margin * area) continue;
    best_margin = least / area;
    const Vec3 kept = glm::max(weights, 0.0F);
    height = a.y + (kept.y * (b.y - a.y) + kept.z * (c.y - a.y)) / (kept.x + kept.y + kept.z);
    if (least >= 0) break;
  }
  return height;
}

Navmesh::Navmesh(NavmeshData data) : data_(std::move(data)) {
  for (const NavEdge& edge : data_.edges) {
    if (edge.neighbor != kNoPoly) portal_count_ = std::max<size_t>(portal_count_, edge.portal + 1);
  }
  std::vector<Box> boxes;
  boxes.reserve(data_.polys.size());
  for (const NavPoly& poly : data_.polys) boxes.push_back(poly.bounds);
  grid_ = PlanGrid(boxes, kNavGridCellMeters);
  PreferHugePages(data_.polys, data_.edges, data_.height_triangles);
}

std::optional<NavPoint> Navmesh::Nearest(Vec3 point, float max_distance, int island) const {
  if (!IsFinite(point) || !(max_distance >= 0)) return std::nullopt;
  std::optional<NavPoint> best;
  float best_squared = Square(max_distance);
  const auto consider = [&](PolyId poly) {
    const NavPoly& entry = data_.polys[poly];
    if (island != kAnyIsland && entry.island != island) return;
    const Vec3 in_bounds = glm::clamp(point, entry.bounds.min, entry.bounds.max);
    if (DistanceSquared(point, in_bounds) > best_squared) return;
    const NavPoint offer = NearestIn(poly, Flat(point));
    const float squared = DistanceSquared(point, offer.position);
    if (squared < best_squared || (squared == best_squared && !best)) {
      best = offer;
      best_squared = squared;
    }
  };
  // Most points are on the mesh or near it, so widen the search only when it has to be.
  float reach = 0.5F;
  while (true) {
    grid_.ForEachNear(Flat(point), std::min(reach, max_distance), consider);
    if (Square(reach) >= best_squared) return best;
    reach *= 4;
  }
}

float Navmesh::AreaOf(PolyId poly) const {
  const Vec2 origin = Flat(EdgesOf(poly).front().from);
  float twice = 0;
  for (const NavEdge& edge : EdgesOf(poly)) {
    twice += Cross(Flat(edge.from) - origin, Flat(edge.to) - origin);
  }
  return std::max(twice / 2, 0.0F);
}

NavPoint Navmesh::CenterOf(PolyId poly) const {
  Vec2 sum(0);
  for (const NavEdge& edge : EdgesOf(poly)) sum += Flat(edge.from);
  return PointAt(poly, sum / static_cast<float>(EdgesOf(poly).size()));
}

bool Navmesh::Contains(PolyId poly, Vec2 point) const {
  // The edges alone would let a polygon of no area hold the whole line that it lies on.
  const Box& bounds = BoundsOf(poly);
  if (point != glm::clamp(point, Flat(bounds.min), Flat(bounds.max))) return false;
  for (const NavEdge& edge : EdgesOf(poly)) {
    if (Cross(Flat(edge.to) - Flat(edge.from), point - Flat(edge.from)) < 0) return false;
  }
  return true;
}

NavPoint Navmesh::PointAt(PolyId poly, Vec2 point) const {
  const NavPoly& entry = data_.polys[poly];
  const bool level = entry.triangle_count == 0;
  return {Lift(point, level ? entry.bounds.min.y : HeightOver(HeightTrianglesOf(poly), point)),
          poly};
}

Vec2 Navmesh::NearestOnOutline(PolyId poly, Vec2 point) const {
  Vec2 best = Flat(EdgesOf(poly).front().from);
  float best_squared = kInfinity;
  for (const NavEdge& edge : EdgesOf(poly)) {
    const Vec2 offer = NearestOnSegment(Flat(edge.from), Flat(edge.to), point);
    const float squared = DistanceSquared(point, offer);
    if (squared < best_squared) {
      best = offer;
      best_squared = squared;
    }
  }
  return best;
}

NavPoint Navmesh::NearestIn(PolyId poly, Vec2 point) const {
  return PointAt(poly, Contains(poly, point) ? point : NearestOnOutline(poly, point));
}

}  // namespace enfilade
