// What anyone who looks at a body can tell about it.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/base/fields.h"

namespace enfilade {

enum class Stance : uint8_t { kStanding, kCrouching };

enum class Motion : uint8_t { kStill, kWalking, kRunning, kRolling, kAimMoving };

// Where a hit landed. A blast or a blow has no zone. The protocol holds these numbers.
enum class BodyZone : uint8_t { kNone, kHead, kTorso, kLegs };
inline constexpr std::array<std::string_view, 4> kBodyZoneNames = {"", "head", "torso", "legs"};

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
inline std::string_view NameOf(BodyZone zone) { return kBodyZoneNames.at(static_cast<int>(zone)); }
// Nothing if there is no zone of that name.
inline std::optional<BodyZone> BodyZoneNamed(std::string_view name) {
  const auto* found = std::ranges::find(kBodyZoneNames, name);
  if (found == kBodyZoneNames.end()) return std::nullopt;
  return static_cast<BodyZone>(found - kBodyZoneNames.begin());
}

inline bool IsAiming(Action action) {
  return action == Action::kAim || action == Action::kFire || action == Action::kPeek ||
         action == Action::kFireFromCover;
}

// As shares of the body's height in its present stance.
inline constexpr float kEyeShare = 8.0F / 9;
inline constexpr float kHeadShare = 0.94F;
inline constexpr float kChestShare = 0.7F;

}  // namespace enfilade
