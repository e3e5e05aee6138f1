// A mode, its objectives and its commanders as the tick reads them. mode_definitions.proto says
// what each field means.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/agent/objective.h"
#include "core/base/ticks.h"
#include "core/defs/rules/mission_rules.h"

namespace enfilade {

struct ModeRules {
  std::string kind;  // A built-in one, or else the name of the script.
  ScriptSource script;
  std::optional<int> score_limit;
  std::optional<Tick> time_limit_ticks;
  int team_size = 0;  // 0 if there are no seats.
  Tick warm_up_ticks = 0;
  bool half_time = false;
  std::string aim;
  std::map<std::string, std::string> params;
};

struct ObjectiveRules {
  std::string name;
  ObjectiveSetup setup;  // Its points have yet to be found on the level.
  std::string origin;    // For errors.
};

enum class CommanderKind : uint8_t { kStandard, kNearest, kNone };
inline constexpr std::array kCommanderKindNames = {"standard", "nearest", "none"};

struct CommanderRules {
  CommanderKind kind = CommanderKind::kStandard;
  Tick think_ticks = 1;
  int squad_size = 1;
  float memory_seconds = 0;
  float reach_seconds = 0;
  float defender_edge = 0;
  float defense_weight = 0;
  float switch_margin = 0;
  float gather_meters = 0;
  float gather_seconds = 0;
  float danger_cost = 0;
  float late_risk = 0;
  int ask_count = 0;
  float ask_meters = 0;
  Tick ask_ticks = 0;
};

}  // namespace enfilade
