// Characters coming and going: spawning, respawning and removal.
#pragma once

#include <cstdint>
#include <optional>

#include "core/sim/frame.h"
#include "core/world/bodies/placement.h"

namespace enfilade {

// Tick 0: everyone is at their spawn.
State NewState(const Model& model, uint32_t seed);

// Adds a character in mid-match, and begins its first life.
// A player who comes back is given `earlier`, and goes on with the lives that it left with.
void AddCharacter(const Model& model, Character character, Placer& placer, State& state,
                  const Departure* earlier = nullptr);

// Brings in a spawn that is not in the match, or else gives its dead new lives.
void Activate(const Model& model, size_t spawn, Placer& placer, State& state);

// Gives a character who is dead for good another life.
void Resurrect(const Model& model, Slot slot, Placer& placer, State& state);

void RemoveCharacter(const Model& model, Slot slot, State& state);

// Renames any player who has this name, so that a script's own character can have it.
void TakeNameFromPlayer(const Rules& rules, const std::string& name, State& state);

void CountDeath(const Model& model, const Event& killed, State& state);

// When a dead character comes back, if it ever does.
std::optional<Tick> RespawnTick(const State& state, Slot slot);

// Whether a dead body's time to vanish or to respawn has come.
bool IsDueToChange(const Model& model, const State& state, Slot slot);

// Whether the character is alive or downed, or will respawn.
bool IsStanding(const State& state, Slot slot);

// The `respawn` phase.
void ClearAndRespawn(const Frame& frame);

}  // namespace enfilade
