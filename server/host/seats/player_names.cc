#include "server/host/seats/player_names.h"

#include <absl/strings/match.h>
#include <absl/strings/str_split.h>

#include "core/sim/commands/queries.h"
#include "core/sim/lookup.h"

namespace enfilade {
namespace {

// A name that the script works out as it runs is not found here. See TakeNameFromPlayer.
bool IsSpawnedBy(const ScriptSource& script, const std::string& name) {
  for (const absl::string_view line : absl::StrSplit(script.text, '\n')) {
    const size_t call = line.find("spawn(");
    if (call == absl::string_view::npos) continue;
    const absl::string_view first_argument = line.substr(call, line.find(',', call) - call);
    if (absl::StrContains(first_argument, '"' + name + '"') ||
        absl::StrContains(first_argument, "'" + name + "'"))
      return true;
  }
  return false;
}

}  // namespace

bool IsReservedName(const Model& model, const State& state, const std::string& name) {
  const Rules& rules = model.rules;
  const bool is_character = state.roster.Find(name) || state.roster.FindDeparture(name) != nullptr;
  return FactionNamed(rules, name).ok() || SpawnOwning(rules, name) != nullptr ||
         (!is_character && FindNamedPoint(model, state, name).ok()) ||
         (rules.mission.script && IsSpawnedBy(*rules.mission.script, name)) ||
         (rules.mode && IsSpawnedBy(rules.mode->script, name));
}

}  // namespace enfilade
