// What happened in a tick, in plain form. events.proto says what each kind means.
#pragma once

#include <string>
#include <variant>

#include "core/agent/item.h"
#include "core/agent/pose.h"
#include "core/agent/skill_id.h"
#include "core/base/fields.h"
#include "core/base/ids.h"

namespace enfilade {

struct ShotEvent {
  Slot hit = kNoSlot;
  Vec3 from{0};
  Vec3 to{0};
  ENFILADE_FIELDS(ShotEvent, (3, hit), (5, from), (6, to));
};

struct DamagedEvent {
  Slot by = kNoSlot;
  int amount = 0;
  BodyZone zone = BodyZone::kNone;
  ENFILADE_FIELDS(DamagedEvent, (3, by), (4, amount), (7, zone));
};

struct KilledEvent {
  Slot by = kNoSlot;
  BodyZone zone = BodyZone::kNone;
  ENFILADE_FIELDS(KilledEvent, (3, by), (7, zone));
};

// Something that another character may have brought about.
struct Caused {
  Slot by = kNoSlot;
  ENFILADE_FIELDS(Caused, (3, by));
};
struct DownedEvent : Caused {};
struct RevivedEvent : Caused {};

struct Failure {
  std::string reason;
  ENFILADE_FIELDS(Failure, (9, reason));
};
struct CommandRejectedEvent : Failure {};
struct TaskFailedEvent : Failure {};

struct IdentifiedEvent {
  Slot contact = kNoSlot;
  ENFILADE_FIELDS(IdentifiedEvent, (3, contact));
};

struct SkillChangedEvent {
  SkillId from = kNoSkill;
  SkillId to = kNoSkill;
  std::string reason;
  bool suspends = false;
  bool resumes = false;
  ENFILADE_FIELDS(SkillChangedEvent, (7, from), (8, to), (9, reason), (11, suspends),
                  (12, resumes));
};

struct SpawnedEvent {
  Vec3 at{0};
  ENFILADE_FIELDS(SpawnedEvent, (6, at));
};

struct RemovedEvent {
  ENFILADE_NO_FIELDS;
};

struct ArrivedEvent {
  ENFILADE_NO_FIELDS;
};

struct MatchEndedEvent {
  ENFILADE_NO_FIELDS;
};

struct PropDamagedEvent {
  std::string prop;
  int amount = 0;
  ENFILADE_FIELDS(PropDamagedEvent, (9, prop), (4, amount));
};

struct PropBrokenEvent {
  std::string prop;
  ENFILADE_FIELDS(PropBrokenEvent, (9, prop));
};

struct BlockedEvent {
  Vec3 goal{0};
  ENFILADE_FIELDS(BlockedEvent, (6, goal));
};

struct LinkTakenEvent {
  int link = 0;
  Vec3 to{0};
  ENFILADE_FIELDS(LinkTakenEvent, (4, link), (6, to));
};

struct GrenadeThrownEvent {
  int projectile = 0;
  Vec3 from{0};
  Vec3 velocity{0};
  ENFILADE_FIELDS(GrenadeThrownEvent, (4, projectile), (5, from), (6, velocity));
};

struct BurstEvent {
  int projectile = 0;
  Vec3 at{0};
  ENFILADE_FIELDS(BurstEvent, (4, projectile), (6, at));
};

struct ThreatenedEvent {
  int hits = 0;
  Vec3 shooter{0};
  Vec3 player{0};
  bool located = false;
  ENFILADE_FIELDS(ThreatenedEvent, (4, hits), (5, shooter), (6, player), (10, located));
};

struct ManeuverChangedEvent {
  int maneuver = 0;
  std::string reason;
  ENFILADE_FIELDS(ManeuverChangedEvent, (4, maneuver), (9, reason));
};

struct StruckEvent {
  Slot hit = kNoSlot;
  ENFILADE_FIELDS(StruckEvent, (3, hit));
};

// One of the rare kinds that triggers, sequences and scripts make: a serialized v1::Event.
struct MissionEvent {
  std::string message;
  ENFILADE_FIELDS(MissionEvent, (9, message));
};

struct ScriptErrorEvent {
  std::string message;
  ENFILADE_FIELDS(ScriptErrorEvent, (9, message));
};

struct SaidEvent {
  std::string line;
  ENFILADE_FIELDS(SaidEvent, (9, line));
};

struct PrintedEvent {
  std::string text;
  ENFILADE_FIELDS(PrintedEvent, (9, text));
};

struct PickedUpEvent {
  Item item;
  ENFILADE_FIELDS(PickedUpEvent, (3, item));
};

struct DoorChangedEvent {
  std::string door;
  bool open = false;
  bool broken = false;
  ENFILADE_FIELDS(DoorChangedEvent, (9, door), (10, open), (11, broken));
};

// Saves hold a kind's place in this list, so new ones go at the end.
using Happening =
    std::variant<ShotEvent, DamagedEvent, KilledEvent, IdentifiedEvent, SkillChangedEvent,
                 SpawnedEvent, RemovedEvent, ArrivedEvent, MatchEndedEvent, CommandRejectedEvent,
                 PropDamagedEvent, PropBrokenEvent, BlockedEvent, LinkTakenEvent,
                 GrenadeThrownEvent, BurstEvent, ThreatenedEvent, ManeuverChangedEvent, DownedEvent,
                 RevivedEvent, StruckEvent, TaskFailedEvent, MissionEvent, ScriptErrorEvent,
                 SaidEvent, PrintedEvent, PickedUpEvent, DoorChangedEvent>;

struct Event {
  Slot actor = kNoSlot;
  Happening what;

  // Null if the event is of another kind.
  template <typename Kind>
  const Kind* As() const {
    return std::get_if<Kind>(&what);
  }

  // The second character that the event names, if any.
  Slot other() const {
    return std::visit(
        [](const auto& kind) {
          if constexpr (requires { kind.hit; }) return kind.hit;
          if constexpr (requires { kind.by; }) return kind.by;
          if constexpr (requires { kind.contact; }) return kind.contact;
          return kNoSlot;
        },
        what);
  }

  ENFILADE_FIELDS(Event, (1, what), (2, actor));
};

}  // namespace enfilade
