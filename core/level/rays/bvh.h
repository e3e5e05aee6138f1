// Rays against the level. Every triangle blocks from both sides. The arithmetic is + - * / alone,
// so the answers have the same bits on every instruction set.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "core/base/vec.h"
#include "core/level/geometry/mesh.h"

namespace enfilade {

struct BvhPatch;
struct BvhTree;

struct RayHit {
  float share = 0;  // How far along the ray, between 0 and 1.
  Vec3 normal{0};   // A unit vector, on the side that the ray came from.
  bool back_face = false;
};

enum class Faces : uint8_t { kBoth, kBackOnly };

// Surfaces that the ends merely touch do not count, and a ray of no length hits nothing.
class Bvh {
 public:
  explicit Bvh(const Mesh& mesh);

  bool Occluded(const Vec3& from, const Vec3& to) const;

  // The sight test: whether the ray from `eye` to `head` or the one to `chest` is clear.
  bool EitherClear(const Vec3& eye, const Vec3& head, const Vec3& chest) const;
  // A part of the tree that answers sooner, for a run of tests that all lie within `box`.
  BvhPatch Within(const Box& box) const;
  bool EitherClear(const Vec3& eye, const Vec3& head, const Vec3& chest, BvhPatch& patch) const;

  // The first hit.
  std::optional<RayHit> Cast(const Vec3& from, const Vec3& to, Faces faces = Faces::kBoth) const;

 private:
  std::shared_ptr<const BvhTree> tree_;
};

// From now on, rays use only the CPU's baseline instruction set. Their answers are the same.
void UseBaselineInstructions();

}  // namespace enfilade
