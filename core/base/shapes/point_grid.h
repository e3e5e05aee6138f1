// Finds the points near a place or a line on the ground plane. Rebuilt from scratch each tick.
//
// The cells adapt to the points, so the order of visits depends on all of them. A caller whose
// result must not depend on far or hidden points has to put what it finds in an order of its own.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/base/vec.h"

namespace enfilade {

class PointGrid {
 public:
  struct Point {
    Vec2 position;
    uint32_t id;
    uint32_t kind;  // Lets a caller skip points without looking them up.
  };

  // Fewer cells are quicker to build, and suit wide searches.
  void Build(std::span<const Point> points, float cells_per_point = 2);

  // Visits exactly the points within `radius`.
  template <typename Visit>
  void ForEachNear(Vec2 center, float radius, Visit&& visit) const {
    const int first_column = Column(center.x - radius);
    const int last_column = Column(center.x + radius);
    for (int row = Row(center.y - radius), last = Row(center.y + radius); row <= last; ++row) {
      for (const Point& point : Run(row, first_column, last_column)) {
        if (DistanceSquared(point.position, center) <= radius * radius) visit(point);
      }
    }
  }

  // The points within a rectangle, and some near it, that pass `keep`. Where few pass, this is far
  // quicker than a visit, as it has no branch to mispredict. The result lives in `buffer`.
  template <typename Keep>
  std::span<const uint32_t> Select(Vec2 min, Vec2 max, Keep keep,
                                   std::vector<uint32_t>& buffer) const {
    if (buffer.size() <= points_.size()) buffer.resize(points_.size() + 1);
    size_t count = 0;
    const int first_column = Column(min.x);
    const int last_column = Column(max.x);
    for (int row = Row(min.y), last = Row(max.y); row <= last; ++row) {
      for (const Point& point : Run(row, first_column, last_column)) {
        buffer[count] = point.id;
        count += static_cast<size_t>(keep(point));
      }
    }
    return {buffer.data(), count};
  }

  std::span<const uint32_t> SelectNear(Vec2 center, float radius,
                                       std::vector<uint32_t>& buffer) const {
    const auto is_near = [&](const Point& point) {
      return DistanceSquared(point.position, center) <= radius * radius;
    };
    return Select(center - radius, center + radius, is_near, buffer);
  }

  // Visits exactly the points within `margin` of the segment.
  template <typename Visit>
  void ForEachAlong(Vec2 from, Vec2 to, float margin, Visit&& visit) const {
    if (from.y > to.y) std::swap(from, to);
    const Vec2 along = to - from;
    const float inverse_rise = 1 / std::max(along.y, 1e-6F);
    const float inverse_square = 1 / std::max(LengthSquared(along), 1e-12F);
    const float farthest_aside = 1.001F * margin * margin * LengthSquared(along);
    for (int row = Row(from.y - margin), last = Row(to.y + margin); row <= last; ++row) {
      const float bottom = origin_.y + static_cast<float>(row) * cell_meters_ - from.y;
      const float enters = from.x + along.x * Clamp01((bottom - margin) * inverse_rise);
      const float leaves =
          from.x + along.x * Clamp01((bottom + cell_meters_ + margin) * inverse_rise);
      const int first_column = Column(std::min(enters, leaves) - margin);
      for (const Point& point : Run(row, first_column, Column(std::max(enters, leaves) + margin))) {
        const Vec2 offset = point.position - from;
        // Nearly all are far to one side, which is quicker to tell.
        if (Square(Cross(along, offset)) > farthest_aside) continue;
        const float share = Clamp01(Dot(offset, along) * inverse_square);
        if (DistanceSquared(offset, along * share) <= margin * margin) visit(point);
      }
    }
  }

 private:
  int Cell(float offset, int cells) const {
    return static_cast<int>(Clamp(offset * cells_per_meter_, 0, cells - 1.0F));
  }
  int Column(float x) const { return Cell(x - origin_.x, columns_); }
  int Row(float z) const { return Cell(z - origin_.y, rows_); }

  // Points are sorted by row and then column, so a row's cells are one run in memory.
  std::span<const Point> Run(int row, int first_column, int last_column) const {
    const uint32_t* starts = &starts_[row * columns_];
    return {points_.data() + starts[first_column], points_.data() + starts[last_column + 1]};
  }

  Vec2 origin_{0};
  float cell_meters_ = 1;
  float cells_per_meter_ = 1;
  int columns_ = 1;
  int rows_ = 1;
  std::vector<uint32_t> starts_ = {0, 0};
  std::vector<Point> points_;
  std::vector<uint32_t> cells_;  // Of the points as given. Used only while building.
};

}  // namespace enfilade
