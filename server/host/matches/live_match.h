// A Match as it is served: round after round, with players coming and going.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/system/executor.h"
#include "core/io/stored/stored_model.h"
#include "enfilade/v1/results.pb.h"
#include "server/host/matches/level_queries.h"
#include "server/host/matches/match_source.h"
#include "server/host/matches/script_error_log.h"
#include "server/host/seats/command_queue.h"
#include "server/host/seats/puppet_table.h"
#include "server/host/seats/seat_table.h"
#include "server/replication/fog/fog.h"
#include "server/replication/interest.h"

namespace enfilade {

class Recorder;
class Match;

struct MatchOptions {
  std::string id = "default";
  uint32_t seed = 1;  // Of the first round. Each later one takes the next.
  double intermission_seconds = 5;
  int max_players = kDefaultMaxPlayers;
  int row_bytes_per_second = kDefaultRowBytesPerSecond;  // For each player.
  // Stored in saves and recordings. If it says `is_skirmish`, a round ends once only one faction
  // has any AI left, since players respawn for ever and would keep it going.
  Provenance provenance;
  // If set, it is called on the match's thread when a round has been played to its end.
  std::function<void(const v1::Results&)> on_results;
};

class LiveMatch final : public MatchSource {
 public:
  // With `start`, the first round goes on from that state.
  LiveMatch(std::shared_ptr<const Model> model, MatchOptions options, const State* start = nullptr);
  ~LiveMatch() override;

  // For the match's thread.

  void Advance(Executor& executor, Instant now) override;
  bool RoundIsOver() const override;
  absl::Status StartRound(std::optional<uint32_t> seed, Instant now) override;
  // While it is halted, frames hold every faction's beliefs, since a spectator who arrives cannot
  // wait for another.
  void SetHalted(bool halted, Instant now) override;
  std::shared_ptr<const TickFrame> PresentFrame() override;
  absl::StatusOr<CheckpointSource> CheckpointAt(const v1::Moment* at) override;
  void Finish() override;

  // For a halted match that has no clients. It runs a tick, with `commands` after the queued ones,
  // and makes no frame: the feed and the info stay behind until CatchUp.
  void AdvanceUnwatched(std::span<const v1::Command> commands, Executor& executor);
  void CatchUp(Instant now);

  const Match& simulation() const { return *simulation_; }

  // Call it before the first tick. If a recording has that name, the next free name is used.
  absl::Status Record(const std::string& path);

  // Queues commands for the next tick: all of them, or none if one fails its check.
  absl::Status Queue(const Commands& commands);

  // Changes the definitions for this round and later ones. Fails on a change of structure.
  absl::Status Retune(const std::shared_ptr<const Model>& model);

  // For any thread.

  const MatchOptions& options() const { return options_; }

  // Null if the match is not recorded.
  const Recorder* recorder() const { return recorder_.get(); }

  // Of the last few rounds that were played to their end, oldest first.
  std::deque<v1::Results> RecentResults() const;
  // Each KEY.PATH=VALUE that `patch` commands have put in force.
  std::vector<std::string> PresentSettings() const;

  v1::MatchInfo PresentInfo() const override;
  Provenance provenance() const override { return options_.provenance; }
  absl::Status SendLevel(absl::FunctionRef<bool(const v1::GetLevelResponse&)> send) const override;
  absl::StatusOr<LiveMatch*> Live(std::string_view /*what*/) override { return this; }
  absl::StatusOr<Playback*> Recorded(std::string_view what) override;

  // The Model that the match began with. Its names and indices stay valid, but values may be stale.
  const Model& model() const { return *model_; }
  const std::shared_ptr<const Model>& shared_model() const { return model_; }
  PuppetTable& puppet_table() { return puppet_table_; }
  SeatTable& seat_table() { return seat_table_; }
  LevelQueries& queries() { return queries_; }

  // Frames hold a faction's beliefs only while someone is watching it.
  void AddWatcher(FactionId faction) { ++watchers_[faction]; }
  void RemoveWatcher(FactionId faction) { --watchers_[faction]; }

 private:
  void BeginRound(std::unique_ptr<Match> simulation);
  void BeginNextRound(std::optional<uint32_t> seed);
  void RefreshInfo();
  void KeepResults();
  void HandleEvents(const FrameEvents& events);
  void AddEnding(std::vector<v1::Command>& commands) const;
  std::vector<v1::Command> TakeCommands();
  std::shared_ptr<const TickFrame> FrameOfNow(bool all_beliefs, Executor* executor = nullptr);

  const std::shared_ptr<const Model> model_;
  const MatchOptions options_;
  SeatTable seat_table_;
  PuppetTable puppet_table_;
  LevelQueries queries_;
  std::array<std::atomic<int>, kMaxFactions> watchers_{};

  mutable std::mutex info_mutex_;
  v1::MatchInfo present_info_;
  std::vector<std::string> present_settings_;
  std::deque<v1::Results> recent_results_;

  std::shared_ptr<const Model> newest_model_;
  ScriptErrorLog script_errors_;
  std::unique_ptr<Match> simulation_;
  CommandQueue queued_;
  Fog fog_;
  bool halted_ = false;
  bool is_behind_ = false;
  uint64_t described_hash_ = 0;  // Of the Model that `present_info_` describes.
  bool judges_ai_ = false;       // Set in a skirmish whose round began with AI on two sides.
  uint32_t round_ = 0;
  Tick intermission_ticks_ = 0;  // Ticks left to wait before the next round.
  std::unique_ptr<Recorder> recorder_;
};

}  // namespace enfilade
