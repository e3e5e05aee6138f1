// The truth: the part of State that no mind may read.
#pragma once

#include <cstdint>
#include <vector>

#include "core/base/fields.h"
#include "core/base/random.h"
#include "core/defs/rules/rules.h"
#include "core/level/level.h"
#include "core/world/body.h"
#include "core/world/gun.h"
#include "core/world/pose_history.h"
#include "core/world/projectile.h"
#include "core/world/sound.h"

namespace enfilade {

class BodyIndex;

inline constexpr int kNoBlocker = -1;

struct BlockerState {
  bool enabled = true;
  uint32_t place = 0;
  int health = 0;  // Of a prop.
  ENFILADE_FIELDS(BlockerState, (1, enabled), (2, place), (3, health));
};

// A bullet that a puppet's host has asked for in this tick.
struct PuppetShot {
  Slot slot = kNoSlot;
  WeaponId weapon = 0;
  Vec3 feet{0};  // Where the puppet stood at the time.
  Vec3 through{0};
  ENFILADE_FIELDS(PuppetShot, (1, slot), (2, weapon), (3, feet), (4, through));
};

struct World {
  std::vector<Body> bodies;  // By slot, like `guns`.
  std::vector<Gun> guns;
  PoseHistory history;
  NavOverlay overlay;  // It follows from `blockers`.
  std::vector<BlockerState> blockers;
  std::vector<Sound> sounds;            // Oldest first.
  std::vector<Projectile> projectiles;  // In the order launched.
  std::vector<Smoke> smoke;
  std::vector<PuppetShot> puppet_shots;  // By slot, and then in the order asked.
  ENFILADE_FIELDS(World, (1, bodies), (2, guns), (3, history), (4, overlay), (5, blockers),
                  (6, sounds), (7, projectiles), (8, smoke), (9, puppet_shots));
};

// How the AI fires what it holds now. Null if it is unarmed.
inline const WeaponSkillRules* WeaponSkillOf(const Rules& rules, const Body& body) {
  if (body.turret != kNoTurret)
    return &rules.weapon_skills[rules.mission.turrets[body.turret].weapon_skill];
  if (body.given_skill >= 0) return &rules.weapon_skills[body.given_skill];
  const std::optional<WeaponSkillRules>& own = rules.archetypes[body.archetype].weapon_skill;
  return own ? &*own : nullptr;
}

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

// Whether neither the level nor a blocker is in the way.
inline bool IsInSight(const WorldContext& context, Vec3 eye, Vec3 point) {
  return !context.level.bvh().Occluded(eye, point) && !context.world.overlay.Hides(eye, point);
}

}  // namespace enfilade
