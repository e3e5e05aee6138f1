// Finds free ground for bodies that spawn or are teleported.
#pragma once

#include <cstdint>
#include <unordered_map>

#include <absl/container/inlined_vector.h>

#include "core/world/world.h"

namespace enfilade {

// Keeps clear of the bodies in the index and of every place that it has handed out itself.
class Placer {
 public:
  explicit Placer(const WorldContext& context) : context_(context) {}

  const WorldContext& context() const { return context_; }

  // A random point of the same island within `radius_meters`, taken or not.
  NavPoint Around(NavPoint center, float radius_meters, Random& dice) const;

  // A free point, farther out if need be. Where there is no room at all, the bodies part later.
  NavPoint Place(Slot slot, float body_radius_meters, NavPoint center, float radius_meters,
                 Random& dice);

  // How many times Place found no free point.
  int overlaps() const { return overlaps_; }

 private:
  struct Taken {
    Vec3 position;
    float radius_meters;
  };

  bool IsFree(Slot slot, Vec3 position, float body_radius_meters) const;
  Vec2 CellOf(Vec3 position) const;

  const WorldContext& context_;
  int overlaps_ = 0;
  // By cell. The order never matters.
  std::unordered_map<uint64_t, absl::InlinedVector<Taken, 2>> taken_;
};

}  // namespace enfilade
