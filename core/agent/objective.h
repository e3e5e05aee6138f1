// Something that the sides fight over. docs/modes.md gives the rules of each kind.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/fields.h"
#include "core/base/ids.h"
#include "core/base/shapes/cylinder.h"

namespace enfilade {

inline constexpr int kMostObjectives = 64;
inline constexpr int kNoObjective = -1;
inline constexpr int kNoFaction = -1;

enum class ObjectiveKind : uint8_t { kHold, kCarry, kUse, kEscort, kDestroy };
inline constexpr std::array kObjectiveKindNames = {"hold", "carry", "use", "escort", "destroy"};

inline std::string_view NameOf(ObjectiveKind kind) {
  return kObjectiveKindNames.at(static_cast<int>(kind));
}

// What a scenario or a script sets. It is part of the rules, so every side knows it.
struct ObjectiveSetup {
  std::string name;
  ObjectiveKind kind = ObjectiveKind::kHold;
  Cylinder area;
  int first_owner = kNoFaction;  // At the start of a round.
  float seconds = 0;
  bool has_destination = false;
  Vec3 destination{0};
  std::string subject;
  float weight = 1;
  bool active = true;
  bool public_owner = true;
  bool public_progress = true;
  bool public_position = false;

  // Takes on the radius and the time that are usual for that kind.
  void Become(ObjectiveKind new_kind) {
    constexpr std::array kRadiusMeters = {5.0F, 1.5F, 1.5F, 5.0F, 1.5F};
    constexpr std::array kSeconds = {8.0F, 30.0F, 4.0F, 0.0F, 0.0F};
    kind = new_kind;
    area.radius_meters = kRadiusMeters.at(static_cast<int>(kind));
    seconds = kSeconds.at(static_cast<int>(kind));
  }

  ENFILADE_FIELDS(ObjectiveSetup, (1, name), (2, kind), (3, area), (4, first_owner), (5, seconds),
                  (6, has_destination), (7, destination), (8, subject), (9, weight), (10, active),
                  (11, public_owner), (12, public_progress), (13, public_position));
};

// One who is being escorted counts as carried.
enum class Whereabouts : uint8_t { kInPlace, kCarried, kDropped, kDone, kLost };

inline std::string_view NameOf(Whereabouts whereabouts) {
  constexpr std::array kNames = {"in_place", "carried", "dropped", "done", "lost"};
  return kNames.at(static_cast<int>(whereabouts));
}

// What the fight changes. The truth has one of these, and each side has its belief.
struct ObjectiveStatus {
  int owner = kNoFaction;
  Whereabouts whereabouts = Whereabouts::kInPlace;
  Vec3 position{0};
  BodyId carrier;
  int taker = kNoFaction;  // The side that is capturing it, using it or carrying it.
  float progress = 0;      // From 0 to 1.
  bool contested = false;

  bool is_over() const { return whereabouts >= Whereabouts::kDone; }

  ENFILADE_FIELDS(ObjectiveStatus, (1, owner), (2, whereabouts), (3, position), (4, carrier),
                  (5, taker), (6, progress), (7, contested));
};

}  // namespace enfilade
