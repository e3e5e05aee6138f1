#include "core/level/regions/holes.h"

#include <map>
#include <optional>

namespace enfilade {
namespace {

constexpr float kProbeHeightMeters = 1.5F;
constexpr float kProbeSpacingMeters = 1;
constexpr float kFarthestWallMeters = 2.5F;  // From the navmesh's edge, over any furniture.
constexpr float kScanMeters = 1.5F;
constexpr float kScanStepMeters = 0.25F;

// A probe is a ray at right angles to the wall, from just before its face. It passes a hole, and
// not a recess that is shallower than this.
constexpr float kBeforeWallMeters = 0.15F;
constexpr float kProbeDepthMeters = 0.7F;

constexpr float kNarrowestHoleMeters = 0.45F;
constexpr float kWidestUnderLintelMeters = 8;
constexpr float kWidestGapMeters = 4.2F;
constexpr float kTallestHoleMeters = 5;

// A wall's face, with axes: `along` it from the origin, `up` from the floor, and `behind` it.
class WallFace {
 public:
  WallFace(const Bvh& bvh, Vec3 origin, Vec2 along, Vec2 behind)
      : bvh_(bvh), origin_(origin), along_(along), behind_(behind) {}

  Vec2 behind() const { return behind_; }
  Vec3 At(float along, float up, float behind) const {
    return origin_ + Lift(along_ * along + behind_ * behind, up);
  }

  bool IsSolid(float along, float up = kProbeHeightMeters, float depth = kProbeDepthMeters) const {
    return bvh_.Occluded(At(along, up, -kBeforeWallMeters), At(along, up, depth));
  }

  // How far a ray gets along the wall at eye height, which is `to` if nothing stops it.
  float Reach(float from, float to, float behind) const {
    const auto hit =
        bvh_.Cast(At(from, kProbeHeightMeters, behind), At(to, kProbeHeightMeters, behind));
    return hit ? Lerp(from, to, hit->share) : to;
  }

  float CeilingAt(float along) const {
    const auto hit = bvh_.Cast(At(along, kProbeHeightMeters, -kBeforeWallMeters),
                               At(along, kTallestHoleMeters, -kBeforeWallMeters));
    return Lerp(kProbeHeightMeters, kTallestHoleMeters, hit ? hit->share : 1);
  }

  // The wall across the end of this one, from their corner. Of a doorway that fills a corridor,
  // only a sliver of jamb or the lintel shows, which no ray from the navmesh would find.
  std::optional<WallFace> NextWall() const {
    constexpr float kSkimMeters = 0.03F;
    for (const float up : {kProbeHeightMeters, CeilingAt(0) - 0.08F}) {
      const auto hit = bvh_.Cast(At(0, up, -kSkimMeters), At(kScanMeters, up, -kSkimMeters));
      if (!hit || Dot(Flat(hit->normal), along_) > -0.7F) continue;
      const Vec2 behind = -Normalized(Flat(hit->normal));
      const Vec2 along = Perpendicular(behind);
      return WallFace(bvh_, At(kScanMeters * hit->share, 0, -kSkimMeters),
                      Dot(along, behind_) < 0 ? along : -along, behind);
    }
    return std::nullopt;
  }

  // Of the wall that ends at `edge`. Nothing if it runs on behind, as a corridor's side does.
  std::optional<float> ThicknessAt(float edge) const {
    const float inside = edge - kBeforeWallMeters;
    if (Reach(edge + kBeforeWallMeters, inside, kProbeDepthMeters) != inside) return std::nullopt;
    const auto hit = bvh_.Cast(At(inside, kProbeHeightMeters, kProbeDepthMeters),
                               At(inside, kProbeHeightMeters, 0));
    return hit ? kProbeDepthMeters * (1 - hit->share) : 0;
  }

 private:
  const Bvh& bvh_;
  Vec3 origin_;
  Vec2 along_;
  Vec2 behind_;
};

// Steps from `from` towards `to`, and returns where `holds` first comes true, to a few millimetres.
std::optional<float> FindFirst(float from, float to, const auto& holds) {
  for (float before = from; before != to;) {
    float after = before + Clamp(to - before, -kScanStepMeters, kScanStepMeters);
    if (std::abs(to - after) < 1e-3F) after = to;
    if (!holds(after)) {
      before = after;
      continue;
    }
    for (int halving = 0; halving < 6; ++halving) {
      const float middle = (before + after) / 2;
      (holds(middle) ? after : before) = middle;
    }
    return after;
  }
  return std::nullopt;
}

// The stretch of a wall's face where probes pass.
struct HoleSpan {
  float start = 0;
  float end = 0;

