#include "server/replication/fog/sight_lines.h"

namespace enfilade {

SightLines::SightLines(const Level& level, const World& world, const Haze& haze,
                       const VisionRules& vision)
    : bvh_(level.bvh()),
      world_(world),
      haze_(haze),
      vision_(vision),
      patch_(bvh_.Within(level.bounds())) {}

bool SightLines::EitherClear(Vec3 eye, Vec3 one, Vec3 other) {
  if (!bvh_.EitherClear(eye, one, other, patch_)) return false;
  if (world_.overlay.screens.empty() && world_.smoke.empty()) return true;
  return IsClear(eye, one) || IsClear(eye, other);
}

bool SightLines::ReachBox(Vec3 eye, const UprightBox& box) const {
  const auto reaches = [&](Vec3 inside) {
    constexpr float kShortMeters = 0.05F;  // Ends the ray short of the box, which may stop sight.
    const Vec3 way = inside - eye;
    const Vec3 surface = eye + way * box.EntryShare(eye, inside).value_or(1);
    return IsClear(eye, surface - Normalized(way) * kShortMeters);
  };
  bool is_seen = reaches(box.center()) || reaches(box.NearestTo(eye));
  for (int corner = 0; corner < 8 && !is_seen; ++corner) {
    const Vec3 side = Vec3(corner & 1, corner >> 1 & 1, corner >> 2) - 0.5F;
    is_seen = reaches(box.FromLocal(side * box.size * 0.9F));
  }
  return is_seen;
}

bool SightLines::IsClear(Vec3 eye, Vec3 point) const {
  return !world_.overlay.Hides(eye, point) && !haze_.Along(eye, point).Blinds(vision_) &&
         !bvh_.Occluded(eye, point);
}

}  // namespace enfilade
