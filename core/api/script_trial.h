// Looks for what is wrong with a script that loads.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/base/system/executor.h"
#include "core/sim/model.h"

namespace enfilade {

inline constexpr double kScriptTrialSeconds = 120;

// Faults found by reading the script, and then errors from a trial match with the stand-ins. Each
// begins with a file and a line.
std::vector<std::string> FindScriptFaults(const std::shared_ptr<const Model>& model, double seconds,
                                          Executor& executor);

}  // namespace enfilade
