#include "core/sim/entities/squads.h"

#include <algorithm>
#include <utility>

#include "core/mind/arbiter/decide.h"

namespace enfilade {
namespace {

void SetSquad(Slot slot, int squad, State& state) {
  state.roster.characters[slot].orders.squad = squad;
  if (slot >= state.minds.size()) return;  // Its first life is yet to begin.
  state.minds[slot].orders.squad = squad;
  state.WakeMind(slot).assignment = {};
}

// A squad plans only with those whose orders are its leader's.
void ShareOrders(const Model& model, Slot from, Slot to, State& state) {
  const StandingOrders& theirs = state.roster.characters[from].orders;
  StandingOrders& own = state.roster.characters[to].orders;
  Mind& mind = state.WakeMind(to);
  own.order = {theirs.order.kind, std::max(own.order.number, theirs.order.number) + 1,
               theirs.order.goal, theirs.order.polygon};
  mind.orders.order = own.order;
  own.zone = theirs.zone;
  GiveZone(own.zone, mind);
  if (own.patrol != theirs.patrol) {
    // Its place on the old path means nothing on the new, so every skill starts afresh.
    own.patrol = mind.orders.patrol = theirs.patrol;
    mind.arbiter = {};
    mind.memories = {.of_lua = std::move(mind.memories.of_lua)};
  }
  RefreshSkills(model.ai, mind);
}

}  // namespace

std::vector<Slot> MembersOfSquad(const State& state, Slot slot) {
  const int squad = state.roster.characters[slot].orders.squad;
  return squad == kNoSquad ? std::vector<Slot>() : state.squads[squad].members;
}

void AddSquad(std::vector<Slot> members, State& state) {
  if (members.size() < 2) return;
  for (const Slot slot : members) SetSquad(slot, static_cast<int>(state.squads.size()), state);
  state.squads.push_back({std::move(members)});
}

void LeaveSquad(Slot slot, State& state) {
  const int index = state.roster.characters[slot].orders.squad;
  if (index == kNoSquad) return;
  SetSquad(slot, kNoSquad, state);
  Squad& squad = state.squads[index];
  std::erase(squad.members, slot);
  if (squad.leader == slot) squad.leader = kNoSlot;
  if (squad.members.size() > 1) return;

  for (const Slot last : squad.members) SetSquad(last, kNoSquad, state);
  std::swap(squad, state.squads.back());
  state.squads.pop_back();
  if (index == std::ssize(state.squads)) return;
  for (const Slot moved : squad.members)
    state.roster.characters[moved].orders.squad = state.minds[moved].orders.squad = index;
}

void FormSquad(const Model& model, std::span<const Slot> members, bool stays, State& state) {
  const Slot first = members.front();
  if (!stays) LeaveSquad(first, state);
  for (const Slot slot : members.subspan(1)) {
    const int own = state.roster.characters[slot].orders.squad;
    if (slot == first || (own != kNoSquad && own == state.roster.characters[first].orders.squad))
      continue;
    LeaveSquad(slot, state);
    ShareOrders(model, first, slot, state);
    if (const int squad = state.roster.characters[first].orders.squad; squad != kNoSquad) {
      state.squads[squad].members.push_back(slot);
      SetSquad(slot, squad, state);
    } else {
      AddSquad({first, slot}, state);
    }
  }
}

}  // namespace enfilade
