// The part of State that belongs to the mode: its objectives, its clock, its rounds and its seats.
#pragma once

#include <string>
#include <vector>

#include "core/agent/objective.h"
#include "core/sim/roster.h"

namespace enfilade {

// The names of the mode's timers and conditions begin with this, to keep them from the mission's.
inline constexpr std::string_view kModePrefix = "mode:";

// The truth about an objective.
struct Objective {
  ObjectiveSetup setup;
  ObjectiveStatus status;
  Tick dropped_tick = 0;

  ENFILADE_FIELDS(Objective, (1, setup), (2, status), (3, dropped_tick));
};

// What the script has told one faction's players.
struct Briefing {
  std::string aim;
  std::vector<ArchetypeId> offered;

  ENFILADE_FIELDS(Briefing, (1, aim), (2, offered));
};

// A bot that has given up its seat, and gets it back when that player leaves.
struct BenchedBot {
  Slot player = kNoSlot;
  Character bot;

  ENFILADE_FIELDS(BenchedBot, (1, player), (2, bot));
};

// The figures of one who has left, for the results, and for if it comes back.
struct AbsentScorecard {
  std::string name;
  FactionId faction = 0;
  bool is_player = false;
  Scorecard card;

  ENFILADE_FIELDS(AbsentScorecard, (1, name), (2, faction), (3, is_player), (4, card));
};

struct ModeState {
  std::string script_state;  // The mode's `state` table.
  std::vector<Objective> objectives;
  std::vector<Briefing> briefings;  // By faction. Empty without a mode.

  // The warm-up, and after that the countdown of `set_clock`.
  std::string phase;
  Tick clock_end = kNever;

  int round = 1;
  Tick round_tick = 0;
  bool ends_changed = false;  // The two sides have each other's bases.
  bool had_half_time = false;
  bool respawning = true;

  std::vector<BenchedBot> bench;
  std::vector<AbsentScorecard> absent;  // Oldest first.

  ENFILADE_FIELDS(ModeState, (1, script_state), (2, objectives), (3, briefings), (4, phase),
                  (5, clock_end), (6, round), (7, round_tick), (8, ends_changed),
                  (9, had_half_time), (10, respawning), (11, bench), (12, absent));
};

}  // namespace enfilade
