#include "core/sim/views/explain_commander.h"

#include <algorithm>

#include "core/sim/lookup.h"
#include "core/sim/mode/commanding.h"

namespace enfilade {
namespace {

std::string NameOfObjective(const State& state, int objective) {
  return objective == kNoObjective ? "" : state.mode.objectives[objective].setup.name;
}

void ExplainJobs(const State& state, const CommanderReasons& reasons,
                 v1::CommanderExplanation& out) {
  for (size_t i = 0; i < reasons.jobs.size(); ++i) {
    const OpenJob& job = reasons.jobs[i];
    v1::JobScore& score = *out.add_jobs();
    score.set_job(std::string(NameOf(job.job)));
    score.set_objective(NameOfObjective(state, job.objective));
    SetPoint(job.at, *score.mutable_at());
    score.set_value(job.value);
    score.set_enemies(job.enemies);
    score.set_soldiers(reasons.soldiers[i]);
    score.set_chance(reasons.chances[i]);
    score.set_reason(std::string(job.reason));
  }
  std::stable_sort(
      out.mutable_jobs()->pointer_begin(), out.mutable_jobs()->pointer_end(),
      [](const v1::JobScore* a, const v1::JobScore* b) { return a->value() > b->value(); });
}

void ExplainMap(const StrategicGraph& graph, const InfluenceMap& map,
                v1::CommanderExplanation& out) {
  constexpr float kLeastOfNote = 0.02F;
  for (AreaId area = 0; area < graph.size(); ++area) {
    if (map.friends[area] + map.danger[area] < kLeastOfNote) continue;
    v1::AreaInfluence& influence = *out.add_areas();
    SetPoint(graph[area].middle.position, *influence.mutable_at());
    influence.set_radius(graph[area].radius_meters);
    influence.set_friends(map.friends[area]);
    influence.set_enemies(map.enemies[area]);
    influence.set_danger(map.danger[area]);
  }
}

}  // namespace

v1::MemberOrder ExplainOrder(const State& state, Slot slot) {
  const Body& body = state.world.bodies[slot];
  const CommanderOrder& order = state.commanders[body.faction].orders[slot];
  v1::MemberOrder out;
  out.set_name(state.roster.characters[slot].name);
  out.set_job(std::string(NameOf(order.job)));
  out.set_objective(NameOfObjective(state, order.objective));
  out.set_reason(order.reason);
  SetPoint(body.position(), *out.mutable_position());
  SetPoint(order.goal.position, *out.mutable_goal());
  if (order.via.poly != kNoPoly) SetPoint(order.via.position, *out.mutable_via());
  out.set_squad(std::max(order.squad, 0));
  out.set_gathering(order.gathers);
  out.set_is_player(body.is_player);
  return out;
}

absl::StatusOr<v1::Explanation> ExplainCommander(const Model& model, FactionId faction,
                                                 State& state) {
  const FactionRules& rules = model.rules.factions[faction];
  if (!HasCommander(model.rules, state, faction)) {
    return absl::FailedPreconditionError(
        "'" + rules.name + "' is a faction, and has a commander only in a mode or for objectives");
  }
  v1::Explanation out;
  out.set_tick(state.tick);
  out.set_name(rules.name);
  const CommanderReasons reasons = RunCommander(model, faction, state);
  v1::CommanderExplanation& commander = *out.mutable_commander();
  commander.set_kind(kCommanderKindNames.at(static_cast<int>(rules.commander.kind)));
  commander.set_posture(std::string(reasons.posture));
  out.set_reason(commander.posture());
  commander.set_unseen_enemies(reasons.map.unseen_enemies);
  ExplainJobs(state, reasons, commander);
  ExplainMap(model.graph, reasons.map, commander);
  for (Slot slot = 0; slot < state.slots(); ++slot) {
    const Body& body = state.world.bodies[slot];
    if (body.alive() && body.faction == faction &&
        state.commanders[faction].orders[slot].job != Job::kNone)
      *commander.add_orders() = ExplainOrder(state, slot);
  }
  return out;
}

}  // namespace enfilade
