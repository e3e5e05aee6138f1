// A simulation as it is served: round after round, with players coming and going. It has no thread
// and no pace of its own.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/base/executor.h"
#include "server/match/command_queue.h"
#include "server/match/feed.h"
#include "server/match/level_queries.h"
#include "server/match/seating.h"

namespace enfilade {

class Simulation;

struct MatchOptions {
  std::string id = "default";
  uint32_t seed = 1;  // Of the first round. Each later one takes the next.
  double intermission_seconds = 5;
  // Players respawn for ever, and would keep a round going after its battle. With this, the round
  // ends once only one faction has any AI left.
  bool ends_with_ai = false;
};

class Match {
 public:
  Match(std::shared_ptr<const Model> model, MatchOptions options);
  ~Match();

  // Runs one tick and publishes its frame, or waits one out between rounds. One thread at a time.
  void Advance(Executor& executor, Instant now);

  // These are for that same thread.

  const Simulation& simulation() const { return *simulation_; }

  // For the next tick: all of them, or none if one fails its check.
  absl::Status Queue(const Commands& commands);

  // Gives up this round for the next, whose seed is one more unless it is given.
  void StartRound(std::optional<uint32_t> seed, Instant now);

  // For this round and later ones. It fails, naming the cause, on a change of structure.
  absl::Status Retune(const std::shared_ptr<const Model>& model);
  const std::shared_ptr<const Model>& newest_model() const { return newest_model_; }

  // Says whether the next tick may be long in coming. If so, frames hold every faction's beliefs,
  // since a spectator who arrives cannot wait for another. Afterwards the feed has a frame.
  void SetHalted(bool halted, Instant now);

  // Of the present state, with every faction's beliefs.
  std::shared_ptr<const TickFrame> PresentFrame();

  // The rest is for any thread.

  // As the match began. Its names and indices hold for good, and its values may be out of date.
  const Model& model() const { return *model_; }
  const std::shared_ptr<const Model>& shared_model() const { return model_; }
  const v1::MatchInfo& info() const { return info_; }
  v1::MatchInfo PresentInfo() const;
  Feed& feed() { return feed_; }
  Seating& seating() { return seating_; }
  LevelQueries& queries() { return queries_; }

  // Frames hold a faction's beliefs only while someone is watching it.
  void AddWatcher(FactionId faction) { ++watchers_[faction]; }
  void RemoveWatcher(FactionId faction) { --watchers_[faction]; }

 private:
  void BeginRound(uint32_t seed);
  void RefreshInfo();
  void Heed(const FrameEvents& events);
  std::vector<v1::Command> TakeCommands();
  std::shared_ptr<const TickFrame> CaptureFrame(bool all_beliefs);

  const std::shared_ptr<const Model> model_;
  const MatchOptions options_;
  const v1::MatchInfo info_;
  Feed feed_;
  Seating seating_;
  LevelQueries queries_;
  std::array<std::atomic<int>, kMaxFactions> watchers_{};

  mutable std::mutex info_mutex_;
  v1::MatchInfo present_info_;

  std::shared_ptr<const Model> newest_model_;
  std::set<std::string> logged_errors_;
  std::unique_ptr<Simulation> simulation_;
  CommandQueue queued_;
  bool halted_ = false;
  bool judges_ai_ = false;  // `ends_with_ai`, in a round that began with AI on two sides.
  uint32_t round_ = 0;
  Tick intermission_ticks_ = 0;  // Left to wait.
  std::vector<CharacterView> characters_;
};

}  // namespace enfilade
