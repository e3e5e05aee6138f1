// The truth: the part of State that no mind may read.
#pragma once

#include <cstdint>
#include <vector>

#include "core/agent/item.h"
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
  int health = 0;  // Of one that can break.
  bool locked = false;
  Tick used_tick = kLongAgo;  // When a player last had `use` held at this door.
  ENFILADE_FIELDS(BlockerState, (1, enabled), (2, place), (3, health), (4, locked), (5, used_tick));
};

// A bullet that a puppet's host has asked for in this tick.
struct PuppetShot {
  Slot slot = kNoSlot;
  WeaponId weapon = 0;
  Vec3 feet{0};  // Where the puppet stood at the time.
  Vec3 through{0};
  bool harmless = false;
  ENFILADE_FIELDS(PuppetShot, (1, slot), (2, weapon), (3, feet), (4, through), (5, harmless));
};

// A hit that a script or a host game has reported in this tick.
struct ReportedHit {
  Slot shooter = kNoSlot;
  BodyId victim;
  int amount = 0;
  BodyZone zone = BodyZone::kNone;
  ENFILADE_FIELDS(ReportedHit, (1, shooter), (2, victim), (3, amount), (4, zone));
};

// A pickup, which may have been taken, or a dropped weapon.
struct PlacedItem {
  Item item;
  Tick there_tick = 0;      // From when it can be taken.
  Tick gone_tick = kNever;  // When a dropped weapon vanishes.
  int rounds = 0;           // All that a dropped weapon has.

  bool IsThere(Tick now) const { return now >= there_tick; }
  ENFILADE_FIELDS(PlacedItem, (1, item), (2, there_tick), (3, gone_tick), (4, rounds));
};

// The spring that moves a tracked aimer's view. Each pair is a facing and a pitch, in degrees.
struct TrackedView {
  Vec2 wanted{0};
  Vec2 lag{0};    // The spring's goal, less `wanted`.
  Vec2 drift{0};  // How fast it thinks that `wanted` is moving.
  Vec2 spin{0};   // How fast the view is moving.
  Vec3 aim_point{0};
  Tick acquired_tick = kNever;  // When it took up its present target. kNever if it has none.
  ENFILADE_FIELDS(TrackedView, (1, wanted), (2, lag), (3, drift), (4, spin), (5, aim_point),
                  (6, acquired_tick));
};

// Where someone fell, until a friend has found the place.
struct Remains {
  BodyId body;
  FactionId faction = 0;
  Vec3 position{0};
  Tick fell_tick = 0;
  Tick gone_tick = 0;
  ENFILADE_FIELDS(Remains, (1, body), (2, faction), (3, position), (4, fell_tick), (5, gone_tick));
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
  std::vector<ReportedHit> reported_hits;
  // The pickups in the order of their rules, and then dropped weapons.
  std::vector<PlacedItem> items;
  std::vector<TrackedView> views;  // By slot. Empty if no weapon skill has tracked aim.
  std::vector<Remains> remains;    // Oldest first.
  // By turret: how many rounds its magazine lacks.
  std::vector<int> turret_rounds_spent;
  ENFILADE_FIELDS(World, (1, bodies), (2, guns), (3, history), (4, overlay), (5, blockers),
                  (6, sounds), (7, projectiles), (8, smoke), (9, puppet_shots), (10, reported_hits),
                  (11, items), (12, views), (13, remains), (14, turret_rounds_spent));
};

// As ascending indices of Rules::blockers.
inline std::vector<uint32_t> LockedDoors(const World& world) {
  std::vector<uint32_t> locked;
  for (uint32_t index = 0; index < world.blockers.size(); ++index) {
    if (world.blockers[index].locked) locked.push_back(index);
  }
  return locked;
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
  const DifficultyRules& DifficultyOf(const Body& body) const {
    return rules.difficulties[body.difficulty];
  }
  Random Dice(Slot slot, Purpose purpose) const { return {seed, slot, now, purpose}; }
};

// `kind` is an index into Rules::projectiles.
inline Projectile Launch(const WorldContext& context, Slot slot, int kind, Flight flight) {
  const Body& body = context.world.bodies[slot];
  const Witness owner{
      {slot, body.generation},
      {ProjectileSource::kLaunched, kind, context.now, flight.position, flight.velocity}};
  return {.kind = kind,
          .owner = slot,
          .burst_tick = context.now + context.rules.projectiles[kind].fuse_ticks - 1,
          .flight = flight,
          .witnesses = {owner},
          .known_to = Only(body.faction)};
}

// Whether neither the level nor a blocker is in the way.
inline bool IsInSight(const WorldContext& context, Vec3 eye, Vec3 point) {
  return !context.level.bvh().Occluded(eye, point) && !context.world.overlay.Hides(eye, point);
}

}  // namespace enfilade
