// Finds free ground for bodies that spawn or are teleported.
#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>
#include <vector>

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
  // Each cell of the ground has a list of the places taken in it. Cells come in square tiles, so
  // that a huge crowd's lists stay in the processor's cache and empty ground costs nothing.
  static constexpr int kTileBits = 3;
  using Tile = std::array<uint32_t, 1 << (2 * kTileBits)>;  // The last taken in each cell.

  // They are numbered from 1, and 0 ends a list.
  struct Taken {
    Vec3 position;
    float radius_meters;
    uint32_t earlier;
  };

  struct Cell {
    uint64_t tile;
    int index;
  };

  void Take(Vec3 position, float body_radius_meters);
  bool IsFree(Slot slot, Vec3 position, float body_radius_meters) const;
  glm::ivec2 GridPointOf(Vec3 position) const;
  static Cell CellAt(glm::ivec2 point);

  const WorldContext& context_;
  int overlaps_ = 0;
  std::vector<Taken> taken_;
  std::vector<Tile> tiles_;
  std::unordered_map<uint64_t, size_t> tile_indices_;  // The order never matters.
};

}  // namespace enfilade
