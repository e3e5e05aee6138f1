// What a soldier carries on doing between two thoughts. Every tick reads this, and few read Mind.
#pragma once

#include <cstdint>

#include "core/mind/beliefs/beliefs.h"

namespace enfilade {

struct FireControl {
  Tick crowded_since = kNever;  // Since when a miss could have struck a friend.
  // It holds its fire for a friend or a neutral, for glass, or because a projectile is unsafe.
  bool lane_blocked = false;
  uint8_t wasted_shots = 0;      // In a row, into glass.
  uint8_t rounds_seen = 0;       // The low byte of its magazine's count, by which it tells a shot.
  Tick checked_tick = kLongAgo;  // When it last looked along the lane.
  Tick firing_since = kNever;
  Tick aimed_tick = kLongAgo;
  ENFILADE_FIELDS(FireControl, (1, lane_blocked), (2, firing_since), (3, aimed_tick),
                  (4, crowded_since), (5, checked_tick), (6, wasted_shots), (7, rounds_seen));
};

enum class Footwork : uint8_t {
  kStraightOn,  // It keeps the intent's direction, or stands still.
  kSidestep,    // To `step_to`.
  kJourney,     // The navigator steers.
};

enum class Watching : uint8_t {
  kWayAhead,  // Wherever it is going.
  kBearing,   // The intent's facing, which moves on by `turn_degrees` a tick.
  kPoint,     // `look_point`.
  kAimPoint,
  kTarget,
};

enum class Gunwork : uint8_t { kNone, kAimAtTarget, kEngageTarget, kFireAtPoint };

// The actions of the last thought that have to be worked out again whenever it acts. The rest, such
// as crouching, just stay in the Intent.
struct OngoingActions {
  Footwork footwork = Footwork::kStraightOn;
  Watching watching = Watching::kWayAhead;
  Gunwork gunwork = Gunwork::kNone;
  bool zoned = false;   // A zone limits its journey.
  float pace = 1;       // The share of its speed that it uses.
  Tick steer_tick = 0;  // Until then, a journey needs no change of direction.
  Vec3 step_to{0};
  Vec3 look_point{0};
  float turn_degrees = 0;
  Tick blind_fire_ticks = 0;  // How long a lost target still draws fire.

  ENFILADE_FIELDS(OngoingActions, (1, footwork), (2, watching), (3, gunwork), (4, zoned), (5, pace),
                  (6, step_to), (7, look_point), (8, turn_degrees), (9, blind_fire_ticks),
                  (10, steer_tick));
};

struct Activity {
  Tick next_thought = 0;
  Tick next_action = 0;  // Until then the intent holds, unless it sees, fires or is held up.
  Tick thought_tick = kLongAgo;
  // As of the last thought. A change in either of the first two calls for another.
  bool pinned = false;
  bool reloading = false;
  int behavior = 0;

  OngoingActions ongoing;
  Contact target;  // Sight keeps this copy fresh, and Beliefs catch up at the next thought.
  FireControl fire_control;

  // It thinks in this tick, or in the next if it has had its turn.
  void Wake() { next_thought = 0; }

  ENFILADE_FIELDS(Activity, (1, next_thought), (2, thought_tick), (3, pinned), (4, reloading),
                  (5, behavior), (6, ongoing), (7, target), (8, fire_control), (9, next_action));
};

}  // namespace enfilade
