#include "server/host/seats/seat_table.h"

#include <algorithm>
#include <random>
#include <utility>

#include <absl/strings/str_cat.h>

#include "core/base/hash.h"
#include "core/base/status.h"
#include "core/base/text.h"
#include "core/base/visible_text.h"
#include "core/defs/schema/faults.h"
#include "core/sim/commands/commands.h"
#include "core/sim/commands/mission_commands.h"
#include "core/sim/entities/seats.h"
#include "core/sim/model.h"
#include "core/sim/state.h"
#include "server/host/seats/player_names.h"

namespace enfilade {

absl::StatusOr<FactionId> FindClientFaction(const v1::MatchInfo& info, const std::string& name) {
  std::vector<std::string> names;
  for (const v1::FactionInfo& faction : info.factions()) {
    if (faction.name() == name) return static_cast<FactionId>(names.size());
    names.push_back(faction.name());
  }
  return BadInput("unknown faction %s%s", Quoted(name), Suggestion(name, names));
}

// For each playable side, with those who have yet to get a body.
std::map<FactionId, int> SeatTable::CountPlayers() const {
  std::map<FactionId, int> players;
  for (const SpawnRules& spawn : model_.rules.player_spawns) players[spawn.faction] = 0;
  for (const auto& [id, seat] : seats_) {
    if (seat.status.ok() && players.contains(seat.side)) ++players[seat.side];
  }
  return players;
}

absl::StatusOr<FactionId> SeatTable::ChooseFaction(const std::string& wanted) const {
  const std::map<FactionId, int> players = CountPlayers();
  if (players.empty()) {
    return absl::FailedPreconditionError("nobody can play: the scenario has no player_spawns");
  }
  if (!wanted.empty()) {
    ASSIGN_OR_RETURN(const FactionId faction, FindClientFaction(info_, wanted));
    if (players.contains(faction)) return faction;
    return BadInput("the faction %s has no player spawn", Quoted(wanted));
  }
  return std::ranges::min_element(players, {}, [](const auto& side) { return side.second; })->first;
}

bool SeatTable::IsSeated(const std::string& name) const {
  const std::string look = VisibleForm(name);
  return std::ranges::any_of(seats_, [&](const auto& entry) {
    return !entry.second.name.empty() && VisibleForm(entry.second.name) == look;
  });
}

absl::StatusOr<SeatId> SeatTable::Join(const std::string& name, const std::string& faction,
                                       const ClientKey& address) {
  const std::lock_guard lock(mutex_);
  ASSIGN_OR_RETURN(const FactionId side, ChooseFaction(faction));
  RETURN_IF_ERROR(guests_.CheckNotBarred(name, Clock::now()));
  // With the name of a ticket, a stranger would get its holder's lives and score.
  if (guests_.FindAbsent(name) != nullptr)
    return absl::AlreadyExistsError("the name " + Quoted(name) + " belongs to a ticket");
  return AddSeat({.name = name,
                  .faction = side,
                  .side = side,
                  .inputs = InputQueue(model_.rules.rate),
                  .address = address,
                  .chose_name = !name.empty(),
                  .chose_faction = !faction.empty()});
}

absl::StatusOr<SeatId> SeatTable::Join(const Ticket& ticket, const ClientKey& address) {
  const std::lock_guard lock(mutex_);
  ASSIGN_OR_RETURN(const FactionId faction, ChooseFaction(ticket.faction));
  ASSIGN_OR_RETURN(const FactionId side, SideOfLocked(ticket));
  if (const std::optional<SeatId> id = SeatOf(ticket)) {
    const Seat& seat = seats_.at(*id);
    if (!seat.vacant_ticks) {
      return absl::AlreadyExistsError("the ticket is in use: " + Quoted(ticket.name) +
                                      " is already seated");
    }
    if (seat.faction == faction) return Reseat(*id, address);
    Vacate(*id);  // The matchmaker has moved it to another side.
  }
  return AddSeat({.name = ticket.name,
                  .faction = faction,
                  .side = side,
                  .inputs = InputQueue(model_.rules.rate),
                  .address = address,
                  .chose_name = true,
                  .chose_faction = true,
                  .ticket = ticket});
}

absl::StatusOr<SeatId> SeatTable::AddSeat(Seat seat) {
  if (!seat.name.empty() && IsSeated(seat.name)) {
    return absl::AlreadyExistsError("another player has the name " + Quoted(seat.name));
  }
  if (std::ssize(seats_) >= max_players_) {
    return absl::ResourceExhaustedError(absl::StrFormat(
        "the match is full: it has %d players, counting those who may resume", max_players_));
  }
  seats_.emplace(++last_seat_, std::move(seat));
  return last_seat_;
}

std::optional<SeatId> SeatTable::SeatOf(const Ticket& ticket) const {
  for (const auto& [id, seat] : seats_) {
    if (seat.ticket && seat.ticket->name == ticket.name) return id;
  }
  return std::nullopt;
}

absl::StatusOr<FactionId> SeatTable::SideOf(const Ticket& ticket) const {
  const std::lock_guard lock(mutex_);
  return SideOfLocked(ticket);
}

// One whom a script has moved to another side does not get back by joining again.
absl::StatusOr<FactionId> SeatTable::SideOfLocked(const Ticket& ticket) const {
  RETURN_IF_ERROR(guests_.CheckNotBarred(ticket.name, Clock::now()));
  if (const std::optional<SeatId> id = SeatOf(ticket)) {
    const Seat& seat = seats_.at(*id);
    if (seat.ticket->faction == ticket.faction) return seat.side;
  }
  const Guest* guest = guests_.FindAbsent(ticket.name);
  if (guest != nullptr && guest->ticket.faction == ticket.faction) return guest->side;
  return FindClientFaction(info_, ticket.faction);
}

void SeatTable::Push(SeatId seat, const v1::PlayerInput& input) {
  const std::lock_guard lock(mutex_);
  if (const auto found = seats_.find(seat); found != seats_.end()) found->second.inputs.Push(input);
}

absl::Status SeatTable::Signal(SeatId seat, const std::string& name) {
  RETURN_IF_ERROR(CheckPlayerSignal(model_.rules, name));
  const std::lock_guard lock(mutex_);
  if (seats_.contains(seat)) seats_.at(seat).requests.AddSignal(name);
  return absl::OkStatus();
}

void SeatTable::Ask(SeatId seat, const v1::Ask& ask) {
  const std::lock_guard lock(mutex_);
  if (seats_.contains(seat)) seats_.at(seat).requests.SetAsk(ask);
}

void SeatTable::ChooseArchetype(SeatId seat, const std::string& archetype) {
  const std::lock_guard lock(mutex_);
  if (seats_.contains(seat)) seats_.at(seat).requests.SetArchetype(archetype);
}

std::string SeatTable::MakeResumable(SeatId seat) {
  std::random_device device;
  std::uniform_int_distribution<uint64_t> bits;
  const std::lock_guard lock(mutex_);
  // A player who was kicked a moment ago has nothing to come back to.
  if (!seats_.contains(seat) || !seats_.at(seat).status.ok()) return "";
  return seats_.at(seat).resume_token = HashText(bits(device)) + HashText(bits(device));
}

absl::StatusOr<SeatId> SeatTable::Resume(const std::string& token,
                                         const std::optional<Ticket>& ticket,
                                         const ClientKey& address) {
  const std::lock_guard lock(mutex_);
  if (ticket) RETURN_IF_ERROR(guests_.CheckNotBarred(ticket->name, Clock::now()));
  // Compares hashes first, so that the time taken says nothing of how much of a guess was right.
  const auto found = std::ranges::find_if(seats_, [&](const auto& entry) {
    return HashBytes(entry.second.resume_token) == HashBytes(token) &&
           entry.second.resume_token == token;
  });
  if (found == seats_.end())
    return absl::NotFoundError("no body is waiting for that resume_token; join afresh");
  const auto holder = [](const std::optional<Ticket>& one) {
    return one ? std::pair(one->name, one->faction) : std::pair<std::string, std::string>();
  };
  if (holder(ticket) != holder(found->second.ticket))
    return absl::PermissionDeniedError("that resume_token is not for the holder of this token");
  return Reseat(found->first, address);
}

SeatId SeatTable::Reseat(SeatId id, const ClientKey& address) {
  auto seat = seats_.extract(id);
  seat.key() = ++last_seat_;
  seat.mapped().vacant_ticks.reset();
  seat.mapped().address = address;
  seats_.insert(std::move(seat));
  return last_seat_;
}

void SeatTable::Leave(SeatId seat, bool for_good) {
  const std::lock_guard lock(mutex_);
  const auto found = seats_.find(seat);
  if (found == seats_.end()) return;
  if (for_good || found->second.resume_token.empty() || !found->second.in_match) {
    Vacate(seat);
  } else {
    found->second.vacant_ticks = 0;
    LimitVacantSeats(ClientKey(found->second.address));
  }
}

void SeatTable::LimitVacantSeats(const ClientKey& address) {
  std::vector<std::pair<Tick, SeatId>> vacant;
  for (const auto& [id, seat] : seats_) {
    if (seat.vacant_ticks && seat.address == address) vacant.emplace_back(-*seat.vacant_ticks, id);
  }
  if (vacant.size() > kMostVacantForAddress) Vacate(std::ranges::min(vacant).second);
}

void SeatTable::Vacate(SeatId id) {
  RemoveFromMatch(seats_.at(id));
  seats_.erase(id);
}

void SeatTable::RemoveFromMatch(Seat& seat) {
  if (!std::exchange(seat.in_match, false)) return;
  leavers_.push_back(seat.name);
  if (seat.ticket) return guests_.NoteLeaving({*seat.ticket, seat.name, seat.side});
  const auto counts_lives = [&](const SpawnRules& spawn) {
    return spawn.faction == seat.faction && spawn.lives;
  };
  if (std::ranges::none_of(model_.rules.player_spawns, counts_lives)) return;
  if (std::ssize(predecessors_) == max_players_) predecessors_.pop_front();
  predecessors_.push_back({seat.name, seat.address, seat.chose_name});
}

absl::Status SeatTable::Kick(const std::string& name, const std::string& reason,
                             Instant barred_until) {
  const std::lock_guard lock(mutex_);
  std::vector<std::string> names;
  for (auto& [id, seat] : seats_) {
    if (seat.name.empty()) continue;
    names.push_back(seat.name);
    if (seat.name != name) continue;
    RemoveFromMatch(seat);
    guests_.Bar(seat.ticket ? seat.ticket->name : name, barred_until);
    if (seat.vacant_ticks) {
      seats_.erase(SeatId{id});
    } else {
      // The seat stays, with nobody in it, until its session has read why.
      seat = {.inputs = InputQueue(model_.rules.rate),
              .status = absl::PermissionDeniedError(absl::StrCat(
                  "a director kicked this player", reason.empty() ? "" : ": ", reason))};
    }
    return absl::OkStatus();
  }
  if (guests_.FindAbsent(name) == nullptr)
    return absl::NotFoundError("unknown player " + Quoted(name) + Suggestion(name, names));
  guests_.Bar(name, barred_until);
  return absl::OkStatus();
}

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

std::optional<FactionId> SeatTable::SideAt(const ClientKey& address) const {
  const std::lock_guard lock(mutex_);
  std::set<FactionId> sides;
  for (const auto& [id, seat] : seats_) {
    if (seat.status.ok() && !seat.ticket && seat.address == address) sides.insert(seat.side);
  }
  return sides.size() == 1 ? std::optional(*sides.begin()) : std::nullopt;
}

absl::Status SeatTable::StatusOf(SeatId seat) const {
  const std::lock_guard lock(mutex_);
  const auto found = seats_.find(seat);
  return found != seats_.end() ? found->second.status
                               : absl::AbortedError("another stream has resumed this player");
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
    player.row = MakeRow(ViewCharacter(model_, state, *slot), state.tick);
    player.slot = *slot;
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
