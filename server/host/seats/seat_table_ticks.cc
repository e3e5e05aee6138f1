// The part of SeatTable that the tick thread calls: from seats to commands, and back from the
// state.
#include <algorithm>
#include <utility>

#include <absl/strings/str_cat.h>

#include "core/base/status.h"
#include "core/base/visible_text.h"
#include "core/defs/schema/faults.h"
#include "core/sim/commands/commands.h"
#include "core/sim/entities/seats.h"
#include "core/sim/model.h"
#include "core/sim/state.h"
#include "server/host/seats/player_names.h"
#include "server/host/seats/seat_table.h"

namespace enfilade {

// A player without a ticket has no identity, so whoever comes under the same name, or from the same
// address under another, is taken for the same person. Trusted clients, such as bots on loopback,
// all share one address, so theirs counts only between the nameless.
std::string SeatTable::TakePredecessor(const Seat& seat) {
  if (seat.ticket) {
    const Guest* guest = guests_.FindAbsent(seat.ticket->name);
    std::string name = guest != nullptr ? guest->name : "";
    guests_.NoteReturn(seat.ticket->name);
    return name;
  }
  auto found = std::ranges::find(predecessors_, seat.name, &Predecessor::name);
  if (found == predecessors_.end()) {
    found = std::ranges::find_if(predecessors_, [&](const Predecessor& earlier) {
      return earlier.address == seat.address &&
             (seat.address || (!earlier.chose_name && !seat.chose_name));
    });
  }
  if (found == predecessors_.end()) return "";
  std::string name = std::move(found->name);
  predecessors_.erase(found);
  return name;
}

v1::Command SeatTable::JoinCommand(const std::string& name, FactionId faction) const {
  v1::Command command;
  command.mutable_join_player()->set_name(name);
  command.mutable_join_player()->set_faction(model_.rules.factions[faction].name);
  return command;
}

// The state does not yet have those who join in this tick, so the seats are counted too.
bool SeatTable::HasRoom(const Rules& rules, const State& state, FactionId side) const {
  if (!rules.mode || rules.mode->team_size == 0 || !Contains(rules.sides, side)) return true;
  const auto is_on_side = [&](const auto& entry) {
    return entry.second.in_match && entry.second.side == side;
  };
  return HasSeatFor(rules, state, side) &&
         std::ranges::count_if(seats_, is_on_side) < rules.mode->team_size;
}

void SeatTable::MoveToSideWithRoom(const Rules& rules, const State& state, Seat& seat) const {
  std::optional<int> fewest;
  for (const auto& [side, players] : CountPlayers()) {
    if (!HasRoom(rules, state, side) || (fewest && *fewest <= players)) continue;
    fewest = players;
    seat.faction = seat.side = side;
  }
}

void SeatTable::Admit(const Model& live, const State& state, Seat& seat,
                      std::vector<v1::Command>& commands) {
  // Someone who comes straight back waits a tick for the old body to go.
  if (std::ranges::count(leavers_, seat.name) > 0) return;
  while (seat.name.empty()) {
    const std::string name = absl::StrCat("player-", ++names_issued_);
    if (!IsReservedName(live, state, name) && !IsSeated(name) && !FindCharacter(state, name) &&
        guests_.FindAbsent(name) == nullptr)
      seat.name = name;
  }
  seat.in_match = offered_.erase(seat.name) > 0;
  if (seat.in_match) return;
  if (!seat.chose_faction && !HasRoom(live.rules, state, seat.side))
    MoveToSideWithRoom(live.rules, state, seat);
  // If this tick's comings and goings decide whether the side is full, the next tick has the
  // answer.
  if (!HasRoom(live.rules, state, seat.side) &&
      (!leavers_.empty() || HasSeatFor(live.rules, state, seat.side)))
    return;
  v1::Command join = JoinCommand(seat.name, seat.side);
  const bool is_reserved =
      IsReservedName(live, state, seat.name) || IsReservedName(live, state, VisibleForm(seat.name));
  seat.status = is_reserved
                    ? absl::AlreadyExistsError("the name " + Quoted(seat.name) + " is taken")
                    : CheckCommand(live, state, join);
  if (absl::IsResourceExhausted(seat.status) && !seat.chose_faction)
    seat.status = Within("no side has a seat free", seat.status);
  seat.in_match = seat.status.ok();
  if (!seat.in_match) return;
  join.mutable_join_player()->set_succeeds(TakePredecessor(seat));
  commands.push_back(std::move(join));
}

std::vector<v1::Command> SeatTable::TakeCommands(const Model& live, const State& state) {
  const std::lock_guard lock(mutex_);
  std::vector<SeatId> expired;
  for (auto& [id, seat] : seats_) {
    if (seat.vacant_ticks && ++*seat.vacant_ticks > live.rules.resume_ticks) expired.push_back(id);
  }
  for (const SeatId id : expired) Vacate(id);

  std::vector<v1::Command> commands;
  for (const std::string& name : leavers_) commands.emplace_back().mutable_remove()->set_who(name);
  for (auto& [id, seat] : seats_) {
    if (!seat.status.ok()) continue;
    if (!seat.in_match) {
      Admit(live, state, seat, commands);
      if (seat.in_match) seat.requests.TakeSignals(seat.name, commands);
      continue;
    }
    if (std::optional<v1::PlayerInput> input = seat.inputs.Pop()) {
      v1::SetInput& set_input = *commands.emplace_back().mutable_set_input();
      set_input.set_player(seat.name);
      *set_input.mutable_input() = *std::move(input);
    }
    seat.requests.TakeSignals(seat.name, commands);
    for (const std::string& reason : seat.requests.TakeChoices(live, state, seat.name, commands)) {
      FrameEvent& refusal = refusals_.emplace_back(FrameEvent{.addressee = id});
      refusal.message.set_tick(state.tick + 1);
      refusal.message.mutable_command_rejected()->set_reason(reason);
    }
  }
  leavers_.clear();
  return commands;
}

FrameEvents SeatTable::TakeRefusals() {
  const std::lock_guard lock(mutex_);
  return std::exchange(refusals_, {});
}

std::vector<v1::TicketHolder> SeatTable::TicketHolders() const {
  const std::lock_guard lock(mutex_);
  std::vector<v1::TicketHolder> holders;
  const auto add = [&](const Guest& guest, bool left) {
    v1::TicketHolder& holder = holders.emplace_back();
    holder.set_name(guest.name);
    holder.set_subject(guest.ticket.subject);
    holder.set_faction(info_.factions(guest.side).name());
    holder.set_left(left);
    holder.set_kicked(guest.kicked);
  };
  for (const auto& [id, seat] : seats_) {
    if (seat.ticket && seat.in_match)
      add({*seat.ticket, seat.name, seat.side}, /*left=*/seat.vacant_ticks.has_value());
  }
  for (const auto& [name, guest] : guests_.absent()) add(guest, /*left=*/true);
  std::ranges::sort(holders, {}, [](const v1::TicketHolder& holder) { return holder.name(); });
  return holders;
}

void SeatTable::FollowRenaming(const FrameEvents& events) {
  const std::lock_guard lock(mutex_);
  for (const FrameEvent& event : events) {
    if (!event.message.has_renamed()) continue;
    const std::string& from = event.message.renamed().from();
    std::ranges::replace(leavers_, from, event.message.actor());
    for (auto& [id, seat] : seats_) {
      if (seat.in_match && seat.name == from) seat.name = event.message.actor();
    }
  }
}

std::map<SeatId, FramePlayer> SeatTable::ViewPlayers(const Model& live, const State& state) {
  const std::lock_guard lock(mutex_);
  std::map<SeatId, FramePlayer> players;
  for (auto& [id, seat] : seats_) {
    if (!seat.in_match) continue;
    const std::optional<Slot> slot = FindCharacter(state, seat.name);
    if (!slot) {
      seat.in_match = false;
      if (seat.ticket) guests_.NoteLeaving({*seat.ticket, seat.name, seat.side});
      // A director's command may have taken the side's last seat in the same tick.
      seat.status = HasSeatFor(live.rules, state, seat.side)
                        ? absl::AbortedError("the match has no place for " + Quoted(seat.name))
                        : CheckCommand(live, state, JoinCommand(seat.name, seat.side));
      continue;
    }
    seat.side = state.roster.characters[*slot].faction;
    FramePlayer& player = players[id];
    player.row = MakeRow(ViewCharacter(model_, state, *slot));
    player.next_archetype = state.roster.characters[*slot].archetype;
    player.view = ViewPlayer(live, state, *slot);
    const auto& kinds = model_.rules.archetypes[state.world.bodies[*slot].archetype].grenades;
    player.grenade_kinds.assign(kinds.begin(), kinds.end());
    // The queue's count goes on while the body is dead.
    player.view.last_input = seat.inputs.last_sequence();
  }
  return players;
}

void SeatTable::OfferBodies(const State& state) {
  const std::lock_guard lock(mutex_);
  for (const Character& character : state.roster.characters) {
    if (character.is_player && !character.is_puppet && !character.removed())
      offered_.insert(character.name);
  }
}

void SeatTable::BeginRound() {
  const std::lock_guard lock(mutex_);
  offered_.clear();
  predecessors_.clear();
  leavers_.clear();
  guests_.BeginRound();
  for (auto& [id, seat] : seats_) {
    seat.in_match = false;
    seat.side = seat.faction;
    seat.inputs = InputQueue(model_.rules.rate);
  }
}

}  // namespace enfilade
