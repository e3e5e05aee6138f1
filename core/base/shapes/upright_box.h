// A box that stands level, and may be turned about the vertical.
#pragma once

#include <algorithm>
#include <optional>

#include "core/base/fields.h"
#include "core/base/vec.h"

namespace enfilade {

struct UprightBox {
  Vec3 base{0};  // The middle of its underside.
  Vec3 size{0};  // Width, height and depth.
  Vec2 ahead{0, 1};
  ENFILADE_FIELDS(UprightBox, (1, base), (2, size), (3, ahead));

  Vec3 center() const { return Raised(base, size.y / 2); }

  // In the box's own axes, from its centre.
  Vec3 ToLocal(Vec3 point) const {
    const Vec3 offset = point - center();
    return {Cross(ahead, Flat(offset)), offset.y, Dot(ahead, Flat(offset))};
  }
  Vec3 FromLocal(Vec3 local) const {
    return center() + Lift(Perpendicular(ahead) * local.x + ahead * local.z, local.y);
  }

  Vec3 NearestTo(Vec3 point) const {
    return FromLocal(glm::clamp(ToLocal(point), size * -0.5F, size * 0.5F));
  }

  // How far along the segment, from 0 to 1, it is first inside.
  std::optional<float> EntryShare(Vec3 from, Vec3 to) const {
    const Vec3 start = ToLocal(from);
    const Vec3 way = ToLocal(to) - start;
    float enters = 0;
    float leaves = 1;
    for (const int axis : {0, 2, 1}) {
      const float half = size[axis] / 2;
      if (way[axis] == 0) {
        if (std::abs(start[axis]) > half) return std::nullopt;
        continue;
      }
      const float low = (-half - start[axis]) / way[axis];
      const float high = (half - start[axis]) / way[axis];
      enters = std::max(enters, std::min(low, high));
      leaves = std::min(leaves, std::max(low, high));
      if (enters > leaves) return std::nullopt;
    }
    return enters;
  }
};

}  // namespace enfilade
