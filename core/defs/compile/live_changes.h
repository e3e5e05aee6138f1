// Which changes of definitions a running match can take.
#pragma once

#include <optional>
#include <string>

#include "core/defs/rules/rules.h"

namespace enfilade {

// State and clients hold indices into Rules, and markup is found on the level once. So a match can
// take new values, but no change to what there is or where it is. This names the first such change,
// as in "the list of archetypes".
std::optional<std::string> ChangeOfStructure(const Rules& before, const Rules& after);

}  // namespace enfilade
