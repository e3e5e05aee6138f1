// The state of a string that is being pulled tight through one edge after another.
#pragma once

#include "core/base/vec.h"
#include "core/level/nav/navmesh.h"

namespace enfilade {

// The last corner of a tight string, and the two points between which it can go on straight.
struct Wedge {
  Vec3 apex;
  Vec3 left;
  Vec3 right;
  float meters_to_apex = 0;

  // Positive when `point` lies to the right of the ray from the apex through `side`.
  float Side(Vec3 side, Vec2 point) const {
    return Cross(Flat(side) - Flat(apex), point - Flat(apex));
  }

  void TurnAt(Vec3 corner) {
    meters_to_apex += Distance(apex, corner);
    apex = corner;
  }

  // Turns a corner if the whole of `next` is hidden behind one. `last` is the edge crossed before.
  bool TurnTowards(const NavEdge& last, const NavEdge& next) {
    if (Side(left, Flat(next.to)) < 0) {
      TurnAt(left);
    } else if (Side(right, Flat(next.from)) > 0) {
      TurnAt(right);
    } else {
      return false;
    }
    left = last.from;
    right = last.to;
    return true;
  }

  void NarrowTo(const NavEdge& next) {
    if (Side(left, Flat(next.from)) >= 0) left = next.from;
    if (Side(right, Flat(next.to)) <= 0) right = next.to;
  }
};

}  // namespace enfilade
