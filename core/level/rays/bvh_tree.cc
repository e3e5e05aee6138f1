#include "core/level/rays/bvh_tree.h"

#include <algorithm>
#include <optional>
#include <span>

#include <absl/container/inlined_vector.h>
#include <glm/vec4.hpp>

namespace enfilade {
namespace {

// Facets overlap by this much, which is more than rounding can lose, so no ray slips through a
// seam, even where a corner of one face lies in the middle of another's edge.
constexpr float kSeamMeters = 0.0005F;
constexpr int kSplitBins = 16;
// Below this depth groups are cut in half, so that no input can make the tree too deep.
constexpr int kDeepestCostedSplit = kBvhMaxDepth - 24;

struct Facet {
  Box bounds;
  uint32_t triangle;
  uint8_t corner;  // The one opposite a parallelogram's diagonal.
  bool parallelogram;
};

void Enclose(Box& box, const Box& other) {
  box.min = glm::min(box.min, other.min);
  box.max = glm::max(box.max, other.max);
}

float HalfSurface(const Box& box) {
  const Vec3 size = box.size();
  return size.x * size.y + size.y * size.z + size.z * size.x;
}

// The corner of `first` from which the two triangles span one parallelogram, if they do.
std::optional<uint8_t> ParallelogramCorner(const Triangle& first, const Triangle& second) {
  for (uint8_t i = 0; i < 3; ++i) {
    const Vec3 b = first[(i + 1) % 3];
    const Vec3 c = first[(i + 2) % 3];
    for (int j = 0; j < 3; ++j) {
      if (second[(j + 1) % 3] != c || second[(j + 2) % 3] != b) continue;
      if (Distance(b - first[i], second[j] - c) < kSeamMeters / 8) return i;
    }
  }
  return std::nullopt;
}

// Exporters write a quad as two triangles in a row, and most of a level is quads.
std::vector<Facet> FacetsOf(const Mesh& mesh) {
  std::vector<Facet> facets;
  for (uint32_t i = 0; i < mesh.triangles.size(); ++i) {
    const Triangle triangle = TriangleAt(mesh, i);
    if (!(LengthSquared(AreaNormal(triangle)) > 1e-20F)) continue;
    Facet facet{BoundsOf(triangle), i, 0, false};
    if (i + 1 < mesh.triangles.size()) {
      if (const auto corner = ParallelogramCorner(triangle, TriangleAt(mesh, i + 1))) {
        facet.corner = *corner;
        facet.parallelogram = true;
        Enclose(facet.bounds, BoundsOf(TriangleAt(mesh, ++i)));
      }
    }
    facet.bounds.min -= 2 * kSeamMeters;
    facet.bounds.max += 2 * kSeamMeters;
    facets.push_back(facet);
  }
  return facets;
}

void SetLane(BvhVectors& vectors, int lane, glm::dvec3 value) {
  for (int axis = 0; axis < 3; ++axis) vectors[axis][lane] = static_cast<float>(value[axis]);
}

void PutFacet(const Mesh& mesh, const Facet& facet, int lane, BvhLeaf& leaf) {
  const Triangle triangle = TriangleAt(mesh, facet.triangle);
  const glm::dvec3 corner = triangle[facet.corner];
  const glm::dvec3 u_edge = glm::dvec3(triangle[(facet.corner + 1) % 3]) - corner;
  const glm::dvec3 v_edge = glm::dvec3(triangle[(facet.corner + 2) % 3]) - corner;
  const glm::dvec3 normal = glm::cross(u_edge, v_edge);
  const double normal_squared = glm::dot(normal, normal);
  if (normal_squared == 0) return;
  const glm::dvec3 u_axis = glm::cross(v_edge, normal) / normal_squared;
  const glm::dvec3 v_axis = glm::cross(normal, u_edge) / normal_squared;

  // Moving a sliver's edges out would move its tip much further, hence the cap.
  const auto seam = [](glm::dvec3 axis) { return std::min(kSeamMeters * glm::length(axis), 0.01); };
  const double u_seam = seam(u_axis);
  const double v_seam = seam(v_axis);
  const double triangle_span = 1 + u_seam + v_seam + seam(u_axis + v_axis);
  const double u_span = facet.parallelogram ? 1 + 2 * u_seam : triangle_span;
  const double v_span = facet.parallelogram ? 1 + 2 * v_seam : triangle_span;

  SetLane(leaf.corner, lane, corner);
  SetLane(leaf.normal, lane, normal / std::sqrt(normal_squared));
  SetLane(leaf.u_axis, lane, u_axis / u_span);
  SetLane(leaf.v_axis, lane, v_axis / v_span);
  leaf.u_offset[lane] = static_cast<float>(u_seam / u_span);
  leaf.v_offset[lane] = static_cast<float>(v_seam / v_span);
  leaf.slant[lane] = facet.parallelogram ? 0 : 1;
}

struct FacetGroup {
  std::span<Facet> facets;
  Box bounds;
  int depth = 0;

  bool fits_a_leaf() const { return facets.size() <= kBvhWidth; }
};

FacetGroup GroupOf(std::span<Facet> facets, int depth) {
  FacetGroup group{facets, {}, depth};
  for (const Facet& facet : facets) Enclose(group.bounds, facet.bounds);
  return group;
}

// Facets are sorted by place on three axes and by size on a fourth, which parts the ground from
// the small things that stand on it.
glm::vec4 SplitKeys(const Facet& facet) {
  return {facet.bounds.center(), HalfSurface(facet.bounds)};
}

struct SplitBin {
  Box bounds;
  size_t count = 0;

