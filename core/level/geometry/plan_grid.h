// Finds boxes by where they lie on the plan.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/vec.h"

namespace enfilade {

class PlanGrid {
 public:
  PlanGrid() = default;
  // Cells are made larger than asked where they would far outnumber the boxes.
  PlanGrid(std::span<const Box> boxes, float cell_meters);

  // Calls `visit(index)` at least once for each box within `reach` of `center` on both axes, and
  // for some others, in an order that depends on the arguments alone.
  template <typename Visit>
  void ForEachNear(Vec2 center, float reach, Visit&& visit) const {
    if (items_.empty()) return;
    ForEachCell(center - reach, center + reach, [&](size_t cell) {
      for (uint32_t i = starts_[cell]; i < starts_[cell + 1]; ++i) visit(items_[i]);
    });
  }

 private:
  glm::ivec2 CellOf(Vec2 point) const {
    return {glm::clamp((point - origin_) / cell_meters_, Vec2(0), Vec2(size_ - 1))};
  }

  template <typename Visit>
  void ForEachCell(Vec2 min, Vec2 max, Visit&& visit) const {
    const glm::ivec2 first = CellOf(min);
    const glm::ivec2 last = CellOf(max);
    for (int row = first.y; row <= last.y; ++row) {
      for (int column = first.x; column <= last.x; ++column) visit(row * size_.x + column);
    }
  }

  Vec2 origin_{0};
  float cell_meters_ = 1;
  glm::ivec2 size_{0};
  std::vector<uint32_t> starts_;  // Where each cell's run of items_ begins.
  std::vector<uint32_t> items_;
};

}  // namespace enfilade
