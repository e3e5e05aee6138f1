// What anyone who looks at a body can tell about it.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/base/fields.h"

namespace enfilade {

enum class Stance : uint8_t { kStanding, kCrouching };

enum class Motion : uint8_t { kStill, kWalking, kRunning, kRolling, kAimMoving };

// Whether a body is at cover, and if so whether it shows itself.
enum class CoverUse : uint8_t { kNone, kHidden, kPeeking };

// What a client should animate. Saves hold these numbers, so new ones go at the end.
enum class Action : uint8_t {
  kIdle,
  kWalk,
  kRun,
  kSprint,
  kAim,
  kFire,
  kReload,
  kRoll,
  kStunned,
  kHide,
  kPeek,
  kFireFromCover,
  kVault,
  kJump,
  kDrop,
  kClimb,
  kLadder,
  kThrow,
  kBlindFire,
  kFlinch,
  kMelee,
  kDowned,
  kRevive,
  kPlay,
  kManTurret
};
inline constexpr int kActionCount = static_cast<int>(Action::kManTurret) + 1;

// Which part of which action pack a body is playing.
struct Acting {
  static constexpr int kNoPack = -1;

  int pack = kNoPack;
  int part = 0;

  bool operator==(const Acting&) const = default;

  ENFILADE_FIELDS(Acting, (1, pack), (2, part));
};

inline constexpr int kNoTurret = -1;

std::string_view NameOf(Stance stance);
std::string_view NameOf(Action action);

inline bool IsAiming(Action action) {
  return action == Action::kAim || action == Action::kFire || action == Action::kPeek ||
         action == Action::kFireFromCover;
}

// As shares of the body's height in its present stance.
inline constexpr float kEyeShare = 8.0F / 9;
inline constexpr float kHeadShare = 0.94F;
inline constexpr float kChestShare = 0.7F;

}  // namespace enfilade
