#include "core/level/geometry/plan_grid.h"

#include <numeric>

namespace enfilade {

PlanGrid::PlanGrid(std::span<const Box> boxes, float cell_meters) {
  if (boxes.empty()) return;
  Box all;
  for (const Box& box : boxes) {
    all.Grow(box.min);
    all.Grow(box.max);
  }
  constexpr float kMostCellsPerBox = 4;
  const Vec2 extent = Flat(all.size());
  const float sparse_meters = std::sqrt(extent.x * extent.y / (kMostCellsPerBox * boxes.size()));
  origin_ = Flat(all.min);
  cell_meters_ = std::max(cell_meters, sparse_meters);
  size_ = glm::ivec2(extent / cell_meters_) + 1;

  // Count, then fill each cell's run from its end, which leaves starts_ at the beginnings.
  starts_.assign(size_.x * size_.y + 1, 0);
  for (const Box& box : boxes) {
    ForEachCell(Flat(box.min), Flat(box.max), [&](size_t cell) { ++starts_[cell]; });
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  items_.resize(starts_.back());
  for (uint32_t i = boxes.size(); i-- > 0;) {
    ForEachCell(Flat(boxes[i].min), Flat(boxes[i].max),
                [&](size_t cell) { items_[--starts_[cell]] = i; });
  }
}

}  // namespace enfilade
