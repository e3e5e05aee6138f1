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
#include "server/host/seats/input_queue.h"
#include "server/ops/access/client_addresses.h"
#include "server/replication/frame.h"

namespace enfilade {

inline constexpr int kDefaultMaxPlayers = 512;

class SeatTable {
 public:
  // The most vacant seats for one address. Past it, the seat that has waited longest is given up.
  static constexpr int kMostVacantForAddress = 32;

  // `max_players` counts vacant seats too.
  SeatTable(const Model& model, const v1::MatchInfo& info, int max_players)
      : model_(model), info_(info), max_players_(max_players) {}

  // An empty name or faction is chosen for the player. A name is checked against the match at the
  // next tick, so a seat can still be refused.
  absl::StatusOr<SeatId> Join(const std::string& name, const std::string& faction,
                              const ClientKey& address);
  // Makes a seat outlast its stream. Returns the secret that takes it back.
  std::string MakeResumable(SeatId seat);
  // Takes a seat back. It gets a new id, so that its old stream, if still open, loses it.
  absl::StatusOr<SeatId> Resume(const std::string& token, const ClientKey& address);

  void Push(SeatId seat, const v1::PlayerInput& input);
  // Fails unless the scenario lets players send that signal.
  absl::Status Signal(SeatId seat, const std::string& name);
  // A resumable seat waits, unless it is left `for_good`.
  void Leave(SeatId seat, bool for_good);

  // An error if the seat was refused.
  absl::Status StatusOf(SeatId seat) const;

  // The side that the players at that address are on, if there is just one.
  std::optional<FactionId> SideAt(const ClientKey& address) const;

  // The rest is for the tick thread.

  // `live` is the model as it is tuned now.
  std::vector<v1::Command> TakeCommands(const Model& live, const State& state);

  // Call these two after the step that carried out the commands from TakeCommands.
  void FollowRenaming(const FrameEvents& events);
  std::map<SeatId, FramePlayer> ViewPlayers(const State& state, Tick tick);

  // Everyone joins again, under the same name and faction.
  void BeginRound();

  // The players of a loaded state go to those who join under their names.
  void OfferBodies(const State& state);

 private:
  struct Seat {
    std::string name;
    FactionId faction = 0;
    InputQueue inputs;
    ClientKey address;
    bool chose_name = false;
    bool in_match = false;
    absl::Status status;
    std::vector<std::string> signals;
    std::string resume_token;
    std::optional<Tick> vacant_ticks;  // Ticks since the seat's stream ended.
  };

  // A player who has left a side whose lives are counted.
  struct Predecessor {
    std::string name;
    ClientKey address;
    bool chose_name = false;
  };

  absl::StatusOr<FactionId> ChooseFaction(const std::string& wanted) const;
  void Vacate(SeatId id);
  void LimitVacantSeats(const ClientKey& address);
  std::string TakePredecessor(const Seat& seat);
  bool IsSeated(const std::string& name) const;
  v1::Command JoinCommand(const std::string& name, FactionId faction) const;
  void Admit(const Model& live, const State& state, Seat& seat, std::vector<v1::Command>& commands);

  const Model& model_;
  const v1::MatchInfo& info_;
  const int max_players_;
  mutable std::mutex mutex_;
  std::map<SeatId, Seat> seats_;
  std::vector<std::string> leavers_;
  std::deque<Predecessor> predecessors_;  // Of this round, oldest first.
  std::set<std::string> offered_;
  SeatId last_seat_ = 0;
  uint64_t names_issued_ = 0;
};

// The faction of this name, or an error that suggests one.
absl::StatusOr<FactionId> FindClientFaction(const v1::MatchInfo& info, const std::string& name);

}  // namespace enfilade
