// A scenario's mode and objectives: what they imply for the rest of it, their checks, and their
// rules.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/defs/rules/rules.h"
#include "core/defs/schema/faults.h"
#include "enfilade/v1/definitions.pb.h"

namespace enfilade {

// Whether it names a kind or a script. Presets give every scenario a `mode` message.
bool HasMode(const v1::Scenario& scenario);

// The factions that play: those of `mode.sides`; or else those that have an enemy, or all if none
// has. In a mode, the last two cases leave out any faction with no spawn and no player spawn.
std::vector<std::string> SidesOf(const v1::Scenario& scenario);

// Between `extends` and the presets. It leaves out other modes' objectives; and in a mode it fills
// the seats, gives each side a player spawn, and puts bots and players on equal terms. Returns
// warnings.
std::vector<std::string> ApplyMode(v1::Scenario& scenario, Faults& faults);

// `rules` must have all else already. `script` is the mode's, if there is a mode.
void CompileMode(const v1::Scenario& scenario, const std::optional<ScriptSource>& script,
                 Rules& rules, Faults& faults);

}  // namespace enfilade
