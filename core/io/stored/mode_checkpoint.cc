#include "core/io/stored/mode_checkpoint.h"

#include <algorithm>

#include "core/sim/lookup.h"

namespace enfilade {
namespace {

bool ObjectiveFits(const Rules& rules, const State& state, const ObjectiveSetup& setup,
                   const ObjectiveStatus& status) {
  const auto is_side = [&](int faction) {
    return faction >= kNoFaction && faction < std::ssize(rules.factions);
  };
  return setup.kind <= ObjectiveKind::kDestroy && status.whereabouts <= Whereabouts::kLost &&
         is_side(setup.first_owner) && is_side(status.owner) && is_side(status.taker) &&
         (!status.carrier.valid() || status.carrier.slot < state.slots()) &&
         (setup.kind != ObjectiveKind::kDestroy || BlockerNamed(rules, setup.subject).ok());
}

bool CommanderFits(const Model& model, const State& state, const Commander& commander) {
  const auto is_ground = [&](NavPoint point) {
    return point.poly == kNoPoly || point.poly < model.level->navmesh().poly_count();
  };
  return std::ranges::all_of(commander.orders, [&](const CommanderOrder& order) {
    return order.job <= Job::kHold && order.way < 2 && is_ground(order.goal) &&
           is_ground(order.via) && order.objective >= (order.works ? 0 : kNoObjective) &&
           order.objective < std::ssize(state.mode.objectives);
  });
}

}  // namespace

bool ModeFits(const Model& model, const State& state) {
  const Rules& rules = model.rules;
  const ModeState& mode = state.mode;
  const auto is_archetype = [&](ArchetypeId id) { return id < rules.archetypes.size(); };
  const auto is_true_objective = [&](const Objective& one) {
    return ObjectiveFits(rules, state, one.setup, one.status) &&
           (one.status.whereabouts != Whereabouts::kCarried || one.status.carrier.valid());
  };
  const auto knows_objectives = [&](const FactionMind& faction) {
    return faction.objectives.size() == mode.objectives.size() &&
           std::ranges::all_of(faction.objectives, [&](const KnownObjective& one) {
             return ObjectiveFits(rules, state, one.setup, one.status);
           });
  };
  return state.commanders.size() == rules.factions.size() &&
         mode.briefings.size() == (rules.mode ? rules.factions.size() : 0) &&
         std::ranges::all_of(mode.objectives, is_true_objective) &&
         std::ranges::all_of(state.factions, knows_objectives) &&
         std::ranges::all_of(
             state.commanders,
             [&](const Commander& one) { return CommanderFits(model, state, one); }) &&
         std::ranges::all_of(
             mode.briefings,
             [&](const Briefing& one) { return std::ranges::all_of(one.offered, is_archetype); }) &&
         std::ranges::all_of(mode.bench,
                             [&](const BenchedBot& one) {
                               return is_archetype(one.bot.archetype) &&
                                      one.bot.faction < rules.factions.size() &&
                                      one.bot.orders.squad == kNoSquad;
                             }) &&
         std::ranges::all_of(mode.absent, [&](const AbsentScorecard& one) {
           return one.faction < rules.factions.size();
         });
}

}  // namespace enfilade
