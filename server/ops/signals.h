// Turns SIGINT and SIGTERM into an orderly stop.
#pragma once

#include <chrono>
#include <string_view>

namespace enfilade {

// Makes either signal end the process with 0, for while there is nothing to clean up. The first
// process of a container would otherwise ignore them.
void ExitOnStopSignals();

// From now on the first of each signal only wakes WaitForStopSignal. A second ends the process.
void CatchStopSignals();

// Returns the signal's name.
std::string_view WaitForStopSignal();

// Forgets the signal that came and catches the next one too, for a stop that takes a while.
void CatchAnotherStopSignal();
bool HasStopSignal();

// If the process is still there after `delay`, it ends, whatever its threads are doing.
void ExitAfter(std::chrono::milliseconds delay, int code);

}  // namespace enfilade
