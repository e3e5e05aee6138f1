#include <algorithm>
#include <optional>

#include "core/level/tactical/survey.h"

namespace enfilade {
namespace {

constexpr float kSampleMeters = 0.25F;
constexpr float kLowCoverSpacingMeters = 1.4F;
constexpr float kHighCoverSpacingMeters = 0.9F;

constexpr float kKneeMeters = 0.6F;
constexpr float kHalfShoulderMeters = 0.3F;
constexpr float kStepOutMeters = 1.1F;
constexpr float kFieldOfFireMeters = 4;

class CoverFinder {
 public:
  CoverFinder(const Navmesh& navmesh, const Bvh& bvh, float agent_radius)
      : navmesh_(navmesh), bvh_(bvh), wall_reach_meters_(agent_radius + 0.6F) {}

  void Search(PolyId poly, std::vector<Cover>& found) const {
    for (const NavEdge& edge : navmesh_.EdgesOf(poly)) {
      if (edge.neighbor != kNoPoly) continue;
      const Vec2 along = Flat(edge.to - edge.from);
      const Vec2 outward = -Perpendicular(Normalized(along));
      const int parts = 1 + static_cast<int>(Length(along) / kSampleMeters);
      for (int part = 0; part < parts; ++part) {
        const float share = (static_cast<float>(part) + 0.5F) / static_cast<float>(parts);
        const Vec2 place = Flat(edge.from) + along * share - outward * 0.05F;
        if (const auto cover = CoverAt(navmesh_.NearestIn(poly, place), outward))
          found.push_back(*cover);
      }
    }
  }

 private:
  bool IsBlocked(Vec3 feet, float height, Vec2 reach) const {
    const Vec3 from = Raised(feet, height);
    return bvh_.Occluded(from, from + Lift(reach));
  }

  bool HidesShoulders(Vec3 feet, float height, Vec2 facing) const {
    return std::ranges::all_of(std::array{-1.0F, 0.0F, 1.0F}, [&](float side) {
      const Vec3 shoulder = feet + Lift(Perpendicular(facing) * (side * kHalfShoulderMeters));
      return IsBlocked(shoulder, height, facing * wall_reach_meters_);
    });
  }

  std::optional<Cover> CoverAt(NavPoint place, Vec2 outward) const {
    // The navmesh's edge cuts corners, so the wall itself says which way the cover faces.
    const Vec3 feet = place.position;
    const Vec3 head = Raised(feet, kBakedCrouchedHeadMeters);
    const std::optional<RayHit> wall = bvh_.Cast(head, head + Lift(outward * wall_reach_meters_));
    if (!wall || std::abs(wall->normal.y) > 0.7F) return std::nullopt;
    const Vec2 facing = Normalized(-Flat(wall->normal));
    if (!IsBlocked(feet, kKneeMeters, facing * wall_reach_meters_)) return std::nullopt;
    if (!HidesShoulders(feet, kBakedCrouchedHeadMeters, facing)) return std::nullopt;

    if (HasFieldOfFire(feet, facing)) return Cover{place, place, facing, CoverKind::kLow};
    if (!HidesShoulders(feet, kBakedHeadMeters, facing)) return std::nullopt;
    for (const float side : {-1.0F, 1.0F}) {
      const Vec2 step = Perpendicular(facing) * (side * kStepOutMeters);
      // Slide, since the navmesh bulges round the corner.
      const NavPoint out = navmesh_.Slide(place, step, {});
      const bool stepped_out = Dot(Flat(out.position - feet), step) > 0.9F * Square(kStepOutMeters);
      if (stepped_out && HasFieldOfFire(out.position, facing))
        return Cover{place, out, facing, CoverKind::kHigh};
    }
    return std::nullopt;
  }

  // Also a little to either side, so that it is more than a slit.
  bool HasFieldOfFire(Vec3 feet, Vec2 facing) const {
    return std::ranges::all_of(std::array{-1.0F, 1.0F}, [&](float side) {
      const Vec3 shoulder = feet + Lift(Perpendicular(facing) * (side * kHalfShoulderMeters));
      return !IsBlocked(shoulder, kBakedEyeMeters - 0.1F, facing * kFieldOfFireMeters);
    });
  }

  const Navmesh& navmesh_;
  const Bvh& bvh_;
  const float wall_reach_meters_;
};

bool IsMuchTheSame(const Cover& a, const Cover& b) {
  const bool same_side =
      Dot(a.fire.position - a.hide.position, b.fire.position - b.hide.position) >= 0;
  return a.kind == b.kind && Dot(a.facing, b.facing) > 0.7F && same_side &&
         std::abs(a.hide.position.y - b.hide.position.y) < 1;
}

// Keeps the first of each cluster.
std::vector<Cover> ThinOut(const std::vector<Cover>& covers) {
  std::vector<PointGrid::Point> points;
  points.reserve(covers.size());
  for (uint32_t i = 0; i < covers.size(); ++i)
    points.push_back({Flat(covers[i].hide.position), i, 0});
  PointGrid grid;
  grid.Build(points);

  std::vector<Cover> kept;
  std::vector<bool> dropped(covers.size());
  for (uint32_t i = 0; i < covers.size(); ++i) {
    if (dropped[i]) continue;
    kept.push_back(covers[i]);
    const bool low = covers[i].kind == CoverKind::kLow;
    grid.ForEachNear(points[i].position, low ? kLowCoverSpacingMeters : kHighCoverSpacingMeters,
                     [&](const PointGrid::Point& other) {
                       if (IsMuchTheSame(covers[i], covers[other.id])) dropped[other.id] = true;
                     });
  }
  return kept;
}

}  // namespace

std::vector<Cover> FindCover(const Navmesh& navmesh, const Bvh& bvh, float agent_radius,
                             Executor& executor) {
  constexpr size_t kPolysPerChunk = 64;
  const CoverFinder finder(navmesh, bvh, agent_radius);
  std::vector<std::vector<Cover>> found(ChunkCount(navmesh.poly_count(), kPolysPerChunk));
  ForEachChunk(executor, navmesh.poly_count(), kPolysPerChunk, [&](Chunk chunk) {
    for (PolyId poly = chunk.begin; poly < chunk.end; ++poly)
      finder.Search(poly, found[chunk.index]);
  });
  std::vector<Cover> all;
  for (const std::vector<Cover>& some : found) all.insert(all.end(), some.begin(), some.end());
  return ThinOut(all);
}

}  // namespace enfilade
