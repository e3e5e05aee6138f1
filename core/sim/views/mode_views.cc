#include "core/sim/views/mode_views.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/sim/lookup.h"
#include "core/sim/mode/referee.h"

namespace enfilade {
namespace {

std::string PhaseOf(const State& state) {
  if (state.outcome.ended) return "over";
  if (state.mission.stage != MissionStage::kRunning) return "warm_up";
  return state.mode.clock_end == kNever ? "playing" : state.mode.phase;
}

v1::ObjectiveState DescribeObjective(const Rules& rules, const State& state,
                                     const ObjectiveSetup& setup, const ObjectiveStatus& status,
                                     Tick located_tick) {
  constexpr float kStillThereSeconds = 0.5F;
  const auto name_of = [&](int faction) {
    return faction == kNoFaction ? "" : rules.factions[faction].name;
  };
  v1::ObjectiveState out;
  out.set_name(setup.name);
  out.set_kind(std::string(NameOf(setup.kind)));
  SetPoint(setup.area.base, *out.mutable_at());
  out.set_radius(setup.area.radius_meters);
  out.set_height(setup.area.height_meters);
  if (setup.has_destination) SetPoint(setup.destination, *out.mutable_to());
  out.set_owner(name_of(status.owner));
  out.set_status(std::string(NameOf(status.whereabouts)));
  out.set_taker(name_of(status.taker));
  out.set_progress(std::floor(status.progress * 100) / 100);
  out.set_contested(status.contested);
  if (status.whereabouts == Whereabouts::kInPlace || located_tick == kLongAgo) return out;
  SetPoint(status.position, *out.mutable_position());
  out.set_located(rules.rate.Seconds(state.tick - located_tick) < kStillThereSeconds);
  if (status.carrier.valid()) out.set_carrier(state.roster.characters[status.carrier.slot].name);
  return out;
}

}  // namespace

std::optional<v1::ModeStatus> ViewMode(const Model& model, const State& state,
                                       std::optional<FactionId> side) {
  const Rules& rules = model.rules;
  if (!rules.mode) return std::nullopt;
  v1::ModeStatus out;
  out.set_kind(rules.mode->kind);
  out.set_phase(PhaseOf(state));
  if (const std::optional<Tick> end = EndOfClock(rules, state))
    out.set_seconds_left((std::max<Tick>(*end - state.tick, 0) + rules.rate.hertz - 1) /
                         rules.rate.hertz);
  out.set_score_limit(rules.mode->score_limit.value_or(0));
  out.set_round(state.mode.round);
  out.set_aim(rules.mode->aim);
  out.set_respawning(state.mode.respawning);
  for (size_t faction = 0; faction < rules.factions.size(); ++faction) {
    if (Contains(rules.sides, faction)) out.add_sides(rules.factions[faction].name);
  }
  if (!side) return out;
  const Briefing& briefing = state.mode.briefings[*side];
  if (!briefing.aim.empty()) out.set_aim(briefing.aim);
  for (const ArchetypeId id : briefing.offered)
    out.add_offered_archetypes(rules.archetypes[id].name);
  return out;
}

std::vector<v1::ObjectiveState> ViewObjectives(const Model& model, const State& state,
                                               std::optional<FactionId> side) {
  std::vector<v1::ObjectiveState> views;
  for (size_t i = 0; i < state.mode.objectives.size(); ++i) {
    const Objective& truth = state.mode.objectives[i];
    if (!truth.setup.active) continue;
    const KnownObjective* known = side ? &state.factions[*side].objectives[i] : nullptr;
    views.push_back(DescribeObjective(model.rules, state, truth.setup,
                                      known != nullptr ? known->status : truth.status,
                                      known != nullptr ? known->located_tick : state.tick));
  }
  return views;
}

bool IsObjectivePublic(const State& state, const std::string& name) {
  return std::ranges::any_of(state.mode.objectives, [&](const Objective& objective) {
    return objective.setup.name == name && objective.setup.public_owner;
  });
}

v1::Scoreboard ViewScoreboard(const Model& model, const State& state, bool with_absent) {
  v1::Scoreboard board;
  const auto add = [&](const auto& one, bool is_player, bool left) {
    if (!Contains(model.rules.sides, one.faction)) return;
    v1::ScoreLine& line = *board.add_lines();
    line.set_name(one.name);
    line.set_faction(model.rules.factions[one.faction].name);
    line.set_is_player(is_player);
    line.set_kills(one.card.kills);
    line.set_deaths(one.card.deaths);
    line.set_score(one.card.points);
    line.set_left(left);
  };
  for (const Slot slot : state.roster.by_name)
    add(state.roster.characters[slot], state.roster.characters[slot].is_player, /*left=*/false);
  if (with_absent) {
    for (const AbsentScorecard& absent : state.mode.absent)
      add(absent, absent.is_player, /*left=*/true);
  }
  std::stable_sort(board.mutable_lines()->pointer_begin(), board.mutable_lines()->pointer_end(),
                   [](const v1::ScoreLine* a, const v1::ScoreLine* b) {
                     return std::tuple(a->score(), a->kills()) > std::tuple(b->score(), b->kills());
                   });
  return board;
}

}  // namespace enfilade
