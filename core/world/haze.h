// The smoke and the foliage that a line of sight crosses.
#pragma once

#include <span>
#include <vector>

#include "core/base/point_grid.h"
#include "core/world/grenade.h"

namespace enfilade {

// Smoke as it is at one tick.
struct Cloud {
  Vec3 center{0};
  float radius_meters = 0;
  float density = 0;
};

Cloud CloudOf(const Rules& rules, const Smoke& smoke, Tick now);

// Each is a sum of density times the length crossed.
struct Obscurity {
  float smoke = 0;
  float foliage = 0;

  bool Blinds(const VisionRules& vision) const { return smoke >= vision.smoke_limit; }
  // What is left of the speed of a sight timer.
  float clarity() const { return 1 / (1 + smoke + foliage); }
};

// An index for one Model, built in each tick.
class Haze {
 public:
  void Build(const Rules& rules, std::span<const Smoke> smoke, Tick now);

  Obscurity Along(Vec3 from, Vec3 to) const {
    return {clouds_.empty() ? 0 : SmokeAlong(from, to),
            foliage_.empty() ? 0 : FoliageAlong(from, to)};
  }

 private:
  void IndexFoliage(const Rules& rules);
  float SmokeAlong(Vec3 from, Vec3 to) const;
  float FoliageAlong(Vec3 from, Vec3 to) const;

  std::vector<Cloud> clouds_;
  PointGrid cloud_grid_;
  float widest_cloud_meters_ = 0;
  std::span<const FoliageRules> foliage_;
  PointGrid foliage_grid_;
  float widest_foliage_meters_ = 0;
  std::vector<PointGrid::Point> points_;
};

}  // namespace enfilade