  float middle() const { return (start + end) / 2; }
  float width() const { return end - start; }
};

// The far side is where the wall goes on, or where another wall crosses its line.
std::optional<HoleSpan> FindHoleSpan(const WallFace& wall) {
  constexpr float kShortOfWallMeters = 0.02F;
  const float room = wall.Reach(0, kScanMeters, -kBeforeWallMeters) - kShortOfWallMeters;
  if (room <= 0) return std::nullopt;
  const std::optional<float> start =
      FindFirst(0, room, [&](float at) { return !wall.IsSolid(at); });
  if (!start) return std::nullopt;

  const float first = *start + kShortOfWallMeters;
  const float farthest = first + kWidestUnderLintelMeters;
  const float limit = std::min(wall.Reach(first, farthest, -kBeforeWallMeters),
                               wall.Reach(first, farthest, kShortOfWallMeters));
  const std::optional<float> end =
      FindFirst(first, limit - kShortOfWallMeters, [&](float at) { return wall.IsSolid(at); });
  if (!end && limit == farthest) return std::nullopt;
  return HoleSpan{*start, end.value_or(limit)};
}

// Without a lintel, the space beside a pillar, a cupboard or a bend of a corridor is no gap in a
// wall. A wall is high; it is long, or joins another; and it is thin, or goes on beyond the gap.
bool IsGapInWall(const WallFace& wall, HoleSpan span, bool is_thin) {
  constexpr float kLeastWallMeters = 1.1F;
  constexpr float kHighWallMeters = 2.3F;
  constexpr float kInLineMeters = 0.2F;
  const float jamb = span.start - 0.02F;
  const float ceiling = wall.CeilingAt(jamb);
  const bool is_high =
      wall.IsSolid(jamb, std::min(ceiling - 0.05F, kHighWallMeters), kInLineMeters);
  const float back =
      std::min(wall.Reach(jamb, jamb - kLeastWallMeters, -kBeforeWallMeters) + 0.02F, jamb);
  const bool is_long = !FindFirst(jamb, back, [&](float at) { return !wall.IsSolid(at); });
  const float beyond = span.end + 0.02F;
  const bool goes_on = wall.Reach(span.middle(), beyond, -kBeforeWallMeters) == beyond &&
                       wall.IsSolid(beyond, kProbeHeightMeters, kInLineMeters);
  constexpr float kStubMeters = 0.4F;
  const bool is_stub = jamb - back < kStubMeters;
  return span.width() <= kWidestGapMeters && is_high && is_long &&
         (goes_on || (is_thin && !is_stub));
}

std::optional<WallHole> MeasureHole(const WallFace& wall, HoleSpan span) {
  constexpr float kUsualWallMeters = 0.3F;
  constexpr float kMarginMeters = 0.05F;
  const std::optional<float> thickness = wall.ThicknessAt(span.start);
  const float depth = thickness.value_or(kUsualWallMeters);
  const auto is_solid = [&](float up) {
    return wall.IsSolid(span.middle(), up, depth + kMarginMeters);
  };
  const float ceiling = wall.CeilingAt(span.middle());
  const std::optional<float> lintel =
      FindFirst(kProbeHeightMeters, ceiling - kMarginMeters, is_solid);
  if (!lintel && !IsGapInWall(wall, span, thickness.has_value())) return std::nullopt;
  // With no jamb, a wide or high lintel is only a beam of the ceiling.
  constexpr float kHighestDoorwayMeters = 2.7F;
  if (lintel && !wall.IsSolid(span.start - 0.02F) &&
      (*lintel > kHighestDoorwayMeters || span.width() > kWidestGapMeters))
    return std::nullopt;
  const float sill = FindFirst(kProbeHeightMeters, kMarginMeters, is_solid).value_or(0);
  return WallHole{.at = wall.At(span.middle(), sill, depth / 2),
                  .through = wall.behind(),
                  .width_meters = span.width(),
                  .height_meters = lintel.value_or(ceiling) - sill,
                  .sill_meters = sill,
                  .has_lintel = lintel.has_value()};
}

class HoleFinder {
 public:
  explicit HoleFinder(const Bvh& bvh) : bvh_(bvh) {}

