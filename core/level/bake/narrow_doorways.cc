// Recast rounds each jamb outwards to a whole cell, and so shuts a doorway that a body would pass.
// Each such doorway gets one polygon, which joins the edges of the navmesh on its two sides.

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <utility>

#include "core/level/bake/steps.h"
#include "core/level/bake/stitch.h"
#include "core/level/bake/tiling.h"
#include "core/level/regions/holes.h"

namespace enfilade {
namespace {

// In radii: the narrowest doorway that is opened, and how near a body's centre may come to a jamb.
constexpr float kNarrowestDoorwayRadii = 2.125F;
constexpr float kJambClearanceRadii = 0.75F;
constexpr float kWidestShutDoorwayRadii = 4;
constexpr float kDeepestDoorwayMeters = 1;

// A stretch of one of the navmesh's walls, which runs as its edge does.
struct Abutment {
  PolyId poly = kNoPoly;
  size_t edge = 0;  // Within the polygon.
  Vec3 from{0};
  Vec3 to{0};

  // Cuts off the part where `margin` is below 0, and returns whether any is left.
  bool KeepWhere(const auto& margin) {
    const float first = margin(from);
    const float last = margin(to);
    if (first < 0 && last < 0) return false;
    if (first < 0 || last < 0)
      (first < 0 ? from : to) = from + (to - from) * (first / (first - last));
    return true;
  }
};

// The polygons near the doorway that can be walked to from the ground on one side of it.
std::vector<PolyId> PolysBefore(const Navmesh& navmesh, const WallHole& hole, Vec2 side,
                                float radius) {
  const std::optional<NavPoint> ground =
      navmesh.Nearest(hole.at + Lift(side * (radius + kDeepestDoorwayMeters / 2)), kClimbMeters);
  if (!ground) return {};
  std::vector<PolyId> polys = {ground->poly};
  for (size_t i = 0; i < polys.size(); ++i) {
    for (const NavEdge& edge : navmesh.EdgesOf(polys[i])) {
      const float meters = Distance(hole.at, NearestOnSegment(edge.from, edge.to, hole.at));
      if (edge.neighbor != kNoPoly && meters < radius + kDeepestDoorwayMeters &&
          std::ranges::count(polys, edge.neighbor) == 0)
        polys.push_back(edge.neighbor);
    }
  }
  return polys;
}

// The stretches of their walls that face the doorway and are in line with it, widest first. Recast
// often leaves a spike in the doorway, whose tip is of no use.
std::vector<Abutment> FindAbutments(const Navmesh& navmesh, const std::vector<PolyId>& polys,
                                    const WallHole& hole, Vec2 side, float radius) {
  constexpr float kLeastDepthMeters = 0.1F;
  constexpr float kLeastWidthMeters = 0.02F;
  const float half = hole.width_meters / 2 - kJambClearanceRadii * radius;
  const auto aside = [&](Vec3 point) { return Cross(Flat(point - hole.at), side); };
  const auto depth = [&](Vec3 point) { return Dot(Flat(point - hole.at), side); };
  std::vector<Abutment> found;
  for (const PolyId poly : polys) {
    const std::span<const NavEdge> edges = navmesh.EdgesOf(poly);
    for (size_t i = 0; i < edges.size(); ++i) {
      Abutment part{poly, i, edges[i].from, edges[i].to};
      const bool is_left =
          edges[i].neighbor == kNoPoly &&
          part.KeepWhere([&](Vec3 point) { return half - aside(point); }) &&
          part.KeepWhere([&](Vec3 point) { return half + aside(point); }) &&
          part.KeepWhere([&](Vec3 point) { return depth(point) - kLeastDepthMeters; }) &&
          part.KeepWhere([&](Vec3 point) { return radius + kDeepestDoorwayMeters - depth(point); });
      if (is_left && aside(part.to) - aside(part.from) > kLeastWidthMeters) found.push_back(part);
    }
  }
  std::ranges::stable_sort(found, {},
                           [&](const Abutment& part) { return aside(part.from) - aside(part.to); });
  return found;
}

bool IsConvexBetween(const Abutment& near, const Abutment& far) {
  const std::array corners = {Flat(near.to), Flat(near.from), Flat(far.to), Flat(far.from)};
  for (size_t i = 0; i < 4; ++i) {
    if (Cross(corners[(i + 1) % 4] - corners[i], corners[(i + 2) % 4] - corners[i]) <= 0)
      return false;
  }
  return true;
}

// Nothing if the navmesh leads through already, or there is no ground on one side.
std::optional<std::array<Abutment, 2>> FindThreshold(const Navmesh& navmesh, const WallHole& hole,
                                                     float radius) {
  const std::vector<PolyId> before = PolysBefore(navmesh, hole, -hole.through, radius);
  const std::vector<PolyId> beyond = PolysBefore(navmesh, hole, hole.through, radius);
  if (std::ranges::find_first_of(before, beyond) != before.end()) return std::nullopt;
  for (const Abutment& near : FindAbutments(navmesh, before, hole, -hole.through, radius)) {
    for (const Abutment& far : FindAbutments(navmesh, beyond, hole, hole.through, radius)) {
      if (IsConvexBetween(near, far)) return std::array{near, far};
    }
  }
  return std::nullopt;
}

bool HasRoomForBody(const Bvh& bvh, const WallHole& hole, Vec3 from, Vec3 to, float radius) {
  const Vec3 middle = Raised(hole.at, kClimbMeters);
  if (!bvh.Occluded(middle, Raised(hole.at, -kClimbMeters))) return false;  // It has no floor.
  const auto on_axis = [&](Vec3 point) {
    return Lift(Flat(hole.at) + hole.through * Dot(Flat(point - hole.at), hole.through), point.y);
  };
  for (const float aside : {-radius, 0.0F, radius}) {
    for (const float up : {kClimbMeters + 0.05F, 1.1F, kHeadroomMeters - 0.05F}) {
      const Vec3 shift = Lift(Perpendicular(hole.through) * aside, up);
      if (bvh.Occluded(on_axis(from) + shift, on_axis(to) + shift)) return false;
    }
  }
  return true;
}

void AddThreshold(const Abutment& near, const Abutment& far, NavmeshData& data) {
  const std::array corners = {near.to, near.from, far.to, far.from};
  NavPoly poly{.first_edge = static_cast<uint32_t>(data.edges.size()),
               .first_triangle = static_cast<uint32_t>(data.height_triangles.size()),
               .edge_count = 4,
               .triangle_count = 2};
  const std::array neighbors = {near.poly, kNoPoly, far.poly, kNoPoly};
  for (size_t i = 0; i < 4; ++i) {
    poly.bounds.Grow(corners[i]);
    data.edges.push_back({corners[i], corners[(i + 1) % 4], neighbors[i]});
  }
  data.height_triangles.push_back({corners[0], corners[1], corners[2]});
  data.height_triangles.push_back({corners[0], corners[2], corners[3]});
  data.polys.push_back(poly);
}

// By the index of the wall that they are cut from: the edges that lead onto thresholds.
using ThresholdPortals = std::multimap<size_t, NavEdge>;

void CutPortals(const ThresholdPortals& portals, NavmeshData& data) {
  std::vector<NavEdge> edges;
  for (NavPoly& poly : data.polys) {
    const size_t first = std::exchange(poly.first_edge, edges.size());
    for (size_t index = first; index < first + poly.edge_count; ++index) {
      NavEdge rest = data.edges[index];
      std::vector<NavEdge> cuts;
      for (auto [cut, end] = portals.equal_range(index); cut != end; ++cut)
        cuts.push_back(cut->second);
      std::ranges::stable_sort(cuts, {},
                               [&](const NavEdge& cut) { return Distance(rest.from, cut.from); });
      for (const NavEdge& cut : cuts) {
        if (cut.from != rest.from) edges.push_back({rest.from, cut.from});
        edges.push_back(cut);
        rest.from = cut.to;
      }
      if (cuts.empty() || rest.from != rest.to) edges.push_back(rest);
    }
    poly.edge_count = edges.size() - poly.first_edge;
  }
  data.edges = std::move(edges);
  NumberPortals(data);
}

}  // namespace

Navmesh OpenNarrowDoorways(Navmesh draft, const Bvh& bvh, float agent_radius) {
  NavmeshData data = draft.data();
  ThresholdPortals portals;
  for (const WallHole& hole : FindWallHoles(draft, bvh)) {
    const float radii = hole.width_meters / agent_radius;
    if (radii < kNarrowestDoorwayRadii || radii > kWidestShutDoorwayRadii) continue;
    const std::optional<std::array<Abutment, 2>> sides = FindThreshold(draft, hole, agent_radius);
    if (!sides || !HasRoomForBody(bvh, hole, (*sides)[0].from, (*sides)[1].from, agent_radius))
      continue;
    AddThreshold((*sides)[0], (*sides)[1], data);
    for (const Abutment& side : *sides) {
      portals.emplace(data.polys[side.poly].first_edge + side.edge,
                      NavEdge{side.from, side.to, static_cast<PolyId>(data.polys.size() - 1)});
    }
  }
  if (portals.empty()) return draft;
  CutPortals(portals, data);
  return Navmesh(std::move(data));
}

}  // namespace enfilade
