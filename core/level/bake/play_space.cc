#include "core/level/bake/play_space.h"

#include <algorithm>

#include "core/base/random.h"
#include "core/base/trig.h"

namespace enfilade {
namespace {

// What the samples of one island found.
struct GroundSample {
  // The share of level lines at eye height that meet something nearby at both ends. It is near 1
  // in a room or a street, and 0 beside a lone wall, on a roof or on a plane.
  float walled = 0;
  // The share of pairs of points that something at waist height hides from each other.
  float hidden = 0;
  float mean_height = 0;
};

// Spread evenly, so that a small village on a vast plain gets its share.
std::vector<Vec3> PointsOnGround(const Navmesh& navmesh, const IslandGround& ground, Random& dice) {
  constexpr float kSquareMetersEach = 8;
  const int count = std::clamp(static_cast<int>(ground.island.area / kSquareMetersEach), 8, 32'768);
  const double area_each = ground.island.area / static_cast<double>(count);
  std::vector<Vec3> points;
  double area = 0;
  for (const PolyId poly : ground.polys) {
    area += navmesh.AreaOf(poly);
    const Vec3 center = navmesh.CenterOf(poly).position;
    const std::span<const NavEdge> edges = navmesh.EdgesOf(poly);
    while (area >= (static_cast<double>(points.size()) + 0.5) * area_each) {
      const NavEdge& edge = edges[dice.Below(edges.size())];
      const Vec3 rim = edge.from + (edge.to - edge.from) * dice.Between(0, 1);
      const Vec3 point = center + (rim - center) * std::sqrt(dice.Between(0, 1));
      points.push_back(navmesh.NearestIn(poly, Flat(point)).position);
    }
  }
  return points;
}

GroundSample SampleGround(const Navmesh& navmesh, const Bvh& bvh, const IslandGround& ground) {
  constexpr float kEyeMeters = 1.6F;
  constexpr float kWaistMeters = 0.9F;
  constexpr float kNearbyMeters = 30;
  constexpr int kLines = 4;
  Random dice(0, 0, 0, "play space");
  const std::vector<Vec3> points = PointsOnGround(navmesh, ground, dice);
  const float each = 1 / static_cast<float>(points.size());
  GroundSample sample;
  for (const Vec3 point : points) {
    const Vec3 eye = Raised(point, kEyeMeters);
    const float first_degrees = dice.Between(0, 180);
    for (int line = 0; line < kLines; ++line) {
      const float degrees = first_degrees + 180.0F * static_cast<float>(line) / kLines;
      const Vec3 reach = Lift(FacingDirection(degrees)) * kNearbyMeters;
      if (bvh.Occluded(eye, eye + reach) && bvh.Occluded(eye, eye - reach))
        sample.walled += each / kLines;
    }
    const Vec3 other = points[dice.Below(points.size())];
    if (bvh.Occluded(Raised(point, kWaistMeters), Raised(other, kWaistMeters)))
      sample.hidden += each;
    sample.mean_height += point.y * each;
  }
  return sample;
}

float OwnScore(float area, const GroundSample& sample) {
  // Walled ground counts in full, unless there is too little of it to fight in: a sealed room.
  constexpr float kRoomSquareMeters = 200;
  const float walled = area * sample.walled * area / (area + kRoomSquareMeters);
  // Open ground counts up to a limit, since a plane of any size costs its author nothing.
  constexpr float kMostOpenScore = 250;
  constexpr float kFieldSquareMeters = 4000;
  const float open = kMostOpenScore * area / (area + kFieldSquareMeters);
  // Ground with nothing to hide behind counts a quarter.
  constexpr float kBareShare = 0.25F;
  constexpr float kAmpleHiddenShare = 0.2F;
  return (walled + open) *
         Lerp(kBareShare, 1.0F, std::min(1.0F, sample.hidden / kAmpleHiddenShare));
}

// Whether half or more of the smaller box lies over or under the other.
bool OverlapOnPlan(const Box& a, const Box& b) {
  const auto area = [](Vec2 size) { return std::max(size.x, 0.0F) * std::max(size.y, 0.0F); };
  const float shared = area(Flat(glm::min(a.max, b.max) - glm::max(a.min, b.min)));
  return shared >= std::min(area(Flat(a.size())), area(Flat(b.size()))) / 2;
}

}  // namespace

std::vector<float> ScoreIslands(const Navmesh& navmesh, const Bvh& bvh,
                                std::span<const IslandGround> islands, Executor& executor) {
  std::vector<GroundSample> samples(islands.size());
  executor.Run(static_cast<int>(islands.size()), [&](int job, int /*worker*/) {
    samples[job] = SampleGround(navmesh, bvh, islands[job]);
  });

  constexpr float kLeastInteriorSquareMeters = 150;
  constexpr float kLeastInteriorWalled = 0.3F;
  std::vector<size_t> interiors;
  for (size_t i = 0; i < islands.size(); ++i) {
    if (islands[i].island.area >= kLeastInteriorSquareMeters &&
        samples[i].walled >= kLeastInteriorWalled)
      interiors.push_back(i);
  }

  // A roof lies over an interior, and is clearly more open than that.
  constexpr float kRoofShare = 0.2F;
  constexpr float kStoreyMeters = 2;
  constexpr float kClearlyLess = 0.8F;
  std::vector<float> scores;
  for (size_t i = 0; i < islands.size(); ++i) {
    const bool is_roof = std::ranges::any_of(interiors, [&](size_t below) {
      return samples[i].mean_height > samples[below].mean_height + kStoreyMeters &&
             samples[i].walled < kClearlyLess * samples[below].walled &&
             OverlapOnPlan(islands[i].island.bounds, islands[below].island.bounds);
    });
    scores.push_back(OwnScore(islands[i].island.area, samples[i]) * (is_roof ? kRoofShare : 1));
  }
  return scores;
}

}  // namespace enfilade
