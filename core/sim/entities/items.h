// Pickups and dropped weapons: laying them out, taking them, and who knows of that.
#pragma once

#include "core/sim/frame.h"

namespace enfilade {

// Every pickup is there, and every faction knows it.
void SetUpItems(const Model& model, State& state);

// Leaves the weapon of one who has just died, if its archetype says so.
void DropWeapon(const Model& model, Slot slot, State& state);

// The `pickups` phase.
void TakeItems(const Frame& frame);

// Part of `sense`. A faction that is wrong about an item learns better on seeing its place.
void NoticeItems(const Frame& frame);

}  // namespace enfilade
