#include "core/sim/entities/objective_setup.h"

#include <utility>
#include <vector>

namespace enfilade {

void PutObjectiveInPlace(int index, State& state) {
  Objective& objective = state.mode.objectives[index];
  objective.status = {.owner = objective.setup.first_owner, .position = objective.setup.area.base};
  for (FactionMind& faction : state.factions) {
    faction.objectives.resize(state.mode.objectives.size());
    faction.objectives[index] = {objective.setup, objective.status, state.tick, state.tick};
  }
  for (Commander& commander : state.commanders) commander.next_thought = 0;
}

void AnnounceSetup(int index, bool with_owner, State& state) {
  const Objective& objective = state.mode.objectives[index];
  for (FactionMind& faction : state.factions) {
    faction.objectives[index].setup = objective.setup;
    if (with_owner) faction.objectives[index].status.owner = objective.status.owner;
  }
  for (Commander& commander : state.commanders) commander.next_thought = 0;
}

void ExchangeObjectives(FactionId one, FactionId other, std::span<ObjectiveSetup* const> setups) {
  std::array<std::vector<ObjectiveSetup*>, 2> things;
  for (ObjectiveSetup* setup : setups) {
    if (setup->kind == ObjectiveKind::kCarry &&
        (setup->first_owner == one || setup->first_owner == other))
      things.at(setup->first_owner == one ? 0 : 1).push_back(setup);
  }
  const bool things_pair_off = things[0].size() == things[1].size();
  for (size_t i = 0; things_pair_off && i < things[0].size(); ++i) {
    std::swap(things[0][i]->area, things[1][i]->area);
    std::swap(things[0][i]->has_destination, things[1][i]->has_destination);
    std::swap(things[0][i]->destination, things[1][i]->destination);
  }
  for (ObjectiveSetup* setup : setups) {
    const bool keeps_its_owner = setup->kind == ObjectiveKind::kEscort ||
                                 (things_pair_off && setup->kind == ObjectiveKind::kCarry);
    if (keeps_its_owner || (setup->first_owner != one && setup->first_owner != other)) continue;
    setup->first_owner = setup->first_owner == one ? other : one;
  }
}

}  // namespace enfilade
