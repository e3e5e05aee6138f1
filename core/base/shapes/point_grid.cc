#include "core/base/shapes/point_grid.h"

#include <numeric>

#include "core/base/system/huge_pages.h"

namespace enfilade {

void PointGrid::Build(std::span<const Point> points) {
  Vec2 least = points.empty() ? Vec2(0) : points.front().position;
  Vec2 most = least;
  for (const Point& point : points) {
    least = glm::min(least, point.position);
    most = glm::max(most, point.position);
  }

  // About two cells a point, so that building takes time in proportion to the points alone.
  constexpr float kLeastCellMeters = 2;
  const Vec2 extent = most - least + kLeastCellMeters;
  const float wanted_cells = 2 * static_cast<float>(points.size()) + 1;
  origin_ = least;
  cell_meters_ = std::max(kLeastCellMeters, std::sqrt(extent.x * extent.y / wanted_cells));
  cells_per_meter_ = 1 / cell_meters_;
  columns_ = static_cast<int>(extent.x * cells_per_meter_) + 1;
  rows_ = static_cast<int>(extent.y * cells_per_meter_) + 1;

  // A counting sort. Filling each cell from its end leaves `starts_` at its beginning.
  const auto cell_of = [&](const Point& point) {
    return Row(point.position.y) * columns_ + Column(point.position.x);
  };
  const bool grows = points.size() > points_.capacity();
  starts_.assign(columns_ * rows_ + 1, 0);
  for (const Point& point : points) ++starts_[cell_of(point)];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  points_.resize(points.size());
  for (const Point& point : points) points_[--starts_[cell_of(point)]] = point;
  if (grows) PreferHugePages(starts_, points_);
}

}  // namespace enfilade
