#include "core/level/strategic_graph.h"

#include <algorithm>
#include <queue>
#include <utility>

namespace enfilade {
namespace {

using CostedId = std::pair<float, uint32_t>;
using CheapestFirst = std::priority_queue<CostedId, std::vector<CostedId>, std::greater<>>;

// Areas grow on a large level, so that a commander's work is bounded.
float ReachOfAnArea(const Level& level) {
  constexpr float kLeastMeters = 12;
  constexpr float kAreasWanted = 600;
  float square_meters = 0;
  for (const Island& island : level.islands()) square_meters += island.area;
  return std::max(kLeastMeters, std::sqrt(square_meters / kAreasWanted));
}

}  // namespace

StrategicGraph::StrategicGraph(const Level& level, const std::vector<Link>& links) {
  const Terrain& terrain = level.terrain();
  area_of_point_.assign(terrain.size(), kNoArea);
  std::vector<float> meters(terrain.size(), kInfinity);  // To the middle of its area.
  std::vector<RegionId> regions(terrain.size());
  for (PointId id = 0; id < terrain.size(); ++id)
    regions[id] = level.regions().RegionOf(terrain[id].at);

  // A point that no area has reached begins one, which takes all that is nearer to it than to
  // others.
  const float reach = ReachOfAnArea(level);
  const auto grow_from = [&](PointId seed) {
    if (seed == kNoPoint || area_of_point_[seed] != kNoArea) return;
    const auto area = static_cast<AreaId>(areas_.size());
    areas_.push_back({terrain[seed].at});
    CheapestFirst open;
    open.emplace(meters[seed] = 0, seed);
    while (!open.empty()) {
      const auto [so_far, id] = open.top();
      open.pop();
      if (so_far > meters[id]) continue;
      area_of_point_[id] = area;
      for (const TacticalEdge& edge : terrain.EdgesOf(id)) {
        const float total = so_far + edge.meters;
        if (total < std::min(reach, meters[edge.to]) && regions[edge.to] == regions[seed])
          open.emplace(meters[edge.to] = total, edge.to);
      }
    }
  };
  // Landmarks stand clear of walls, so they make the best middles.
  for (const Landmark& landmark : level.landmarks())
    grow_from(terrain.PointNear(level.navmesh(), landmark.point, {}));
  for (PointId id = 0; id < terrain.size(); ++id) grow_from(id);
  if (areas_.empty()) areas_.push_back({level.landmarks().front().point});

  std::vector<float> points(areas_.size());
  for (PointId id = 0; id < terrain.size(); ++id) {
    const AreaId area = area_of_point_[id];
    ++points[area];
    areas_[area].exposure += static_cast<float>(terrain[id].exposure) / 255;
    for (const TacticalEdge& edge : terrain.EdgesOf(id))
      Join(area, area_of_point_[edge.to], meters[id] + edge.meters + meters[edge.to]);
  }
  for (AreaId area = 0; area < areas_.size(); ++area) {
    areas_[area].exposure /= std::max(points[area], 1.0F);
    areas_[area].radius_meters = std::min(std::sqrt(points[area]), reach);
  }
  constexpr float kRunSpeed = 4.5F;
  for (const Link& link : links) {
    const PointId from = terrain.PointNear(level.navmesh(), link.from, {});
    const PointId to = terrain.PointNear(level.navmesh(), link.to, {});
    if (from == kNoPoint || to == kNoPoint) continue;
    Join(area_of_point_[from], area_of_point_[to],
         meters[from] + kRunSpeed * link.seconds + meters[to]);
  }
}

void StrategicGraph::Join(AreaId from, AreaId to, float meters) {
  if (from == to) return;
  std::vector<Area::Way>& ways = areas_[to].ways_in;
  const auto known = std::ranges::find(ways, from, &Area::Way::from);
  if (known == ways.end()) return ways.push_back({from, meters});
  known->meters = std::min(known->meters, meters);
}

AreaId StrategicGraph::AreaNear(const Level& level, Vec3 point) const {
  // A point on another storey is far, however near it looks from above.
  const auto remoteness = [&](Vec3 place) {
    return FlatDistance(place, point) + 3 * std::abs(place.y - point.y);
  };
  const Terrain& terrain = level.terrain();
  for (const float reach_meters : {3.0F, 20.0F}) {
    CostedId nearest(kInfinity, kNoPoint);
    terrain.grid().ForEachNear(Flat(point), reach_meters, [&](const PointGrid::Point& near) {
      nearest = std::min(nearest, CostedId(remoteness(terrain[near.id].at.position), near.id));
    });
    if (nearest.second != kNoPoint) return area_of_point_[nearest.second];
  }
  const auto nearest = std::ranges::min_element(
      areas_, {}, [&](const Area& area) { return remoteness(area.middle.position); });
  return static_cast<AreaId>(nearest - areas_.begin());
}

WaysTo StrategicGraph::FindWaysTo(AreaId goal, std::span<const float> tolls,
                                  float most_cost) const {
  WaysTo ways{std::vector<WaysTo::Step>(areas_.size())};
  ways.steps[goal] = {0, 0};
  CheapestFirst open;
  open.emplace(0, goal);
  while (!open.empty()) {
    const auto [so_far, id] = open.top();
    open.pop();
    if (so_far > ways[id].cost) continue;
    ways.reached.push_back(id);
    for (const Area::Way& way : areas_[id].ways_in) {
      const float toll = tolls.empty() ? 0 : (tolls[id] + tolls[way.from]) / 2;
      const float cost = so_far + way.meters * (1 + toll);
      if (cost >= std::min(most_cost, ways[way.from].cost)) continue;
      ways.steps[way.from] = {cost, ways[id].meters + way.meters, id};
      open.emplace(cost, way.from);
    }
  }
  return ways;
}

}  // namespace enfilade
