// Lets a command finish its files when it is asked to stop.
#pragma once

namespace enfilade {

// From now on SIGINT, SIGTERM and SIGHUP are only noted, and a broken pipe is an error to report.
void NoteInterruptions();

// The number of the signal that has come, or 0.
int Interruption();

}  // namespace enfilade
