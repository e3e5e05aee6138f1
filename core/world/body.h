// The truth about one character's body.
#pragma once

#include <cstdint>

#include "core/agent/pose.h"
#include "core/base/fields.h"
#include "core/base/ids.h"
#include "core/base/ticks.h"
#include "core/defs/rules/rules.h"
#include "core/level/tactical/cover_map.h"
#include "core/world/sound.h"

namespace enfilade {

// A stunned body is dead, and lies in view for a while. A downed one can still be revived.
enum class Life : uint8_t { kAbsent, kAlive, kStunned, kDowned };

// Who goes first where two bodies cannot both pass: the one that has been on its way for longer.
struct RightOfWay {
  Tick since = kNever;
  Slot slot = kNoSlot;
  auto operator<=>(const RightOfWay&) const = default;
  ENFILADE_FIELDS(RightOfWay, (1, since), (2, slot));
};

// A body that is held up asks those in its way to yield. They take on its right of way, so that
// the request passes down a queue and a doorway clears.
struct Shove {
  Vec2 direction{0};
  RightOfWay right;
  Tick until = kLongAgo;
  ENFILADE_FIELDS(Shove, (1, direction), (2, right), (3, until));
};

struct Wound {
  Tick tick = kLongAgo;
  BodyId shooter;  // It may be nobody.
  bool by_blast = false;
  BodyZone zone = BodyZone::kNone;

  ENFILADE_FIELDS(Wound, (1, tick), (2, shooter), (3, by_blast), (4, zone));
};

// The suppression from enemy bullets that hit or passed near, and the latest such shot.
struct UnderFire {
  float suppression = 0;
  bool pinned = false;
  Sound last_shot{.tick = kLongAgo};

  ENFILADE_FIELDS(UnderFire, (1, suppression), (2, pinned), (3, last_shot));
};

struct Shelter {
  CoverId cover = kNoCover;  // The last that it hid at.
  CoverUse use = CoverUse::kNone;
  float shown_seconds = 0;  // The clock of the accuracy ramp.
  // These two are kept only for a player.
  float hidden_seconds = 0;  // Of its present duck.
  float worn_seconds = 0;    // What the clock keeps, however long it ducks at this cover.
  ENFILADE_FIELDS(Shelter, (1, cover), (2, use), (3, shown_seconds), (4, hidden_seconds),
                  (5, worn_seconds));
};

// A body on a link is off the navmesh, and keeps the polygon that it left.
struct Traversal {
  uint32_t passage = 0;
  Action action = Action::kIdle;
  Vec3 start{0};
  Vec3 bend{0};
  NavPoint landing;
  Tick ticks = 0;
  Tick ticks_left = 0;
  bool queued = false;  // It asked for a link that someone else is on.

  bool active() const { return ticks_left > 0; }
  ENFILADE_FIELDS(Traversal, (1, passage), (2, action), (3, start), (4, bend), (5, landing),
                  (6, ticks), (7, ticks_left), (8, queued));
};

// Close combat, as attacker and as victim.
struct Brawl {
  Tick blow_tick = kLongAgo;  // When its latest swing lands.
  Tick struck_tick = kLongAgo;

  ENFILADE_FIELDS(Brawl, (1, blow_tick), (2, struck_tick));
};

struct Body {
  Life life = Life::kAbsent;
  FactionId faction = 0;
  bool is_player = false;
  bool stands_in = false;  // An AI that plays a player's part.
  bool is_puppet = false;  // A player whom another game moves.
  ArchetypeId archetype = 0;
  uint32_t generation = 0;
  int difficulty = 0;  // An index into Rules::difficulties.

  NavPoint at;
  Vec3 velocity{0};
  float facing_degrees = 0;
  float pitch_degrees = 0;
  Vec2 heading{0, 1};  // The facing as a direction.
  float height_meters = 0;
  float radius_meters = 0;
  Stance stance = Stance::kStanding;
  Motion motion = Motion::kStill;
  Action action = Action::kIdle;
  bool in_melee = false;
  Shelter shelter;

  // Other soldiers' senses read only the fields above this line.
  Tick action_tick = 0;
  Tick life_tick = 0;  // When it spawned, was downed or revived, or died.
  Tick moving_since = kNever;
  Shove asking;    // Its request that others yield.
  Shove yielding;  // The request that it is yielding to.
  Vec2 roll_direction{0};
  int roll_timer = 0;  // Counts down from twice the roll's length. It rolls in the first half.

  int health = 0;
  float regen_remainder = 0;
  Wound last_wound;
  UnderFire under_fire;
  Traversal traversal;
  Brawl brawl;
  Acting acting;
  int turret = kNoTurret;
  Tick revived_ticks = 0;  // How long a friend has been helping it up.
  // Up to this tick a puppet's host keeps its health, and hits are only reported.
  Tick host_health_tick = kLongAgo;

  bool alive() const { return life == Life::kAlive; }
  // Alive, or downed and so not yet dead.
  bool in_play() const { return life == Life::kAlive || life == Life::kDowned; }
  bool HostKeepsHealth(Tick now) const { return now <= host_health_tick; }
  bool counts_as_player() const { return is_player || stands_in; }
  const Vec3& position() const { return at.position; }
  Vec3 eye() const { return Raised(at.position, height_meters * kEyeShare); }

  ENFILADE_FIELDS(Body, (1, life), (2, faction), (3, is_player), (4, archetype), (5, generation),
                  (6, at), (7, velocity), (8, facing_degrees), (9, pitch_degrees), (10, heading),
                  (11, height_meters), (12, radius_meters), (13, stance), (14, motion),
                  (15, action), (16, action_tick), (17, life_tick), (18, moving_since),
                  (19, asking), (20, yielding), (21, roll_direction), (22, roll_timer),
                  (23, health), (24, regen_remainder), (25, last_wound), (26, shelter),
                  (27, traversal), (28, under_fire), (29, stands_in), (30, in_melee), (31, brawl),
                  (32, acting), (33, turret), (38, difficulty), (35, revived_ticks),
                  (36, is_puppet), (37, host_health_tick));
};

}  // namespace enfilade
