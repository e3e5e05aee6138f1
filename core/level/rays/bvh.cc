// Highway includes this file once for each instruction set and picks one when the program runs.
// Every lane does the same arithmetic on all of them, so the choice never changes an answer.

#include "core/level/rays/bvh.h"

#include <bit>

#include "core/base/system/huge_pages.h"
#include "core/level/rays/bvh_tree.h"

// Eight lanes are all that a node has.
#define HWY_DISABLED_TARGETS (HWY_AVX3 | HWY_AVX3_DL | HWY_SSSE3)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/level/rays/bvh.cc"
// clang-format off
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace enfilade::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, kBvhWidth>;
using Floats = hn::Vec<Tag>;
using Mask = hn::Mask<Tag>;

HWY_INLINE Floats All(float value) { return hn::Set(Tag(), value); }
HWY_INLINE Floats At(const BvhLanes& lanes, size_t first) { return hn::Load(Tag(), &lanes[first]); }

HWY_INLINE uint32_t BitsOf(Mask mask) {
  std::array<uint8_t, 8> bits{};
  hn::StoreMaskBits(Tag(), mask, bits.data());
  return bits[0];
}

HWY_INLINE Floats DotAt(const BvhVectors& vectors, size_t first, Floats x, Floats y, Floats z) {
  return hn::Add(hn::Add(hn::Mul(At(vectors[0], first), x), hn::Mul(At(vectors[1], first), y)),
                 hn::Mul(At(vectors[2], first), z));
}

struct Ray {
  HWY_INLINE Ray(const Vec3& from, const Vec3& to) : origin(from), span(to - from) {
    Aim(0);
    Aim(1);
    Aim(2);
  }

  HWY_INLINE void Aim(int axis) {
    // A huge inverse does what an infinite one would, and makes no NaN on a box's very edge.
    inverse[axis] = std::abs(span[axis]) > 1e-20F ? 1 / span[axis] : 1e20F;
    const int backwards = inverse[axis] < 0 ? 3 : 0;
    entry_plane[axis] = axis + backwards;
    exit_plane[axis] = axis + 3 - backwards;
  }

  Vec3 origin;
  Vec3 span;
  Vec3 inverse;
  std::array<int, 3> entry_plane;
  std::array<int, 3> exit_plane;
};

HWY_INLINE Floats ShareAt(const BvhLanes& plane, size_t first, const Ray& ray, int axis) {
  return hn::Mul(hn::Sub(At(plane, first), All(ray.origin[axis])), All(ray.inverse[axis]));
}

// A bit for each child whose box the ray meets before `limit`.
HWY_INLINE uint32_t BoxesHit(const BvhNode& node, const Ray& ray, float limit) {
  uint32_t bits = 0;
  for (size_t first = 0; first < kBvhWidth; first += hn::Lanes(Tag())) {
    const Floats entry =
        hn::Max(hn::Max(ShareAt(node.planes[ray.entry_plane[0]], first, ray, 0),
                        ShareAt(node.planes[ray.entry_plane[1]], first, ray, 1)),
                hn::Max(ShareAt(node.planes[ray.entry_plane[2]], first, ray, 2), All(0)));
    const Floats exit =
        hn::Min(hn::Min(ShareAt(node.planes[ray.exit_plane[0]], first, ray, 0),
                        ShareAt(node.planes[ray.exit_plane[1]], first, ray, 1)),
                hn::Min(ShareAt(node.planes[ray.exit_plane[2]], first, ray, 2), All(limit)));
    bits |= BitsOf(hn::Le(entry, exit)) << first;
  }
  return bits;
}

// A bit for each facet that the ray hits before `limit`. `shares` gets where.
HWY_INLINE uint32_t FacetsHit(const BvhLeaf& leaf, const Vec3& origin, const Vec3& span,
                              float limit, BvhLanes& shares) {
  uint32_t bits = 0;
  for (size_t first = 0; first < kBvhWidth; first += hn::Lanes(Tag())) {
    const Floats to_x = hn::Sub(At(leaf.corner[0], first), All(origin.x));
    const Floats to_y = hn::Sub(At(leaf.corner[1], first), All(origin.y));
    const Floats to_z = hn::Sub(At(leaf.corner[2], first), All(origin.z));
    // A ray along the plane gets an infinite share or NaN, and fails the comparisons either way.
    const Floats share = hn::Div(DotAt(leaf.normal, first, to_x, to_y, to_z),
                                 DotAt(leaf.normal, first, All(span.x), All(span.y), All(span.z)));
    const Floats x = hn::Sub(hn::Mul(share, All(span.x)), to_x);
    const Floats y = hn::Sub(hn::Mul(share, All(span.y)), to_y);
    const Floats z = hn::Sub(hn::Mul(share, All(span.z)), to_z);
    const Floats u = hn::Add(DotAt(leaf.u_axis, first, x, y, z), At(leaf.u_offset, first));
    const Floats v = hn::Add(DotAt(leaf.v_axis, first, x, y, z), At(leaf.v_offset, first));
    const Floats least = hn::Min(u, v);
    const Floats most = hn::Add(hn::Max(u, v), hn::Mul(At(leaf.slant, first), least));
    const Mask inside = hn::And(hn::Ge(least, All(0)), hn::Le(most, All(1)));
    const Mask between = hn::And(hn::Gt(share, All(0)), hn::Lt(share, All(limit)));
    hn::StoreU(share, Tag(), &shares[first]);
    bits |= BitsOf(hn::And(inside, between)) << first;
  }
  return bits;
}

