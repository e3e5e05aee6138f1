// What happened in a tick, in plain form. events.proto says what each kind means.
#pragma once

#include <cstdint>
#include <string>

#include "core/base/fields.h"
#include "core/base/ids.h"
#include "core/base/vec.h"

namespace enfilade {

// Saves hold these numbers, so new ones go at the end.
enum class EventKind : uint8_t {
  kShot,
  kDamaged,
  kKilled,
  kIdentified,
  kSkillChanged,
  kSpawned,
  kRemoved,
  kArrived,
  kMatchEnded,
  kCommandRejected,
  kPropDamaged,
  kPropBroken,
  kBlocked,
  kLinkTaken,
  kGrenadeThrown,
  kGrenadeBurst,
  kThreatened,
  kManeuverChanged,
  kDowned,
  kRevived,
  kStruck,
  kTaskFailed,
  kMessage,  // One of the rarer kinds, whose `reason` is its serialized message.
};

// A skill's number in mind/skills/skill_list.h.
using SkillId = uint8_t;
inline constexpr SkillId kNoSkill = 0;

struct Event {
  EventKind kind = EventKind::kShot;
  Slot actor = kNoSlot;
  Slot other = kNoSlot;  // Who was hit, did the damage, or was identified.
  int amount = 0;        // Or the number of a link, a kind of grenade or a manoeuvre.
  Vec3 from{0};
  Vec3 to{0};  // Or the velocity of a throw.
  SkillId old_skill = kNoSkill;
  SkillId new_skill = kNoSkill;
  std::string reason;    // Or the name of a prop.
  bool located = false;  // Whether a threat has a `from`.
  ENFILADE_FIELDS(Event, (1, kind), (2, actor), (3, other), (4, amount), (5, from), (6, to),
                  (7, old_skill), (8, new_skill), (9, reason), (10, located));
};

}  // namespace enfilade
