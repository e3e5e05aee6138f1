// An upright cylinder that stands on the ground: the shape of a zone.
#pragma once

#include "core/base/fields.h"
#include "core/base/vec.h"

namespace enfilade {

struct Cylinder {
  // It reaches this far below its base too, since ground is seldom level.
  static constexpr float kFootingMeters = 1;

  Vec3 base{0};
  float radius_meters = 0;
  float height_meters = 0;
  ENFILADE_FIELDS(Cylinder, (1, base), (2, radius_meters), (3, height_meters));

  bool Contains(Vec3 point, float margin_meters = 0) const {
    return FlatDistance(point, base) <= radius_meters - margin_meters &&
           point.y >= base.y - kFootingMeters && point.y <= base.y + height_meters;
  }
};

}  // namespace enfilade
