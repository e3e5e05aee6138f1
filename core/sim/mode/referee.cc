#include "core/sim/mode/referee.h"

#include <algorithm>
#include <bit>

#include "core/sim/entities/bases.h"
#include "core/sim/entities/blocking.h"
#include "core/sim/entities/items.h"
#include "core/sim/entities/lifecycle.h"
#include "core/sim/entities/objective_setup.h"
#include "core/sim/entities/outcome.h"
#include "core/sim/event_messages.h"

namespace enfilade {
namespace {

struct Standings {
  int leader = Outcome::kNobody;  // Nobody, if the best score is shared.
  int64_t best = INT64_MIN;
  int64_t total = 0;
};

Standings StandingsOf(const Rules& rules, const State& state) {
  Standings standings;
  for (int faction = 0; faction < std::ssize(state.scores); ++faction) {
    if (!Contains(rules.sides, faction)) continue;
    const int points = state.scores[faction].points;
    standings.total += points;
    if (points >= standings.best)
      standings.leader = points > standings.best ? faction : Outcome::kNobody;
    standings.best = std::max<int64_t>(standings.best, points);
  }
  return standings;
}

// Half time comes at half the time limit, or once the scores add up to the score limit, which is
// about halfway through an even match.
bool IsHalfTime(const ModeRules& mode, const State& state, const Standings& standings) {
  if (!mode.half_time || state.mode.had_half_time || !state.mode.respawning) return false;
  const Tick played = state.tick - state.mission.start_tick;
  return (mode.time_limit_ticks && 2 * played >= *mode.time_limit_ticks) ||
         (mode.score_limit && standings.total >= *mode.score_limit);
}

// Bodies are placed against the index, which must have them as they are now.
WorldContext FreshWorld(const Frame& frame) {
  frame.scratch.index.Build(frame.model.rules, frame.state.world.bodies, frame.state.tick);
  return frame.world();
}

void PutTheFieldBack(const Model& model, State& state) {
  World& world = state.world;
  world.projectiles.clear();
  world.smoke.clear();
  world.sounds.clear();
  world.remains.clear();
  world.reported_hits.clear();
  world.blockers.clear();
  SetUpBlockers(model, state);
  SetUpItems(model, state);
  for (FactionMind& faction : state.factions) {
    faction.losses.clear();
    faction.rooms = {};
  }
  for (Commander& commander : state.commanders) commander = {};
  for (Squad& squad : state.squads) squad = {std::move(squad.members)};
  for (int index = 0; index < std::ssize(state.mode.objectives); ++index)
    PutObjectiveInPlace(index, state);
}

}  // namespace

bool WarmsUp(const Frame& frame) {
  State& state = frame.state;
  const std::optional<ModeRules>& mode = frame.model.rules.mode;
  if (!mode) return false;
  if (state.mode.clock_end == kNever) state.mode.clock_end = state.tick + mode->warm_up_ticks;
  if (state.mission.stage == MissionStage::kWaiting && state.tick < state.mode.clock_end)
    return true;

  state.mode.clock_end = kNever;
  const WorldContext world = FreshWorld(frame);
  Placer placer(world);
  for (const Slot slot : state.roster.Resolve(kPlayersGroup)) {
    const Body& body = state.world.bodies[slot];
    if (!body.is_player || body.is_puppet || body.life_tick == state.tick) continue;
    BeginLifeAt(frame.model, slot, HomeOf(frame.model, state, slot), placer, state);
  }
  RecountSurvivors(state);
  return false;
}

std::optional<Tick> EndOfClock(const Rules& rules, const State& state) {
  if (state.mode.clock_end != kNever) return state.mode.clock_end;
  if (!rules.mode || !rules.mode->time_limit_ticks || state.mission.stage != MissionStage::kRunning)
    return std::nullopt;
  return state.mission.start_tick + *rules.mode->time_limit_ticks;
}

float ShareOfMatchPlayed(const Rules& rules, const State& state) {
  if (!rules.mode) return 0;
  const auto share = [](int64_t part, std::optional<int64_t> whole) {
    return whole ? Clamp01(static_cast<float>(part) / static_cast<float>(*whole)) : 0;
  };
  return std::max(share(state.tick - state.mission.start_tick, rules.mode->time_limit_ticks),
                  share(StandingsOf(rules, state).best, rules.mode->score_limit));
}

void BeginModeRound(const Model& model, bool changes_ends, Placer& placer, State& state) {
  const Rules& rules = model.rules;
  ModeState& mode = state.mode;
  ++mode.round;
  mode.round_tick = state.tick;
  if (changes_ends) {
    mode.ends_changed = !mode.ends_changed;
    mode.had_half_time = true;
    std::vector<ObjectiveSetup*> setups;
    setups.reserve(mode.objectives.size());
    for (Objective& objective : mode.objectives) setups.push_back(&objective.setup);
    const auto first = static_cast<FactionId>(std::countr_zero(rules.sides));
    ExchangeObjectives(first, OpponentOf(rules, first).value_or(first), setups);
  }
  v1::Event event;
  event.mutable_round_began()->set_round(mode.round);
  event.mutable_round_began()->set_changed_ends(changes_ends);
  AddEvent(kNoSlot, event, state);

  PutTheFieldBack(model, state);
  for (Slot slot = 0; slot < state.slots(); ++slot) {
    const Character& character = state.roster.characters[slot];
    if (!character.removed() && !character.is_puppet && character.lives != 0 &&
        Contains(rules.sides, character.faction))
      BeginLifeAt(model, slot, HomeOf(model, state, slot), placer, state);
  }
  RecountSurvivors(state);
}

void Referee(const Frame& frame) {
  State& state = frame.state;
  const Rules& rules = frame.model.rules;
  if (!rules.mode) return;
  const ModeRules& mode = *rules.mode;
  if (state.tick >= state.mode.clock_end) {
    state.mode.clock_end = kNever;
    v1::Event event;
    event.mutable_clock_ran_out()->set_phase(state.mode.phase);
    AddEvent(kNoSlot, event, state);
  }
  const Standings standings = StandingsOf(rules, state);
  if ((mode.score_limit && standings.best >= *mode.score_limit) ||
      (mode.time_limit_ticks && state.tick - state.mission.start_tick >= *mode.time_limit_ticks)) {
    EndMatch(standings.leader, state);
  } else if (IsHalfTime(mode, state, standings)) {
    const WorldContext world = FreshWorld(frame);
    Placer placer(world);
    BeginModeRound(frame.model, /*changes_ends=*/true, placer, state);
  }
}

}  // namespace enfilade
