#include "core/sim/entities/outcome.h"

namespace enfilade {
namespace {

// Of the factions that are left, the one that killed most. One with no enemies never wins.
int LastSide(const Rules& rules, const State& state) {
  int winner = Outcome::kNobody;
  int most_kills = -1;
  for (int faction = 0; faction < static_cast<int>(rules.factions.size()); ++faction) {
    const Score& score = state.scores[faction];
    if (rules.factions[faction].enemies == 0 || score.standing == 0 || score.kills <= most_kills)
      continue;
    winner = faction;
    most_kills = score.kills;
  }
  return winner;
}

}  // namespace

bool IsContested(const Rules& rules, const State& state) {
  FactionSet standing = 0;
  FactionSet hated = 0;
  for (size_t faction = 0; faction < rules.factions.size(); ++faction) {
    if (state.scores[faction].standing == 0) continue;
    standing |= Only(faction);
    hated |= rules.factions[faction].enemies;
  }
  return (standing & hated) != 0;
}

void EndMatch(int winner, State& state) {
  state.outcome.ended = true;
  state.outcome.winner = winner;
  state.events.push_back({kNoSlot, MatchEndedEvent{}});
}

void JudgeMatch(const Frame& frame) {
  const Rules& rules = frame.model.rules;
  State& state = frame.state;
  if (IsContested(rules, state)) {
    state.outcome.contested = true;
    state.outcome.contested_tick = state.tick;
    return;
  }
  // A script hears of the last death in the next tick, and may bring in more.
  const bool script_has_answered =
      !rules.mission.script || state.tick > state.outcome.contested_tick + 1;
  if (state.outcome.contested && script_has_answered && rules.end_when == EndWhen::kLastSide)
    EndMatch(LastSide(rules, state), state);
}

}  // namespace enfilade
