// The standard definitions and the scenarios that are built into the program.
#pragma once

#include <string>
#include <vector>

#include "core/base/files.h"

namespace enfilade {

// Every file of content/standard/ and content/scenarios/, as "standard/damage.csv" and so on.
const Files& BuiltInFiles();

// Sorted. The scenario NAME is the file "scenarios/NAME.yaml".
std::vector<std::string> BuiltInScenarioNames();

}  // namespace enfilade
