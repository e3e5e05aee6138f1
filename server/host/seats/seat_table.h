// The players of a match. Sessions take seats and fill them with inputs from any thread; the tick
// thread turns that into commands.
#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "enfilade/v1/match_info.pb.h"
#include "enfilade/v1/results.pb.h"
#include "server/host/seats/guest_list.h"
#include "server/host/seats/input_queue.h"
#include "server/host/seats/player_requests.h"
#include "server/ops/access/client_addresses.h"
#include "server/replication/frame.h"

namespace enfilade {

inline constexpr int kDefaultMaxPlayers = 512;

class SeatTable {
 public:
  // The most vacant seats for one address. Past it, the seat that has waited longest is given up.
  // All trusted clients count as one address.
  static constexpr int kMostVacantForAddress = 32;

  // `max_players` counts vacant seats too.
  SeatTable(const Model& model, const v1::MatchInfo& info, int max_players)
      : model_(model), info_(info), max_players_(max_players) {}

  // An empty name or faction is chosen for the player. A name is checked against the match at the
  // next tick, so a seat can still be refused.
  absl::StatusOr<SeatId> Join(const std::string& name, const std::string& faction,
                              const ClientKey& address);
  // A ticket has one seat. If that is waiting for its player, this takes it back.
  absl::StatusOr<SeatId> Join(const Ticket& ticket, const ClientKey& address);
  // Makes a seat outlast its stream. Returns the secret that takes it back.
  std::string MakeResumable(SeatId seat);
  // Takes a seat back. It gets a new id, so that its old stream, if still open, loses it. A seat
  // that was taken with a ticket needs one of the same name.
  absl::StatusOr<SeatId> Resume(const std::string& token, const std::optional<Ticket>& ticket,
                                const ClientKey& address);

  void Push(SeatId seat, const v1::PlayerInput& input);
  // Fails unless the scenario lets players send that signal.
  absl::Status Signal(SeatId seat, const std::string& name);
  // These two are checked at the next tick. See TakeRefusals.
  void Ask(SeatId seat, const v1::Ask& ask);
  void ChooseArchetype(SeatId seat, const std::string& archetype);
  // A resumable seat waits, unless it is left `for_good`.
  void Leave(SeatId seat, bool for_good);

  // Takes away the seat of the player of that name, and bars the name.
  absl::Status Kick(const std::string& name, const std::string& reason, Instant barred_until);

  // An error if the seat was refused, its player was kicked or removed, or another stream has
  // resumed it.
  absl::Status StatusOf(SeatId seat) const;

  // The side that the players at that address are on, if there is just one.
  std::optional<FactionId> SideAt(const ClientKey& address) const;
  // The side that a ticket's holder is on, or would join. Fails if the holder is barred.
  absl::StatusOr<FactionId> SideOf(const Ticket& ticket) const;

  // The rest is for the tick thread.

  // `live` is the model as it is tuned now.
  std::vector<v1::Command> TakeCommands(const Model& live, const State& state);

  // Call these after the step that carried out the commands from TakeCommands.
  void FollowRenaming(const FrameEvents& events);
  std::map<SeatId, FramePlayer> ViewPlayers(const Model& live, const State& state);
  // A `command_rejected` for each request that TakeCommands left out, for that player alone.
  FrameEvents TakeRefusals();
  // Those who have played in this round with a ticket, in order of name.
  std::vector<v1::TicketHolder> TicketHolders() const;

  // Everyone joins again, under the same name and faction.
  void BeginRound();

  // Lets each player's body in a loaded state be taken over by whoever joins under its name.
  void OfferBodies(const State& state);

 private:
  struct Seat {
    std::string name;
    FactionId faction = 0;  // The one that it joins at the start of a round.
    FactionId side = 0;     // The one that it is on, since a script may move it.
    InputQueue inputs;
    ClientKey address;
    bool chose_name = false;
    bool chose_faction = false;
    std::optional<Ticket> ticket;
    bool in_match = false;
    absl::Status status;
    PlayerRequests requests;
    std::string resume_token;
    std::optional<Tick> vacant_ticks;  // Ticks since the seat's stream ended.
  };

  // A player who has left a side whose lives are counted.
  struct Predecessor {
    std::string name;
    ClientKey address;
    bool chose_name = false;
  };

  std::map<FactionId, int> CountPlayers() const;
  absl::StatusOr<FactionId> ChooseFaction(const std::string& wanted) const;
  absl::StatusOr<FactionId> SideOfLocked(const Ticket& ticket) const;
  std::optional<SeatId> SeatOf(const Ticket& ticket) const;
  absl::StatusOr<SeatId> AddSeat(Seat seat);
  SeatId Reseat(SeatId id, const ClientKey& address);
  void RemoveFromMatch(Seat& seat);
  void Vacate(SeatId id);
  void LimitVacantSeats(const ClientKey& address);
  std::string TakePredecessor(const Seat& seat);
  bool IsSeated(const std::string& name) const;
  v1::Command JoinCommand(const std::string& name, FactionId faction) const;
  bool HasRoom(const Rules& rules, const State& state, FactionId side) const;
  void MoveToSideWithRoom(const Rules& rules, const State& state, Seat& seat) const;
  void Admit(const Model& live, const State& state, Seat& seat, std::vector<v1::Command>& commands);

  const Model& model_;
  const v1::MatchInfo& info_;
  const int max_players_;
  mutable std::mutex mutex_;
  std::map<SeatId, Seat> seats_;
  std::vector<std::string> leavers_;
  std::deque<Predecessor> predecessors_;  // Of this round, oldest first.
  std::set<std::string> offered_;
  GuestList guests_;
  FrameEvents refusals_;
  SeatId last_seat_ = 0;
  uint64_t names_issued_ = 0;
};

// The faction of this name, or an error that suggests one.
absl::StatusOr<FactionId> FindClientFaction(const v1::MatchInfo& info, const std::string& name);

}  // namespace enfilade
