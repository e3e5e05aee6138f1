// What a mind, or a player, asks of a body. It holds until it is replaced.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/agent/percept.h"
#include "core/base/fields.h"
#include "core/base/vec.h"

namespace enfilade {

enum class Gait : uint8_t { kWalk, kRun, kSprint };

// Which cones a soldier sees with.
enum class Awareness : uint8_t { kAmbient, kPreoccupied, kCombat };

inline std::string_view NameOf(Awareness awareness) {
  if (awareness == Awareness::kCombat) return "combat";
  return awareness == Awareness::kAmbient ? "ambient" : "preoccupied";
}

// The AI's projectile passes at most this far beside its aim point, with rolled aim; and with
// tracked aim, it is fired only while the view is within this angle. A mind allows for both.
inline constexpr float kWidestProjectileMissMeters = 1.2F;
inline constexpr float kWidestProjectileMissDegrees = 1.5F;

using LinkId = uint32_t;
inline constexpr LinkId kNoLink = UINT32_MAX;

// A body works a door whose surface is this near its chest.
inline constexpr float kDoorReachMeters = 1.6F;
inline constexpr int16_t kNoDoor = -1;

struct Intent {
  Vec2 move{0};  // A direction; a length under 1 is a share of the gait's speed.
  Gait gait = Gait::kRun;
  bool crouch = false;
  bool roll = false;
  bool flinch = false;
  bool use = false;       // A player works the door, or takes the link, that it is at.
  bool jump = false;      // A player takes that link, but uses nothing else.
  LinkId link = kNoLink;  // The link that the AI has come to and asks to take.
  float facing_degrees = 0;
  float pitch_degrees = 0;

  bool aim = false;
  bool fire = false;
  bool reload = false;
  bool aim_low = false;     // Misses go into the ground, as a friend is near the target.
  Vec3 aim_point{0};        // The AI aims at a point. A player fires along the view.
  bool blind_fire = false;  // It holds the weapon out at `muzzle`, and stays in hiding.
  Vec3 muzzle{0};

  Awareness awareness = Awareness::kAmbient;
  Track focus = kNoTrack;  // The one contact that it keeps its eyes on.

  uint8_t weapon_slot = 0;
  float lag_ticks = 0;  // How far behind the present the player's screen was.
  uint32_t sequence = 0;

  bool throw_grenade = false;
  uint8_t grenade_slot = 0;
  Vec3 throw_velocity{0};  // Set by the AI only. A player throws along the view.

  bool strike = false;          // Begins a swing, unless one is under way.
  bool revive = false;          // Set by the AI only. A player revives by holding `use`.
  bool uses_objective = false;  // Set by the AI and by puppets. A player holds `use`.
  int16_t door = kNoDoor;       // The one that the AI tries to open: an index into Rules::blockers.
  int turret = kNoTurret;
  Acting acting;

  ENFILADE_FIELDS(Intent, (25, jump), (21, strike), (22, revive), (23, turret), (24, acting),
                  (1, move), (2, gait), (3, crouch), (4, roll), (5, facing_degrees),
                  (6, pitch_degrees), (7, aim), (8, fire), (9, reload), (10, aim_point),
                  (11, awareness), (12, focus), (13, weapon_slot), (14, lag_ticks), (15, sequence),
                  (16, use), (17, link), (18, flinch), (19, blind_fire), (20, muzzle),
                  (30, aim_low), (32, uses_objective), (31, door), (60, throw_grenade),
                  (61, grenade_slot), (62, throw_velocity));
};

}  // namespace enfilade
