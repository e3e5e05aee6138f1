// Turns SIGINT and SIGTERM into an orderly stop.
#pragma once

#include <chrono>
#include <string_view>

namespace enfilade {

// For while there is nothing to put in order: either signal ends the process with 0. The first
// process of a container would otherwise ignore them.
void ExitOnStopSignals();

// From now on the first of each signal only wakes WaitForStopSignal. A second ends the process.
void CatchStopSignals();

// Returns the signal's name.
std::string_view WaitForStopSignal();

// For a stop that takes its time: the signal that came is forgotten, and the next is caught too.
void CatchAnotherStopSignal();
bool HasStopSignal();

// If the process is still there after `delay`, it ends, whatever its threads are doing.
void ExitAfter(std::chrono::milliseconds delay, int code);

}  // namespace enfilade
