// All that changes in a match. It is a plain value: copy it, and the copy plays on identically.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>

#include "core/agent/event.h"
#include "core/agent/intent.h"
#include "core/mind/beliefs/blackboard.h"
#include "core/mind/state/activity.h"
#include "core/mind/state/commander.h"
#include "core/mind/state/mind.h"
#include "core/mind/state/squad.h"
#include "core/senses/sight.h"
#include "core/sim/mission.h"
#include "core/sim/mode_state.h"
#include "core/sim/roster.h"
#include "core/world/world.h"

namespace enfilade {

struct Score {
  int alive = 0;     // Counting the downed.
  int standing = 0;  // Alive, or waiting to respawn.
  int deaths = 0;
  int kills = 0;
  int64_t shots = 0;
  int64_t hits = 0;
  int points = 0;  // What the mode has given it.
  ENFILADE_FIELDS(Score, (1, alive), (2, standing), (3, deaths), (4, kills), (5, shots), (6, hits),
                  (7, points));
};

struct Outcome {
  static constexpr int kNobody = -1;

  bool contested = false;  // Two hostile factions have been in the match at once.
  bool ended = false;
  int winner = kNobody;
  Tick contested_tick = 0;  // The last tick in which two were.
  ENFILADE_FIELDS(Outcome, (1, contested), (2, ended), (3, winner), (4, contested_tick));
};

struct State {
  uint32_t seed = 0;
  Tick tick = 0;  // The tick that is running, or that ran last.
  // A cheap hash of bodies and intents, chained over every tick so far.
  uint64_t trail_hash = 0;
  Outcome outcome;
  std::vector<Event> events;  // Of the last tick.

  std::vector<Zone> zones;  // The scenario's, and then those that commands defined.
  std::vector<Squad> squads;
  Mission mission;
  ModeState mode;

  // By slot.
  Roster roster;
  World world;
  std::vector<Eyes> eyes;
  std::vector<Mind> minds;
  std::vector<Activity> activities;
  std::vector<Intent> intents;
  std::vector<Announcement> announcements;

  // By faction.
  std::vector<TrackBook> tracks;
  std::vector<FactionMind> factions;
  std::vector<Commander> commanders;
  std::vector<Score> scores;

  size_t slots() const { return world.bodies.size(); }
  // For whoever has news or orders for a mind. The soldier thinks at its next chance.
  Mind& WakeMind(Slot slot) {
    activities[slot].Wake();
    return minds[slot];
  }

  ENFILADE_FIELDS(State, (1, seed), (2, tick), (3, trail_hash), (4, outcome), (5, events),
                  (6, roster), (7, world), (8, eyes), (9, minds), (10, intents),
                  (11, announcements), (12, tracks), (13, factions), (14, scores), (15, zones),
                  (16, squads), (17, mission), (18, activities), (19, mode), (20, commanders));
};

// Raise this with any change after which the same state and commands can give another state. Older
// recordings can then still be watched, and older saves go through MigrateState.
inline constexpr uint32_t kSimulationVersion = 10;

// Cheap enough for every tick, and nearly any difference shows in it at once.
uint64_t HashTick(const State& state);

// Hashes every field.
uint64_t HashState(const State& state);

std::string SaveState(const State& state);
absl::StatusOr<State> LoadState(std::string_view bytes);

// Such as "tick 412: minds[17].target.track differs"; nothing if the two are equal.
std::optional<std::string> DiffStates(const State& a, const State& b);

}  // namespace enfilade
