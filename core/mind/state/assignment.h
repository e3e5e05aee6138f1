// One soldier's part in its squad's plan. The squad writes it, and skills act on it.
#pragma once

#include <array>
#include <string_view>

#include "core/agent/intent.h"
#include "core/mind/state/combat_state.h"

namespace enfilade {

enum class Role : uint8_t {
  kNone,
  kLead,
  kFollow,
  kMove,
  kCover,
  kFlank,
  kSearch,
  kGuard,
  // The rest are parts in clearing a room.
  kStack,  // Waits beside the opening.
  kOpen,   // Opens or breaks the door.
  kSlice,  // Edges round to look in.
  kThrow,
  kEnter,
  kCheck,  // Goes to a part of the room that nobody has seen.
};

inline std::string_view NameOf(Role role) {
  constexpr std::array kNames = {"none",  "lead",  "follow", "move",  "cover", "flank", "search",
                                 "guard", "stack", "open",   "slice", "throw", "enter", "check"};
  return kNames.at(static_cast<int>(role));
}

struct Assignment {
  Role role = Role::kNone;
  uint8_t element = 0;  // Which half of the squad it is in.
  uint8_t rank = 0;     // Its place in the stack at an opening, from 0.
  Tick tick = 0;        // When it was given.
  Place place;          // Where it is sent, if anywhere.
  Vec3 watch{0};

  bool retreating = false;  // Nothing that the enemy does draws it forward.
  bool relied_on = false;   // It stays where it is, and keeps firing or watching.
  bool done = false;        // Set by the member when it has gone as far as it will.

  // These are for a member of a formation.
  Vec2 velocity{0};  // The velocity of its place.
  Awareness awareness = Awareness::kAmbient;
  float pace = 1;  // The share of its speed that a leader uses, so that the file keeps up.

  // These are for a search.
  Slot buddy = kNoSlot;  // Whom it goes with.
  int8_t side = 0;       // -1 for the west of the area, 1 for the east, and 0 for all of it.

  bool is_in_drill() const { return role >= Role::kStack; }
  bool has_watch() const {
    return role != Role::kNone && role != Role::kLead && role != Role::kSearch;
  }

  ENFILADE_FIELDS(Assignment, (1, role), (2, tick), (3, element), (4, place), (5, watch),
                  (6, retreating), (7, relied_on), (8, done), (9, velocity), (10, awareness),
                  (11, pace), (12, buddy), (13, rank), (14, side));
};

// What the squad's leader has called out in a firefight. It holds beside any assignment.
struct FireOrders {
  bool in_firefight = false;
  bool upper_hand = false;
  bool keeps_down = false;
  bool pins = false;        // While it is down, it fires blind at `mark`.
  float ground_weight = 0;  // What a metre nearer to the enemy is worth, in hits.
  Vec3 mark{0};

  ENFILADE_FIELDS(FireOrders, (1, in_firefight), (2, upper_hand), (3, keeps_down), (4, pins),
                  (5, ground_weight), (6, mark));
};

inline std::string_view NameOf(const FireOrders& orders) {
  if (!orders.keeps_down) return "fire";
  return orders.pins ? "pin" : "duck";
}

}  // namespace enfilade
