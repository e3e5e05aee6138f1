// Chooses the place to fight from, and keeps the soldier at it.
#pragma once

#include <cstdint>

#include "core/agent/intent.h"
#include "core/base/ticks.h"
#include "core/level/tactical/cover_map.h"
#include "core/mind/beliefs/beliefs.h"

namespace enfilade {

struct Soldier;

// No two of a faction choose places nearer together than this.
inline constexpr float kClaimMeters = 1.2F;

// It lapses, and its claim with it, in the first tick in which no skill keeps it.
struct Position {
  Tick kept_tick = kLongAgo;
  bool chosen = false;
  NavPoint at;
  CoverId cover = kNoCover;
  Tick chosen_tick = 0;
  Tick next_choice = 0;
  Tick effect_tick = 0;          // When the fight began, or last had an effect.
  Tick closing_tick = kLongAgo;  // When the target was last seen coming nearer.

  // Whether a skill kept it in this tick or the last.
  bool IsHeld(Tick now) const { return chosen && kept_tick >= now - 1; }

  ENFILADE_FIELDS(Position, (1, kept_tick), (2, chosen), (3, at), (4, cover), (5, chosen_tick),
                  (6, next_choice), (7, effect_tick), (8, closing_tick));
};

// Call it in every tick of a fight. Once a second it scores the places in reach, and moves the
// position if another wins by the margin after the hold time, or this one has failed.
void ChoosePosition(Soldier& soldier, const Contact& target);

// Keeps the position without a target to choose against.
void KeepPosition(Soldier& soldier);

// Keeps a position that was chosen by other means.
void TakePosition(Soldier& soldier, NavPoint at, CoverId cover);

// Takes open ground, and claims it. If a friend claims it in the same tick and wins, the position
// is no longer `chosen` in the next.
void ClaimPosition(Soldier& soldier, NavPoint at);

// Sets out for the position if need be. Returns whether the soldier is within `meters` of it.
bool ReachPosition(Soldier& soldier, Gait gait, float meters);

}  // namespace enfilade
