// Characters coming and going: spawning, respawning and removal.
#pragma once

#include <cstdint>
#include <optional>

#include "core/sim/frame.h"
#include "core/world/bodies/placement.h"

namespace enfilade {

// Tick 0: everyone is at their spawn.
State NewState(const Model& model, uint32_t seed);

// The life of one who gives up a seat, for the one who takes it.
struct Handover {
  Post post;
  float health_share = 0;  // Of its full health. 0 if it is dead.
  Tick died_tick = 0;      // When it died, if it is dead.
};

// Adds a character in mid-match, and begins its first life, or goes on with the one handed over.
// A player who comes back is given `earlier`, and goes on with the lives that it left with.
Slot AddCharacter(const Model& model, Character character, Placer& placer, State& state,
                  const Departure* earlier = nullptr, const std::optional<Handover>& handover = {});

// Ends any present life without a death, and begins another. Call RecountSurvivors afterwards.
void BeginLifeAt(const Model& model, Slot slot, const Base& place, Placer& placer, State& state);

// Works out each faction's `alive` and `standing` afresh.
void RecountSurvivors(State& state);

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
