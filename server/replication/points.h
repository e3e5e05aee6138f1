// Points, to and from their message.
#pragma once

#include <cmath>
#include <string>

#include "core/base/status.h"
#include "core/base/vec.h"
#include "core/sim/lookup.h"
#include "enfilade/v1/geometry.pb.h"

namespace enfilade {

inline void WritePoint(Vec3 point, v1::Vec3& message) {
  message.set_x(point.x);
  message.set_y(point.y);
  message.set_z(point.z);
}

// For a point that a client sent. `field` names it in the error.
inline absl::StatusOr<Vec3> ReadClientPoint(const v1::Vec3& message, const std::string& field) {
  constexpr double kFarthestMeters = 1e9;
  for (const double coordinate : {message.x(), message.y(), message.z()}) {
    if (!(std::abs(coordinate) <= kFarthestMeters)) {
      return BadInput("%s holds %g, which is not a finite number within %g of 0", field, coordinate,
                      kFarthestMeters);
    }
  }
  return FromPoint(message);
}

}  // namespace enfilade
