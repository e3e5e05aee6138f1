// The part of State that belongs to the encounter: the script, and what it has set going.
#pragma once

#include <string>
#include <vector>

#include "core/base/ids.h"
#include "core/base/ticks.h"

namespace enfilade {

enum class MissionStage : uint8_t { kWaiting, kStarting, kRunning };

struct ScriptTimer {
  Tick due = 0;
  Tick period = 0;  // 0 if it does not repeat.
  std::string function;
  std::string data;  // A serialized Struct.

  ENFILADE_FIELDS(ScriptTimer, (1, due), (2, period), (3, function), (4, data));
};

// Work that one of the script's functions wasted by reaching a limit. See script_budget.h.
struct ScriptDebt {
  std::string function;  // Such as "timer.alarm".
  Tick repaid = 0;

  ENFILADE_FIELDS(ScriptDebt, (1, function), (2, repaid));
};

// One soldier's list of steps.
struct Sequence {
  enum class Awaits : uint8_t { kNextStep, kTask, kTime, kCondition };

  uint32_t number = 0;
  BodyId who;
  std::string name;
  std::vector<std::string> steps;  // Each a serialized SequenceStep.
  std::vector<std::string> break_on;
  std::string break_when;
  bool loops = false;
  Tick began = 0;

  uint32_t steps_begun = 0;
  Awaits awaits = Awaits::kNextStep;
  Tick until = 0;
  std::string condition;

  ENFILADE_FIELDS(Sequence, (1, number), (2, who), (3, name), (4, steps), (5, break_on),
                  (6, break_when), (7, loops), (8, began), (9, steps_begun), (10, awaits),
                  (11, until), (12, condition));
};

struct TriggerState {
  std::vector<Slot> inside;  // Ascending, like `pressing`.
  std::vector<Slot> pressing;
  bool spent = false;

  ENFILADE_FIELDS(TriggerState, (1, inside), (2, pressing), (3, spent));
};

struct Caption {
  std::string name;
  std::string text;

  ENFILADE_FIELDS(Caption, (1, name), (2, text));
};

struct Hostility {
  FactionId faction = 0;
  FactionId other = 0;  // The greater id of the two.
  bool hostile = false;

  bool operator==(const Hostility&) const = default;

  ENFILADE_FIELDS(Hostility, (1, faction), (2, other), (3, hostile));
};

// How commands have changed the definitions.
struct Tuning {
  std::vector<std::string> sets;
  std::vector<Hostility> hostilities;

  bool operator==(const Tuning&) const = default;

  ENFILADE_FIELDS(Tuning, (1, sets), (2, hostilities));
};

struct Mission {
  MissionStage stage = MissionStage::kRunning;
  Tick start_tick = 0;
  std::string script_state;         // The script's `state` table.
  std::vector<ScriptTimer> timers;  // In the order in which they are due.
  std::vector<Sequence> sequences;  // In the order of their numbers.
  uint32_t last_sequence = 0;
  std::vector<TriggerState> triggers;
  std::vector<Caption> captions;  // In order of name.
  Tuning tuning;
  bool retuned = false;  // The definitions have changed, and no event has said so yet.
  std::vector<ScriptDebt> script_debts;

  ENFILADE_FIELDS(Mission, (1, stage), (2, start_tick), (3, script_state), (4, timers),
                  (5, sequences), (6, last_sequence), (7, triggers), (8, captions), (9, tuning),
                  (10, retuned), (11, script_debts));
};

}  // namespace enfilade
