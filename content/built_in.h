// The standard definitions and the scenarios that are built into the program.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/base/system/files.h"

namespace enfilade {

// Every file of content/standard/, scenarios/ and starter/, as "standard/damage.csv" and so on.
const Files& BuiltInFiles();

// Sorted. The scenario NAME is the file "scenarios/NAME.yaml".
std::vector<std::string> BuiltInScenarioNames();

// The first line of its file.
std::string SummaryOfScenario(const std::string& name);

// What `enfilade new` writes, by path.
std::map<std::string, std::string> StarterFiles();

}  // namespace enfilade
