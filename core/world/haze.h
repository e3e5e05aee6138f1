// The smoke and the foliage that a line of sight crosses.
#pragma once

#include <array>
#include <bit>
#include <span>
#include <vector>

#include "core/base/shapes/point_grid.h"
#include "core/world/projectile.h"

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

// Marks on a coarse grid that wraps round, so that most lines are found to be far from any smoke in
// a few instructions.
class CoarseMarks {
 public:
  void Mark(Vec2 min, Vec2 max) {
    for (int row = Cell(min.y); row <= Cell(max.y); ++row) rows_[row & kLast] |= Columns(min, max);
  }

  bool MayTouch(Vec2 min, Vec2 max) const {
    uint64_t marks = 0;
    for (int row = Cell(min.y), last = Cell(max.y); row <= last; ++row) marks |= rows_[row & kLast];
    return (marks & Columns(min, max)) != 0;
  }

 private:
  static constexpr int kLast = 63;
  static constexpr float kCellsPerMeter = 1.0F / 16;

  static int Cell(float meters) { return static_cast<int>(meters * kCellsPerMeter); }
  static uint64_t Columns(Vec2 min, Vec2 max) {
    const int more = std::min(Cell(max.x) - Cell(min.x), kLast);
    return std::rotl(~uint64_t{0} >> (kLast - more), Cell(min.x) & kLast);
  }

  std::array<uint64_t, kLast + 1> rows_{};
};

// An index for one Model, built in each tick.
class Haze {
 public:
  void Build(const Rules& rules, std::span<const Smoke> smoke, Tick now);

  Obscurity Along(Vec3 from, Vec3 to) const {
    const bool near_smoke = !clouds_.empty() && smoky_.MayTouch(glm::min(Flat(from), Flat(to)),
                                                                glm::max(Flat(from), Flat(to)));
    return {near_smoke ? SmokeAlong(from, to) : 0, foliage_.empty() ? 0 : FoliageAlong(from, to)};
  }

 private:
  void IndexFoliage(const Rules& rules);
  float SmokeAlong(Vec3 from, Vec3 to) const;
  float FoliageAlong(Vec3 from, Vec3 to) const;

  std::vector<Cloud> clouds_;
  CoarseMarks smoky_;
  PointGrid cloud_grid_;
  float widest_cloud_meters_ = 0;
  std::span<const FoliageRules> foliage_;
  PointGrid foliage_grid_;
  float widest_foliage_meters_ = 0;
  std::vector<PointGrid::Point> points_;
};

}  // namespace enfilade
