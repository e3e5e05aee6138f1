#include <bit>

#include "core/level/rays/bvh_tree.h"

namespace enfilade {
namespace {

uint32_t LanesTouching(const BvhNode& node, const Box& box) {
  std::array<uint32_t, kBvhWidth> touches = {1, 2, 4, 8, 16, 32, 64, 128};
  for (int axis = 0; axis < 3; ++axis) {
    for (int lane = 0; lane < kBvhWidth; ++lane) {
      touches[lane] &= -static_cast<uint32_t>(node.planes[axis][lane] <= box.max[axis]) &
                       -static_cast<uint32_t>(node.planes[axis + 3][lane] >= box.min[axis]);
    }
  }
  uint32_t lanes = 0;
  for (const uint32_t bit : touches) lanes |= bit;
  return lanes;
}

void CopyLane(const BvhNode& from, int from_lane, BvhNode& to, int to_lane) {
  for (int plane = 0; plane < 6; ++plane) to.planes[plane][to_lane] = from.planes[plane][from_lane];
  to.children[to_lane] = from.children[from_lane];
}

}  // namespace

// Replaces each branch by its children, for as long as they fit in the patch's root.
BvhPatch PatchOf(const BvhTree& tree, const Box& box) {
  constexpr float kMarginMeters = 0.05F;
  const Box padded{box.min - kMarginMeters, box.max + kMarginMeters};
  BvhPatch patch;
  BvhNode& root = patch.root;
  root.children[0] = 0;
  int count = 1;
  for (int lane = 0; lane < count;) {
    const bool is_leaf = (root.children[lane] & kBvhLeafBit) != 0;
    const BvhNode& node = tree.nodes[is_leaf ? 0 : root.children[lane]];
    uint32_t inner = is_leaf ? 0 : LanesTouching(node, padded);
    if (is_leaf || count - 1 + std::popcount(inner) > kBvhWidth) {
      ++lane;
      continue;
    }
    CopyLane(root, --count, root, lane);
    for (; inner != 0; inner &= inner - 1) CopyLane(node, std::countr_zero(inner), root, count++);
  }
  for (int axis = 0; axis < 3; ++axis) {
    std::fill(root.planes[axis].begin() + count, root.planes[axis].end(), kInfinity);
    std::fill(root.planes[axis + 3].begin() + count, root.planes[axis + 3].end(), -kInfinity);
  }
  return patch;
}

}  // namespace enfilade
