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
#include "core/sim/commands/mission_commands.h"
#include "core/sim/model.h"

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
  if (!name.empty()) RETURN_IF_ERROR(guests_.CheckNotBarred(name, Clock::now()));
  // With the name of a ticket, a stranger would get its holder's lives and score.
  if (!name.empty() && guests_.FindAbsent(name) != nullptr)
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

}  // namespace enfilade
