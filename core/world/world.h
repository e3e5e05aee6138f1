// The truth: the part of State that no mind may read.
#pragma once

#include <cstdint>
#include <vector>

#include "core/base/fields.h"
#include "core/base/random.h"
#include "core/defs/rules.h"
#include "core/level/level.h"
#include "core/world/body.h"
#include "core/world/gun.h"
#include "core/world/pose_history.h"

namespace enfilade {

class BodyIndex;

struct World {
  std::vector<Body> bodies;  // By slot, like `guns`.
  std::vector<Gun> guns;
  PoseHistory history;
  NavOverlay overlay;
  ENFILADE_FIELDS(World, (1, bodies), (2, guns), (3, history), (4, overlay));
};

// What the world's phases read.
struct WorldContext {
  const Rules& rules;
  const Level& level;
  const CoverMap& covers;
  const World& world;
  const BodyIndex& index;
  uint32_t seed;
  Tick now;

  const ArchetypeRules& ArchetypeOf(const Body& body) const {
    return rules.archetypes[body.archetype];
  }
  Random Dice(Slot slot, Purpose purpose) const { return {seed, slot, now, purpose}; }
};

}  // namespace enfilade
