// Lines from a player's eye. What stops a soldier's sight stops these too: the level, blockers, and
// enough smoke.
#pragma once

#include "core/level/level.h"
#include "core/level/rays/bvh_tree.h"
#include "core/world/haze.h"
#include "core/world/world.h"

namespace enfilade {

class SightLines {
 public:
  SightLines(const Level& level, const World& world, const Haze& haze, const VisionRules& vision);

  bool EitherClear(Vec3 eye, Vec3 one, Vec3 other);

  // Whether any of its middle, its nearest point and its corners can be seen.
  bool ReachBox(Vec3 eye, const UprightBox& box) const;

  // The piece of the level that stopped the last line, and is tried first on the next. It changes
  // no answer, and a good guess saves walking the tree.
  const BvhLeaf*& suspect() { return patch_.suspect; }

 private:
  bool IsClear(Vec3 eye, Vec3 point) const;

  const Bvh& bvh_;
  const World& world_;
  const Haze& haze_;
  const VisionRules& vision_;
  BvhPatch patch_;
};

}  // namespace enfilade
