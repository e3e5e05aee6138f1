#include "core/sim/mode/commanding.h"

#include <algorithm>
#include <map>

#include "core/mind/arbiter/decide.h"
#include "core/mind/faction/command.h"
#include "core/sim/entities/bases.h"
#include "core/sim/entities/squads.h"
#include "core/sim/mode/call_outs.h"
#include "core/sim/mode/objectives.h"
#include "core/sim/mode/referee.h"

namespace enfilade {
namespace {

SkillSet ObjectiveSkill(const Model& model) { return OnlySkill(model.ai.SkillNamed("objective")); }

// Bystanders and dummies are left out, unless they are what is being escorted.
bool Obeys(const Model& model, const State& state, Slot slot) {
  const Body& body = state.world.bodies[slot];
  const Mind& mind = state.minds[slot];
  if (body.is_player || !mind.IsFreeForOrders() ||
      (mind.orders.removed_skills & ObjectiveSkill(model)) != 0)
    return false;
  const SkillSet listed = model.ai.archetypes[body.archetype].listed;
  const bool fights = state.world.guns[slot].armed() || (listed & model.ai.strike_skills) != 0;
  return (fights && listed != 0) || std::ranges::any_of(state.factions[body.faction].objectives,
                                                        [&](const KnownObjective& one) {
                                                          return one.status.carrier.slot == slot;
                                                        });
}

// In a mode all know where the bases are. A mission's enemies are its secret, so there they are
// expected from the first objective.
void FindBases(const Model& model, const State& state, CommanderView& view) {
  const Rules& rules = model.rules;
  const std::span<const Base> own = BasesOf(model, state, view.faction);
  view.base = own.empty() ? model.graph[0].middle : own.front().at;
  view.enemy_base = view.base;
  if (!view.known.objectives.empty())
    view.enemy_base = {view.known.objectives.front().setup.area.base};
  for (size_t other = 0; rules.mode && other < rules.factions.size(); ++other) {
    const std::span<const Base> theirs = BasesOf(model, state, other);
    if (!view.IsEnemy(static_cast<int>(other)) || !Contains(rules.sides, other) || theirs.empty())
      continue;
    view.enemy_base = theirs.front().at;
    return;
  }
}

CommanderView ViewFor(const Model& model, const State& state, FactionId faction) {
  constexpr float kLeastSpeed = 0.1F;
  const Rules& rules = model.rules;
  CommanderView view{rules,   *model.level, model.graph, state.factions[faction],
                     faction, state.seed,   state.tick};
  for (Slot slot = 0; slot < state.slots(); ++slot) {
    const Body& body = state.world.bodies[slot];
    if (body.faction != faction || state.roster.characters[slot].removed()) continue;
    ++view.team_size;
    if (!body.alive()) continue;
    view.members.push_back({slot, body.at, Flat(body.velocity),
                            std::max(rules.archetypes[body.archetype].body.run_speed, kLeastSpeed),
                            Obeys(model, state, slot),
                            body.is_player ? nullptr : &state.minds[slot].beliefs});
  }
  FindBases(model, state, view);

  std::optional<int> best_other;
  for (size_t other = 0; other < state.scores.size(); ++other) {
    if (other != faction && Contains(rules.sides, other))
      best_other = std::max(best_other.value_or(INT32_MIN), state.scores[other].points);
  }
  view.lead = state.scores[faction].points - best_other.value_or(0);
  view.lateness = ShareOfMatchPlayed(rules, state);
  if (const std::optional<Tick> end = EndOfClock(rules, state))
    view.seconds_left = rules.rate.Seconds(*end - state.tick);
  view.respawning = state.mode.respawning && rules.mode.has_value();
  return view;
}

void GiveTheSkill(const Model& model, Slot slot, State& state) {
  Mind& mind = state.minds[slot];
  if ((mind.orders.added_skills & ObjectiveSkill(model)) != 0) return;
  mind.orders.added_skills |= ObjectiveSkill(model);
  RefreshSkills(model.ai, state.WakeMind(slot));
}

// A squad that is right stays as it is, and so keeps its plan.
void FormSquadsAsOrdered(const Model& model, const CommanderView& view, State& state) {
  const Commander& commander = state.commanders[view.faction];
  std::map<int, std::vector<Slot>> wanted;
  for (const Subordinate& member : view.members) {
    const CommanderOrder* order = commander.OrderFor(member.slot);
    if (!member.obeys || order == nullptr) continue;
    wanted[order->squad].push_back(member.slot);
    const int squad = state.minds[member.slot].orders.squad;
    if (squad == kNoSquad) continue;
    Slot leader = state.squads[squad].leader;
    if (view.Member(leader) == nullptr) {
      leader = *std::ranges::find_if(state.squads[squad].members,
                                     [&](Slot slot) { return state.world.bodies[slot].alive(); });
    }
    const CommanderOrder* leaders = commander.OrderFor(leader);
    if (leaders == nullptr || leaders->squad != order->squad) LeaveSquad(member.slot, state);
  }
  for (auto& [number, members] : wanted) {
    std::ranges::stable_partition(
        members, [&](Slot slot) { return state.minds[slot].orders.squad != kNoSquad; });
    FormSquad(model, members, /*stays=*/true, state);
  }
}

std::optional<SpokenCall> CallForOrder(const CommanderOrder& order, const State& state) {
  if (order.objective == kNoObjective) return std::nullopt;
  const std::string name = SpokenName(state.mode.objectives[order.objective].setup);
  const auto call = [&](CallKind kind, const std::string& text) {
    return SpokenCall{kind, text, order.reason, order.goal.position, order.objective};
  };
  if (order.job == Job::kAttack && order.gathers)
    return call(CallKind::kGathering, "Group up, and then " + name);
  if (order.job == Job::kAttack) return call(CallKind::kAttacking, "Going for " + name);
  if (order.job == Job::kDefend) return call(CallKind::kDefending, "Defending " + name);
  if (order.job == Job::kFetch) return call(CallKind::kFetching, "Getting " + name);
  if (order.job == Job::kEscort) return call(CallKind::kEscorting, "Covering our man");
  if (order.job == Job::kIntercept) return call(CallKind::kIntercepting, "Cutting their man off");
  return std::nullopt;
}

}  // namespace

bool HasCommander(const Rules& rules, const State& state, FactionId faction) {
  return Contains(rules.sides, faction) && (rules.mode || HasObjectivesInPlay(state));
}

CommanderReasons RunCommander(const Model& model, FactionId faction, State& state) {
  const CommanderView view = ViewFor(model, state, faction);
  Commander& commander = state.commanders[faction];
  commander.orders.resize(state.slots());
  std::vector<bool> was_gathering;
  was_gathering.reserve(view.members.size());
  for (const Subordinate& member : view.members)
    was_gathering.push_back(commander.orders[member.slot].gathers);

  CommanderReasons reasons = Command(view, commander);
  for (size_t i = 0; i < view.members.size(); ++i) {
    const Slot slot = view.members[i].slot;
    CommanderOrder& order = commander.orders[slot];
    // In a mission, one who has no objective goes back to what it was doing.
    if (order.job == Job::kHunt && !model.rules.mode) order = {};
    if (commander.OrderFor(slot) == nullptr) continue;
    GiveTheSkill(model, slot, state);
    if (order.tick != state.tick && order.gathers == was_gathering[i]) continue;
    if (const std::optional<SpokenCall> call = CallForOrder(order, state))
      CallOut(model, slot, *call, state);
  }
  if (view.settings().kind == CommanderKind::kStandard) FormSquadsAsOrdered(model, view, state);
  for (const Subordinate& member : view.members) {
    if (member.obeys && view.settings().kind == CommanderKind::kNearest)
      LeaveSquad(member.slot, state);
  }
  return reasons;
}

void PassOnRequest(const Model& model, Slot player, Job job, NavPoint place, State& state) {
  const FactionId faction = state.world.bodies[player].faction;
  const CommanderView view = ViewFor(model, state, faction);
  Commander& commander = state.commanders[faction];
  commander.orders.resize(state.slots());
  const std::vector<Slot> answering =
      AnswerRequest(view, *view.Member(player), job, place, commander);
  if (answering.empty() || job == Job::kNone) return;
  const std::string reason = state.roster.characters[player].name + " asked it to";
  const bool is_here = Distance(place.position, state.world.bodies[player].position()) < 1;
  CallOut(model, answering.front(),
          job == Job::kFollow
              ? SpokenCall{CallKind::kFollowing, "With you", reason, place.position}
              : SpokenCall{CallKind::kHolding, is_here ? "Holding here" : "Moving there", reason,
                           place.position},
          state);
}

void RunCommanders(const Frame& frame) {
  State& state = frame.state;
  for (size_t faction = 0; faction < state.commanders.size(); ++faction) {
    Commander& commander = state.commanders[faction];
    if (!HasCommander(frame.model.rules, state, faction)) {
      commander.orders.clear();
    } else if (state.tick >= commander.next_thought) {
      RunCommander(frame.model, faction, state);
    }
  }
}

}  // namespace enfilade
