// What a faction's commander remembers, and the orders that it has given.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "core/agent/objective.h"
#include "core/level/nav/navmesh.h"
#include "core/mind/beliefs/beliefs.h"

namespace enfilade {

enum class Job : uint8_t {
  kNone,
  kAttack,
  kDefend,
  kFetch,    // Touches a thing that has been dropped.
  kDeliver,  // It carries the thing, or is the one who is escorted.
  kEscort,
  kIntercept,
  kHunt,  // There is nothing to do but to find the enemy.
  // These two are a player's requests.
  kFollow,
  kHold,
};

inline std::string_view NameOf(Job job) {
  constexpr std::array kNames = {"none",   "attack",    "defend", "fetch",  "deliver",
                                 "escort", "intercept", "hunt",   "follow", "hold"};
  return kNames.at(static_cast<int>(job));
}

// The `objective` skill carries it out. A human has one too, which says what it seems to be doing.
struct CommanderOrder {
  Job job = Job::kNone;
  int objective = kNoObjective;
  Tick tick = 0;  // When it was given this job.
  std::string reason;
  uint8_t way = 0;  // Which of two ways to the objective it takes.
  int squad = 0;    // Those with one number make a squad.

  NavPoint goal;
  NavPoint via;             // On no polygon if it goes straight to the goal.
  float spread_meters = 0;  // It takes a post this near the goal. With 0 it goes to the very spot.
  Vec3 watch{0};            // What a post there should face.
  Cylinder leash;           // It fights from within this, if that has a radius.
  Slot follows = kNoSlot;   // It keeps beside this friend.
  bool gathers = false;     // The goal is where it waits for the others.
  bool urgent = false;      // It stops for no fight that it can run from.
  bool works = false;       // It uses the objective, or fires at it.
  bool wary = false;        // It is on ground that the enemy covers, so it fights at any range.

  Slot asked_by = kNoSlot;
  Tick asked_until = kLongAgo;

  ENFILADE_FIELDS(CommanderOrder, (1, job), (2, objective), (3, tick), (4, reason), (5, way),
                  (6, squad), (7, goal), (8, via), (9, spread_meters), (10, watch), (11, leash),
                  (12, follows), (13, gathers), (14, urgent), (15, works), (16, asked_by),
                  (17, asked_until), (18, wary));
};

// Where any member last perceived an enemy. It outlasts that member.
struct EnemySighting {
  Track track = kNoTrack;
  Tick tick = 0;
  Vec3 position{0};
  bool dead = false;
  Tick seen_tick = 0;  // When a member last had him in sight. `tick` counts sounds and reports too.

  ENFILADE_FIELDS(EnemySighting, (1, track), (2, tick), (3, position), (4, dead), (5, seen_tick));
};

// The attack on one objective.
struct Assault {
  Tick gathering_since = kNever;
  Tick launched_tick = kLongAgo;

  ENFILADE_FIELDS(Assault, (1, gathering_since), (2, launched_tick));
};

// Something that a member has called out lately, and that need not be said again.
struct RecentCall {
  Tick tick = 0;
  uint8_t kind = 0;
  int objective = kNoObjective;
  Vec3 position{0};

  ENFILADE_FIELDS(RecentCall, (1, tick), (2, kind), (3, objective), (4, position));
};

struct Commander {
  Tick next_thought = 0;
  std::vector<EnemySighting> sightings;  // In order of track.
  std::vector<Assault> assaults;         // By objective.
  std::vector<CommanderOrder> orders;    // By slot. Empty until it first gives one.
  std::vector<RecentCall> calls;         // Oldest first.

  // Null if that soldier has no job, or takes no orders.
  const CommanderOrder* OrderFor(Slot slot) const {
    return slot < orders.size() && orders[slot].goal.poly != kNoPoly ? &orders[slot] : nullptr;
  }

  ENFILADE_FIELDS(Commander, (1, next_thought), (2, sightings), (3, assaults), (4, orders),
                  (5, calls));
};

}  // namespace enfilade
