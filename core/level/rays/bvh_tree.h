// The memory layout of a Bvh: eight boxes to a node and eight facets to a leaf, one in each lane.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/level/geometry/mesh.h"

namespace enfilade {

inline constexpr int kBvhWidth = 8;
// No branch of the tree is deeper than this.
inline constexpr int kBvhMaxDepth = 64;
// Marks a child as an index of the leaves.
inline constexpr uint32_t kBvhLeafBit = 1U << 31;

using BvhLanes = std::array<float, kBvhWidth>;
using BvhVectors = std::array<BvhLanes, 3>;

// An unused lane has an empty box.
struct alignas(32) BvhNode {
  std::array<BvhLanes, 6> planes;  // Least x, y and z, then greatest.
  std::array<uint32_t, kBvhWidth> children;
};

// A facet is a triangle, or a parallelogram made of two. A point p of its plane is in it when
//   u = Dot(p - corner, u_axis) + u_offset and v, likewise, are not negative, and
//   neither u + slant * v nor v + slant * u is above 1.
// An unused lane has no normal.
struct alignas(32) BvhLeaf {
  BvhVectors corner;
  BvhVectors normal;
  BvhVectors u_axis;
  BvhVectors v_axis;
  BvhLanes u_offset;
  BvhLanes v_offset;
  BvhLanes slant;  // 1 for a triangle and 0 for a parallelogram.
};

struct BvhTree {
  std::vector<BvhNode> nodes;  // The root is first.
  std::vector<BvhLeaf> leaves;
};

// For a run of rays within one box: a root that holds only the branches which reach into it.
struct BvhPatch {
  BvhNode root;
  const BvhLeaf* suspect = nullptr;  // The leaf that blocked the last ray, which is tried first.
};

BvhPatch PatchOf(const BvhTree& tree, const Box& box);

BvhTree BuildBvhTree(const Mesh& mesh);

}  // namespace enfilade
