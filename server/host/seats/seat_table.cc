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

absl::StatusOr<FactionId> SeatTable::ChooseFaction(const std::string& wanted) const {
  std::map<FactionId, int> players;
  for (const SpawnRules& spawn : model_.rules.player_spawns) players[spawn.faction] = 0;
  if (players.empty()) {
    return absl::FailedPreconditionError("nobody can play: the scenario has no player_spawns");
  }
  if (!wanted.empty()) {
    ASSIGN_OR_RETURN(const FactionId faction, FindClientFaction(info_, wanted));
    if (players.contains(faction)) return faction;
    return BadInput("the faction %s has no player spawn", Quoted(wanted));
  }
  for (const auto& [id, seat] : seats_) ++players[seat.faction];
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
  if (!name.empty() && IsSeated(name)) {
    return absl::AlreadyExistsError("another player has the name " + Quoted(name));
  }
  if (std::ssize(seats_) >= max_players_) {
    return absl::ResourceExhaustedError(absl::StrFormat(
        "the match is full: it has %d players, counting those who may resume", max_players_));
  }
  seats_.emplace(++last_seat_,
                 Seat{name, side, InputQueue(model_.rules.rate), address, !name.empty()});
  return last_seat_;
}

void SeatTable::Push(SeatId seat, const v1::PlayerInput& input) {
  const std::lock_guard lock(mutex_);
  if (const auto found = seats_.find(seat); found != seats_.end()) found->second.inputs.Push(input);
}

absl::Status SeatTable::Signal(SeatId seat, const std::string& name) {
  constexpr size_t kMostSignalsInTick = 8;
  RETURN_IF_ERROR(CheckPlayerSignal(model_.rules, name));
  const std::lock_guard lock(mutex_);
  if (!seats_.contains(seat)) return absl::OkStatus();
  std::vector<std::string>& signals = seats_.at(seat).signals;
  if (signals.size() < kMostSignalsInTick) signals.push_back(name);
  return absl::OkStatus();
}

std::string SeatTable::MakeResumable(SeatId seat) {
  std::random_device device;
  std::uniform_int_distribution<uint64_t> bits;
  const std::lock_guard lock(mutex_);
  return seats_.at(seat).resume_token = HashText(bits(device)) + HashText(bits(device));
}

absl::StatusOr<SeatId> SeatTable::Resume(const std::string& token, const ClientKey& address) {
  const std::lock_guard lock(mutex_);
  // Compares hashes first, so that the time taken says nothing of how much of a guess was right.
  const auto found = std::ranges::find_if(seats_, [&](const auto& entry) {
    return HashBytes(entry.second.resume_token) == HashBytes(token) &&
           entry.second.resume_token == token;
  });
  if (found == seats_.end())
    return absl::NotFoundError("no body is waiting for that resume_token; join afresh");
  auto seat = seats_.extract(found);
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
  const Seat& seat = seats_.at(id);
  const auto counts_lives = [&](const SpawnRules& spawn) {
    return spawn.faction == seat.faction && spawn.lives;
  };
  if (seat.in_match) leavers_.push_back(seat.name);
  if (seat.in_match && std::ranges::any_of(model_.rules.player_spawns, counts_lives)) {
    if (std::ssize(predecessors_) == max_players_) predecessors_.pop_front();
    predecessors_.push_back({seat.name, seat.address, seat.chose_name});
  }
  seats_.erase(id);
}

// A player has no identity, so whoever comes under the same name, or from the same address under
// another, is taken for the same person. Trusted clients, such as bots on loopback, all share
// one address, so theirs counts only between the nameless.
std::string SeatTable::TakePredecessor(const Seat& seat) {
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
    if (seat.address == address) sides.insert(seat.faction);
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

void SeatTable::Admit(const Model& live, const State& state, Seat& seat,
                      std::vector<v1::Command>& commands) {
  // Someone who comes straight back waits a tick for the old body to go.
  if (std::ranges::count(leavers_, seat.name) > 0) return;
  while (seat.name.empty()) {
    const std::string name = absl::StrCat("player-", ++names_issued_);
    if (!IsReservedName(live, state, name) && !IsSeated(name) && !FindCharacter(state, name))
      seat.name = name;
  }
  seat.in_match = offered_.erase(seat.name) > 0;
  if (seat.in_match) return;
  v1::Command join = JoinCommand(seat.name, seat.faction);
  const bool is_reserved =
      IsReservedName(live, state, seat.name) || IsReservedName(live, state, VisibleForm(seat.name));
  seat.status = is_reserved
                    ? absl::AlreadyExistsError("the name " + Quoted(seat.name) + " is taken")
                    : CheckCommand(model_, state, join);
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
    } else if (std::optional<v1::PlayerInput> input = seat.inputs.Pop()) {
      v1::SetInput& set_input = *commands.emplace_back().mutable_set_input();
      set_input.set_player(seat.name);
      *set_input.mutable_input() = *std::move(input);
    }
    if (!seat.in_match) continue;
    for (const std::string& name : std::exchange(seat.signals, {})) {
      v1::Signal& signal = *commands.emplace_back().mutable_signal();
      signal.set_name(name);
      signal.set_sender(seat.name);
    }
  }
  leavers_.clear();
  return commands;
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

std::map<SeatId, FramePlayer> SeatTable::ViewPlayers(const State& state, Tick tick) {
  const std::lock_guard lock(mutex_);
  std::map<SeatId, FramePlayer> players;
  for (auto& [id, seat] : seats_) {
    if (!seat.in_match) continue;
    const std::optional<Slot> slot = FindCharacter(state, seat.name);
    if (!slot) {
      seat.in_match = false;
      seat.status = absl::AbortedError("the match has no place for " + Quoted(seat.name));
      continue;
    }
    FramePlayer& player = players[id];
    player.row = MakeRow(ViewCharacter(model_, state, *slot), tick);
    player.slot = *slot;
    player.view = ViewPlayer(model_, state, *slot);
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
  for (auto& [id, seat] : seats_) {
    seat.in_match = false;
    seat.inputs = InputQueue(model_.rules.rate);
  }
}

}  // namespace enfilade