  void LookOutFrom(const NavEdge& edge) {
    const Vec2 outward = -Perpendicular(Normalized(Flat(edge.to - edge.from)));
    const int count = 1 + static_cast<int>(FlatDistance(edge.from, edge.to) / kProbeSpacingMeters);
    for (int i = 0; i < count; ++i) {
      const Vec3 feet = edge.from + (edge.to - edge.from) * ((i + 0.5F) / count);
      const Vec3 eye = Raised(feet, kProbeHeightMeters);
      const auto hit = bvh_.Cast(eye, eye + Lift(outward * kFarthestWallMeters));
      constexpr float kMostLean = 0.3F;
      if (!hit || std::abs(hit->normal.y) > kMostLean) continue;
      const Vec3 origin = feet + Lift(outward * (kFarthestWallMeters * hit->share));
      const Vec2 behind = -Normalized(Flat(hit->normal));
      for (const float hand : {1.0F, -1.0F}) {
        const WallFace wall(bvh_, origin, Perpendicular(behind) * hand, behind);
        LookAlong(wall);
        if (const std::optional<WallFace> next = wall.NextWall()) LookAlong(*next);
      }
    }
  }

  std::vector<WallHole> Take() { return std::move(holes_); }

 private:
  // A wall up to this thick shows one hole from both sides.
  static constexpr float kSameHoleMeters = 1.5F;

  static std::pair<int, int> CellOf(Vec3 point, int columns_over = 0, int rows_over = 0) {
    const glm::ivec2 cell = glm::floor(Flat(point) / kSameHoleMeters);
    return {cell.x + columns_over, cell.y + rows_over};
  }

  bool IsKnown(Vec3 middle, Vec2 through) const {
    for (int around = 0; around < 9; ++around) {
      const auto [first, end] =
          by_cell_.equal_range(CellOf(middle, around % 3 - 1, around / 3 - 1));
      for (auto entry = first; entry != end; ++entry) {
        const WallHole& hole = holes_[entry->second];
        const Vec3 offset = middle - hole.at;
        const float depth = std::abs(Dot(hole.through, Flat(offset)));
        // Two walls that face each other across a corridor have two holes.
        const bool same_wall = depth < kProbeDepthMeters / 2 + kBeforeWallMeters ||
                               (depth < kSameHoleMeters && Dot(through, Flat(offset)) < 0 &&
                                Dot(through, hole.through) < 0);
        if (same_wall && std::abs(Dot(hole.through, through)) > 0.8F &&
            std::abs(Cross(hole.through, Flat(offset))) < hole.width_meters / 2 &&
            offset.y > -0.1F && offset.y < hole.height_meters + 0.1F)
          return true;
      }
    }
    return false;
  }

  void LookAlong(const WallFace& wall) {
    const std::optional<HoleSpan> span = FindHoleSpan(wall);
    if (!span || span->width() < kNarrowestHoleMeters ||
        IsKnown(wall.At(span->middle(), kProbeHeightMeters, 0), wall.behind()))
      return;
    const std::optional<WallHole> hole = MeasureHole(wall, *span);
    if (hole && !IsKnown(Raised(hole->at, hole->height_meters / 2), hole->through)) {
      by_cell_.emplace(CellOf(hole->at), holes_.size());
      holes_.push_back(*hole);
    }
  }

  const Bvh& bvh_;
  std::vector<WallHole> holes_;
  std::multimap<std::pair<int, int>, size_t> by_cell_;
};

constexpr float kHoleSlackMeters = 0.1F;
constexpr float kUnderHoleMeters = 0.6F;
constexpr float kOverHoleMeters = 1;

}  // namespace

bool WallHole::IsCrossedBy(Vec3 from, Vec3 to) const {
  const float before = Dot(Flat(from - at), through);
  const float after = Dot(Flat(to - at), through);
  if ((before < 0) == (after < 0)) return false;
  const Vec3 crossing = from + (to - from) * (before / (before - after)) - at;
  return std::abs(Cross(through, Flat(crossing))) < width_meters / 2 + kHoleSlackMeters &&
         crossing.y > -kUnderHoleMeters && crossing.y < kOverHoleMeters;
}

Box WallHole::Bounds() const {
  const Vec3 half = Lift(glm::abs(Perpendicular(through)) * (width_meters / 2) + kHoleSlackMeters);
  return {Raised(at - half, -kUnderHoleMeters), Raised(at + half, kOverHoleMeters)};
}

std::vector<WallHole> FindWallHoles(const Navmesh& navmesh, const Bvh& bvh) {
  HoleFinder finder(bvh);
  for (const NavEdge& edge : navmesh.data().edges) {
    if (edge.neighbor == kNoPoly) finder.LookOutFrom(edge);
  }
  return finder.Take();
}

}  // namespace enfilade
