// Turns SIGINT and SIGTERM into an orderly stop.
#pragma once

#include <string_view>

namespace enfilade {

// From now on the first of each signal only wakes WaitForStopSignal. A second ends the process.
void CatchStopSignals();

// Returns the signal's name.
std::string_view WaitForStopSignal();

}  // namespace enfilade