  void Add(const Box& box, size_t facets) {
    Enclose(bounds, box);
    count += facets;
  }
  // The surface area heuristic. A leaf costs the same however few of its lanes are used.
  float Cost() const {
    const size_t leaves = (count + kBvhWidth - 1) / kBvhWidth;
    return count == 0 ? kInfinity : HalfSurface(bounds) * static_cast<float>(leaves);
  }
};

// Reorders the facets into two runs and returns the length of the first.
size_t SplitByCost(std::span<Facet> facets) {
  glm::vec4 least(kInfinity);
  glm::vec4 most(-kInfinity);
  for (const Facet& facet : facets) {
    least = glm::min(least, SplitKeys(facet));
    most = glm::max(most, SplitKeys(facet));
  }
  const glm::vec4 scale = (kSplitBins - 0.01F) / glm::max(most - least, 1e-6F);
  const auto bins_of = [&](const Facet& facet) {
    return glm::ivec4((SplitKeys(facet) - least) * scale);
  };
  std::array<std::array<SplitBin, kSplitBins>, 4> bins;
  for (const Facet& facet : facets) {
    const glm::ivec4 bin = bins_of(facet);
    for (int axis = 0; axis < 4; ++axis) bins[axis][bin[axis]].Add(facet.bounds, 1);
  }

  float best_cost = kInfinity;
  int best_axis = 0;
  int best_bin = 0;
  for (int axis = 0; axis < 4; ++axis) {
    std::array<SplitBin, kSplitBins> above = bins[axis];
    for (int i = kSplitBins - 2; i > 0; --i) above[i].Add(above[i + 1].bounds, above[i + 1].count);
    SplitBin below;
    for (int i = 1; i < kSplitBins; ++i) {
      below.Add(bins[axis][i - 1].bounds, bins[axis][i - 1].count);
      if (const float cost = below.Cost() + above[i].Cost(); cost < best_cost) {
        best_cost = cost;
        best_axis = axis;
        best_bin = i;
      }
    }
  }
  if (best_cost == kInfinity) return facets.size() / 2;
  // Stable, because the order that std::partition leaves differs between libraries.
  const auto is_below = [&](const Facet& facet) { return bins_of(facet)[best_axis] < best_bin; };
  return std::stable_partition(facets.begin(), facets.end(), is_below) - facets.begin();
}

using FacetGroups = absl::InlinedVector<FacetGroup, kBvhWidth>;

// Splits the largest part again and again until a node is full.
FacetGroups ChildrenOf(const FacetGroup& whole) {
  FacetGroups groups{whole};
  const auto urgency = [](const FacetGroup& group) {
    return group.fits_a_leaf() ? -1 : HalfSurface(group.bounds);
  };
  while (groups.size() < kBvhWidth) {
    FacetGroup& largest = *std::ranges::max_element(groups, {}, urgency);
    if (largest.fits_a_leaf()) break;
    const std::span<Facet> facets = largest.facets;
    const int depth = largest.depth + 1;
    const size_t split = depth < kDeepestCostedSplit ? SplitByCost(facets) : facets.size() / 2;
    largest = GroupOf(facets.first(split), depth);
    groups.push_back(GroupOf(facets.subspan(split), depth));
  }
  return groups;
}

uint32_t AddBvhLeaf(const Mesh& mesh, const FacetGroup& group, BvhTree& tree) {
  BvhLeaf& leaf = tree.leaves.emplace_back();
  for (int lane = 0; lane < group.facets.size(); ++lane) {
    PutFacet(mesh, group.facets[lane], lane, leaf);
  }
  return (tree.leaves.size() - 1) | kBvhLeafBit;
}

uint32_t AddBvhNode(const Mesh& mesh, const FacetGroup& group, BvhTree& tree) {
  const uint32_t index = tree.nodes.size();
  tree.nodes.emplace_back();
  FacetGroups children = ChildrenOf(group);
  // A ray that only asks whether it is blocked tries the first lane first. Nodes hold most of
  // what blocks, and flat leaves such as the ground hold least.
  std::ranges::stable_sort(children, std::greater<>(), [](const FacetGroup& child) {
    const Vec3 size = child.bounds.size();
    return size.x * size.y * size.z;
  });
  BvhNode node{};
  node.children.fill(kBvhLeafBit);
  for (int lane = 0; lane < kBvhWidth; ++lane) {
    const Box bounds = lane < children.size() ? children[lane].bounds : Box();
    for (int axis = 0; axis < 3; ++axis) {
      node.planes[axis][lane] = bounds.min[axis];
      node.planes[axis + 3][lane] = bounds.max[axis];
    }
    if (lane >= children.size()) continue;
    node.children[lane] = children[lane].fits_a_leaf() ? AddBvhLeaf(mesh, children[lane], tree)
                                                       : AddBvhNode(mesh, children[lane], tree);
  }
  tree.nodes[index] = node;
  return index;
}

}  // namespace

BvhTree BuildBvhTree(const Mesh& mesh) {
  std::vector<Facet> facets = FacetsOf(mesh);
  BvhTree tree;
  AddBvhNode(mesh, GroupOf(facets, 0), tree);
  return tree;
}

}  // namespace enfilade
