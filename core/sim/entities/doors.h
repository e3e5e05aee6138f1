// Doors: how bodies and commands work them. A shut one is a blocker that stands.
#pragma once

#include "core/sim/frame.h"
#include "enfilade/v1/commands.pb.h"

namespace enfilade {

// Gives the event and the sound of a door that has just opened, shut or broken, and tells the
// actor's side. `actor` may be kNoSlot.
void AnnounceDoor(const Model& model, int door, Slot actor, State& state);

// The command must have passed its checks.
void SetDoor(const Model& model, const v1::SetDoor& set, State& state);

// Opens the doors that soldiers try, and opens or shuts those at which players press `use`.
void WorkDoors(const Frame& frame);

}  // namespace enfilade
