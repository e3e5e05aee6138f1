// What a squad remembers as a whole. No member owns it, so it outlives any leader.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/agent/order.h"
#include "core/level/nav/navmesh.h"
#include "core/level/regions/region_map.h"
#include "core/mind/beliefs/beliefs.h"

namespace enfilade {

// A squad talks and plans once in this time.
inline constexpr float kSquadSeconds = 0.25F;

enum class Maneuver : uint8_t {
  kNone,
  kAdvance,
  kPullBack,
  kFixAndFlank,
  kSearch,
  kHoldZone,
  kClear,
  kFirefight,
  kEnvelop
};

inline std::string_view NameOf(Maneuver maneuver) {
  constexpr std::array kNames = {"none",      "advance", "pull_back", "fix_and_flank", "search",
                                 "hold_zone", "clear",   "firefight", "envelop"};
  return kNames.at(static_cast<int>(maneuver));
}

// What a member saw, on its way to the others.
struct Report {
  Tick due = 0;
  Vec3 told_from{0};
  float range_meters = 0;
  Contact contact;
  bool fallen = false;

  ENFILADE_FIELDS(Report, (1, due), (2, told_from), (3, range_meters), (4, contact), (5, fallen));
};

enum class DrillStage : uint8_t { kStack, kOpen, kSlice, kThrow, kBlast, kEnter, kCheck };

// How far the clearing of one room has got.
struct Drill {
  RegionId room = kNoRegion;
  FixedVector<OpeningId, 2> ways;  // By element.
  DrillStage stage = DrillStage::kStack;
  bool sliced = false;
  bool tried_grenade = false;
  bool smokes = false;         // The grenade of this stage is smoke.
  Tick burst_tick = kLongAgo;  // Of the grenade that was thrown in.
  Tick quiet_tick = 0;         // When nobody last had an enemy in sight,
  Tick fight_tick = kLongAgo;  // and when somebody last did.
  std::vector<PointId> unseen;

  ENFILADE_FIELDS(Drill, (1, room), (2, ways), (3, stage), (4, sliced), (5, tried_grenade),
                  (6, smokes), (7, burst_tick), (8, quiet_tick), (9, fight_tick), (10, unseen));
};

struct Plan {
  Maneuver maneuver = Maneuver::kNone;
  std::string reason;
  uint32_t order_number = 0;  // A new order ends the plan.
  bool ordered = false;       // A pull-back that the squad did not choose for itself.
  Track enemy = kNoTrack;     // The one to be flanked.
  Vec3 threat{0};
  std::vector<Vec3> route;

  // One element moves at a time, once the other is placed to cover it.
  uint8_t mover = 0;
  bool moving = false;
  Tick stage_began = 0;

  Drill drill;

  ENFILADE_FIELDS(Plan, (1, maneuver), (2, reason), (3, order_number), (4, ordered), (5, enemy),
                  (6, threat), (7, route), (8, mover), (9, moving), (10, stage_began), (11, drill));
};

// How long the leader's target has kept to one place.
struct Stakeout {
  Track enemy = kNoTrack;
  Vec3 position{0};
  Tick since = 0;

  ENFILADE_FIELDS(Stakeout, (1, enemy), (2, position), (3, since));
};

// The clocks of a fight that the squad takes on as one. They run on beneath its manoeuvres.
struct Firefight {
  Tick began = kNever;   // kNever while it knows of no enemy.
  Tick volley_tick = 0;  // When the squad last came up, or went down.
  Tick flank_tick = 0;   // When it may next weigh up the enemy's flanks.
  Tick melee_until = 0;  // Until then, it takes the battle about it to have no front.
  int enemies = 0;
  bool is_on = false;  // Otherwise its members' FireOrders are stale.
  bool is_up = false;

  ENFILADE_FIELDS(Firefight, (1, began), (2, volley_tick), (3, flank_tick), (4, enemies),
                  (5, is_up), (6, is_on), (7, melee_until));
};

// Where the leader has walked, for the file to follow.
struct Trail {
  std::vector<NavPoint> crumbs;  // Newest last.
  Vec2 heading{0, 1};
  Tick moved_tick = kLongAgo;

  ENFILADE_FIELDS(Trail, (1, crumbs), (2, heading), (3, moved_tick));
};

// Two or more soldiers who plan together.
struct Squad {
  std::vector<Slot> members;  // The dead too, in the order in which they joined.
  Slot leader = kNoSlot;      // The leader keeps the role until it dies.
  std::vector<Report> reports;
  Plan plan;
  Tick rest_until = 0;   // The squad starts no manoeuvre of its own before this tick.
  Tick stand_until = 0;  // The squad starts no retreat of its own before this tick.
  Stakeout stakeout;
  Firefight firefight;
  Trail trail;
  uint32_t reached_order = 0;  // The number of the last order at whose goal it began to search.

  bool HasReached(const Order& order) const { return reached_order == order.number; }

  ENFILADE_FIELDS(Squad, (10, members), (3, leader), (4, reports), (5, plan), (6, rest_until),
                  (7, stand_until), (8, stakeout), (9, trail), (11, reached_order),
                  (12, firefight));
};

}  // namespace enfilade
