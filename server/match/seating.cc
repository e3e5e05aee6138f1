#include "server/match/seating.h"

#include <algorithm>
#include <random>
#include <utility>

#include <absl/strings/str_cat.h>

#include "core/base/hash.h"
#include "core/base/status.h"
#include "core/base/text.h"
#include "core/defs/faults.h"
#include "core/sim/commands.h"
#include "core/sim/mission_commands.h"
#include "core/sim/model.h"
#include "core/sim/state.h"

namespace enfilade {

absl::StatusOr<FactionId> FindClientFaction(const v1::MatchInfo& info, const std::string& name) {
  std::vector<std::string> names;
  for (const v1::FactionInfo& faction : info.factions()) {
    if (faction.name() == name) return static_cast<FactionId>(names.size());
    names.push_back(faction.name());
  }
  return BadInput("unknown faction %s%s", Quoted(name), Suggestion(name, names));
}

absl::StatusOr<FactionId> Seating::ChooseFaction(const std::string& wanted) const {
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

bool Seating::IsSeated(const std::string& name) const {
  return std::ranges::any_of(seats_, [&](const auto& entry) { return entry.second.name == name; });
}

absl::StatusOr<SeatId> Seating::Join(const std::string& name, const std::string& faction) {
  const std::lock_guard lock(mutex_);
  ASSIGN_OR_RETURN(const FactionId side, ChooseFaction(faction));
  if (!name.empty() && IsSeated(name)) {
    return absl::AlreadyExistsError("another player has the name " + Quoted(name));
  }
  seats_.emplace(++last_seat_, Seat{name, side, InputQueue(model_.rules.rate)});
  return last_seat_;
}

void Seating::Push(SeatId seat, const v1::PlayerInput& input) {
  const std::lock_guard lock(mutex_);
  if (const auto found = seats_.find(seat); found != seats_.end()) found->second.inputs.Push(input);
}

absl::Status Seating::Signal(SeatId seat, const std::string& name) {
  constexpr size_t kMostSignalsInTick = 8;
  RETURN_IF_ERROR(CheckPlayerSignal(model_.rules, name));
  const std::lock_guard lock(mutex_);
  if (!seats_.contains(seat)) return absl::OkStatus();
  std::vector<std::string>& signals = seats_.at(seat).signals;
  if (signals.size() < kMostSignalsInTick) signals.push_back(name);
  return absl::OkStatus();
}

std::string Seating::MakeResumable(SeatId seat) {
  std::random_device device;
  std::uniform_int_distribution<uint64_t> bits;
  const std::lock_guard lock(mutex_);
  return seats_.at(seat).resume_token = HashText(bits(device)) + HashText(bits(device));
}

absl::StatusOr<SeatId> Seating::Resume(const std::string& token) {
  const std::lock_guard lock(mutex_);
  // By their hashes first, so that the time taken says nothing of how much of a guess was right.
  const auto found = std::ranges::find_if(seats_, [&](const auto& entry) {
    return HashBytes(entry.second.resume_token) == HashBytes(token) &&
           entry.second.resume_token == token;
  });
  if (found == seats_.end())
    return absl::NotFoundError("no body is waiting for that resume_token; join afresh");
  auto seat = seats_.extract(found);
  seat.key() = ++last_seat_;
  seat.mapped().vacant_ticks.reset();
  seats_.insert(std::move(seat));
  return last_seat_;
}

void Seating::Leave(SeatId seat, bool for_good) {
  const std::lock_guard lock(mutex_);
  const auto found = seats_.find(seat);
  if (found == seats_.end()) return;
  if (for_good || found->second.resume_token.empty() || !found->second.in_match) {
    Vacate(seat);
  } else {
    found->second.vacant_ticks = 0;
  }
}

void Seating::Vacate(SeatId seat) {
  if (seats_.at(seat).in_match) leavers_.push_back(seats_.at(seat).name);
  seats_.erase(seat);
}

absl::Status Seating::StatusOf(SeatId seat) const {
  const std::lock_guard lock(mutex_);
  const auto found = seats_.find(seat);
  return found != seats_.end() ? found->second.status
                               : absl::AbortedError("another stream has resumed this player");
}

v1::Command Seating::JoinCommand(const std::string& name, FactionId faction) const {
  v1::Command command;
  command.mutable_join_player()->set_name(name);
  command.mutable_join_player()->set_faction(model_.rules.factions[faction].name);
  return command;
}

void Seating::Admit(const State& state, Seat& seat, std::vector<v1::Command>& commands) {
  // Someone who comes straight back waits a tick for the old body to go.
  if (std::ranges::count(leavers_, seat.name) > 0) return;
  while (seat.name.empty()) {
    const std::string name = absl::StrCat("player-", ++names_issued_);
    const bool is_spawn = std::ranges::count(model_.rules.spawns, name, &SpawnRules::name) > 0;
    if (!is_spawn && !IsSeated(name) && !FindCharacter(state, name)) seat.name = name;
  }
  seat.in_match = offered_.erase(seat.name) > 0;
  if (seat.in_match) return;
  v1::Command join = JoinCommand(seat.name, seat.faction);
  seat.status = CheckCommand(model_, state, join);
  seat.in_match = seat.status.ok();
  if (seat.in_match) commands.push_back(std::move(join));
}

std::vector<v1::Command> Seating::TakeCommands(const Rules& rules, const State& state) {
  const std::lock_guard lock(mutex_);
  std::vector<SeatId> expired;
  for (auto& [id, seat] : seats_) {
    if (seat.vacant_ticks && ++*seat.vacant_ticks > rules.resume_ticks) expired.push_back(id);
  }
  for (const SeatId id : expired) Vacate(id);

  std::vector<v1::Command> commands;
  for (const std::string& name : leavers_) commands.emplace_back().mutable_remove()->set_who(name);
  for (auto& [id, seat] : seats_) {
    if (!seat.status.ok()) continue;
    if (!seat.in_match) {
      Admit(state, seat, commands);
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

std::map<SeatId, FramePlayer> Seating::ViewPlayers(const State& state, Tick tick) {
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
    player.view = ViewPlayer(state, *slot);
    const auto& kinds = model_.rules.archetypes[state.world.bodies[*slot].archetype].grenades;
    player.grenade_kinds.assign(kinds.begin(), kinds.end());
    // The queue's count goes on while the body is dead.
    player.view.last_input = seat.inputs.last_sequence();
  }
  return players;
}

void Seating::OfferBodies(const State& state) {
  const std::lock_guard lock(mutex_);
  for (const Character& character : state.roster.characters) {
    if (character.is_player && !character.is_puppet && !character.removed())
      offered_.insert(character.name);
  }
}

void Seating::BeginRound() {
  const std::lock_guard lock(mutex_);
  offered_.clear();
  leavers_.clear();
  for (auto& [id, seat] : seats_) {
    seat.in_match = false;
    seat.inputs = InputQueue(model_.rules.rate);
  }
}

}  // namespace enfilade
