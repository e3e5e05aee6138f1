// Everything that a mind ever learns about its enemies. Errors are added before this boundary.
#pragma once

#include <cstdint>

#include "core/agent/pose.h"
#include "core/base/fields.h"
#include "core/base/fixed_vector.h"
#include "core/base/ids.h"
#include "core/base/vec.h"

namespace enfilade {

// The number that a faction gives an enemy on first identifying it. It says nothing of the body.
using Track = uint32_t;
inline constexpr Track kNoTrack = 0;

// How an identified enemy looked.
struct Appearance {
  FactionId faction = 0;
  bool is_player = false;
  bool preferred = false;  // A designer marked it as this soldier's target.
  Stance stance = Stance::kStanding;
  Motion motion = Motion::kStill;
  CoverUse cover = CoverUse::kNone;
  bool carries_zone = false;  // This soldier's zone follows it.
  bool aiming = false;
  bool firing_blind = false;
  bool in_melee = false;
  Vec2 heading{0, 1};
  Vec2 velocity{0};
  ENFILADE_FIELDS(Appearance, (1, faction), (2, is_player), (3, preferred), (4, stance),
                  (5, motion), (6, heading), (7, velocity), (8, cover), (9, carries_zone),
                  (10, aiming), (11, firing_blind), (12, in_melee));
};

inline constexpr int kMaxContacts = 12;

inline constexpr int kMostNeutralsInView = 4;
using NeutralsInView = FixedVector<Vec3, kMostNeutralsInView>;

enum class PerceptKind : uint8_t {
  kSeen,       // An identified enemy is in sight.
  kLostSight,  // An identified enemy has gone out of sight.
  kSeenDead,   // An identified enemy is seen lying dead.
  kGlimpsed,   // Something is there, not yet identified.
  kHurt,       // An enemy wounded the soldier. This tells nothing of where the enemy is.
  kShotAt,  // A bullet hit or passed near. It has a track if the shooter is in sight, or else the
            // position at which the shot sounded.
  kShotAtUnheard,     // A bullet hit or passed near, and its shooter was neither seen nor heard.
  kHeardFire,         // A shot sounded from about there.
  kHeardBlast,        // An explosion sounded from about there.
  kHeardSteps,        // Someone is running, or has worked a door, about there.
  kFoundDoorChanged,  // A door there is not as its faction left it.
  kFoundBody,         // A friend lies dead there.
};

struct Percept {
  PerceptKind kind = PerceptKind::kSeen;
  Track track = kNoTrack;
  Vec3 position{0};
  float aim_height_meters = 0;  // Above `position`: a part of the body that can be seen.
  float uncertainty_meters = 0;
  Appearance appearance;
};

}  // namespace enfilade
