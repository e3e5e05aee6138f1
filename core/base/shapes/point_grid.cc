#include "core/base/shapes/point_grid.h"

#include <numeric>

#include "core/base/system/huge_pages.h"

namespace enfilade {

void PointGrid::Build(std::span<const Point> points, float cells_per_point) {
  Vec2 least = points.empty() ? Vec2(0) : points.front().position;
  Vec2 most = least;
  for (const Point& point : points) {
    least = glm::min(least, point.position);
    most = glm::max(most, point.position);
  }

  // The cells grow as the points spread, so building takes time in proportion to the points alone.
  constexpr float kLeastCellMeters = 2;
  const Vec2 extent = most - least + kLeastCellMeters;
  const float wanted_cells = cells_per_point * static_cast<float>(points.size()) + 1;
  origin_ = least;
  cell_meters_ = std::max(kLeastCellMeters, std::sqrt(extent.x * extent.y / wanted_cells));
  cells_per_meter_ = 1 / cell_meters_;
  columns_ = static_cast<int>(extent.x * cells_per_meter_) + 1;
  rows_ = static_cast<int>(extent.y * cells_per_meter_) + 1;

  // A counting sort. Filling each cell from its end leaves `starts_` at its beginning.
  const bool grows = points.size() > points_.capacity();
  starts_.assign(columns_ * rows_ + 1, 0);
  cells_.resize(points.size());
  for (size_t i = 0; i < points.size(); ++i) {
    const glm::ivec2 cell((points[i].position - least) * cells_per_meter_);
    cells_[i] = cell.y * columns_ + cell.x;
  }
  for (const uint32_t cell : cells_) ++starts_[cell];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  points_.resize(points.size());
  for (size_t i = 0; i < points.size(); ++i) points_[--starts_[cells_[i]]] = points[i];
  if (grows) PreferHugePages(starts_, points_);
}

}  // namespace enfilade