HWY_INLINE bool Blocks(const BvhLeaf& leaf, const Vec3& origin, const Vec3& span) {
  BvhLanes shares;
  return FacetsHit(leaf, origin, span, 1, shares) != 0;
}

// Hands out the leaves whose boxes a ray meets.
class LeafWalk {
 public:
  HWY_INLINE LeafWalk(const BvhTree& tree, const BvhNode& root, const Ray& ray) : tree_(tree) {
    for (uint32_t hits = BoxesHit(root, ray, 1); hits != 0; hits &= hits - 1)
      pending_[count_++] = root.children[std::countr_zero(hits)];
  }

  HWY_INLINE const BvhLeaf* Next(const Ray& ray, float limit) {
    while (count_ > 0) {
      uint32_t child = pending_[--count_];
      while ((child & kBvhLeafBit) == 0) {
        const BvhNode& node = tree_.nodes[child];
        uint32_t hits = BoxesHit(node, ray, limit);
        if (hits == 0) break;
        child = node.children[std::countr_zero(hits)];
        while ((hits &= hits - 1) != 0) pending_[count_++] = node.children[std::countr_zero(hits)];
      }
      if ((child & kBvhLeafBit) != 0) return &tree_.leaves[child - kBvhLeafBit];
    }
    return nullptr;
  }

 private:
  const BvhTree& tree_;
  size_t count_ = 0;
  std::array<uint32_t, kBvhMaxDepth * kBvhWidth> pending_;
};

// Some leaf that blocks the ray, or null.
const BvhLeaf* FindBlocker(const BvhTree& tree, const BvhNode& root, const Vec3& from,
                           const Vec3& to) {
  const Ray ray(from, to);
  LeafWalk walk(tree, root, ray);
  while (const BvhLeaf* leaf = walk.Next(ray, 1)) {
    if (Blocks(*leaf, ray.origin, ray.span)) return leaf;
  }
  return nullptr;
}

bool FindEitherClear(const BvhTree& tree, const BvhNode& root, const Vec3& eye, const Vec3& head,
                     const Vec3& chest, const BvhLeaf*& suspect) {
  const bool guilty = suspect != nullptr && Blocks(*suspect, eye, head - eye);
  const BvhLeaf* blocker = guilty ? suspect : FindBlocker(tree, root, eye, head);
  if (blocker == nullptr) return true;
  suspect = blocker;
  // What hides the head nearly always hides the chest.
  return !Blocks(*blocker, eye, chest - eye) && FindBlocker(tree, root, eye, chest) == nullptr;
}

std::optional<RayHit> FindFirstHit(const BvhTree& tree, const Vec3& from, const Vec3& to,
                                   Faces faces) {
  const Ray ray(from, to);
  RayHit best{.share = 1};
  LeafWalk walk(tree, tree.nodes[0], ray);
  while (const BvhLeaf* leaf = walk.Next(ray, best.share)) {
    BvhLanes shares;
    uint32_t hits = FacetsHit(*leaf, ray.origin, ray.span, best.share, shares);
    for (; hits != 0; hits &= hits - 1) {
      const int lane = std::countr_zero(hits);
      const Vec3 normal(leaf->normal[0][lane], leaf->normal[1][lane], leaf->normal[2][lane]);
      const bool back_face = Dot(normal, ray.span) > 0;
      if (shares[lane] < best.share && (back_face || faces == Faces::kBoth)) {
        best = {shares[lane], back_face ? -normal : normal, back_face};
      }
    }
  }
  return best.share < 1 ? std::optional(best) : std::nullopt;
}

}  // namespace
}  // namespace enfilade::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace enfilade {

HWY_EXPORT(FindBlocker);
HWY_EXPORT(FindEitherClear);
HWY_EXPORT(FindFirstHit);

void UseBaselineInstructions() { hwy::DisableTargets(~HWY_STATIC_TARGET); }

Bvh::Bvh(const Mesh& mesh) : tree_(std::make_shared<BvhTree>(BuildBvhTree(mesh))) {
  PreferHugePages(tree_->nodes, tree_->leaves);
}

bool Bvh::Occluded(const Vec3& from, const Vec3& to) const {
  return HWY_DYNAMIC_DISPATCH(FindBlocker)(*tree_, tree_->nodes[0], from, to) != nullptr;
}

bool Bvh::EitherClear(const Vec3& eye, const Vec3& head, const Vec3& chest) const {
  const BvhLeaf* suspect = nullptr;
  return HWY_DYNAMIC_DISPATCH(FindEitherClear)(*tree_, tree_->nodes[0], eye, head, chest, suspect);
}

BvhPatch Bvh::Within(const Box& box) const { return PatchOf(*tree_, box); }

bool Bvh::EitherClear(const Vec3& eye, const Vec3& head, const Vec3& chest, BvhPatch& patch) const {
  return HWY_DYNAMIC_DISPATCH(FindEitherClear)(*tree_, patch.root, eye, head, chest, patch.suspect);
}

std::optional<RayHit> Bvh::Cast(const Vec3& from, const Vec3& to, Faces faces) const {
  return HWY_DYNAMIC_DISPATCH(FindFirstHit)(*tree_, from, to, faces);
}

}  // namespace enfilade
#endif  // HWY_ONCE
