// A simulation as it is served: round after round, with players coming and going. It has no thread
// and no pace of its own.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/base/executor.h"
#include "server/match/feed.h"
#include "server/match/level_queries.h"
#include "server/match/seating.h"

namespace enfilade {

class Simulation;

struct MatchOptions {
  std::string id = "default";
  uint32_t seed = 1;  // Of the first round. Each later one takes the next.
  double intermission_seconds = 5;
};

class Match {
 public:
  Match(std::shared_ptr<const Model> model, MatchOptions options);
  ~Match();

  // Runs one tick and publishes its frame, or waits one out between rounds. One thread at a time.
  void Advance(Executor& executor, Instant now);

  // For that same thread.
  const Simulation& simulation() const { return *simulation_; }

  // The rest is for any thread.

  const Model& model() const { return *model_; }
  const v1::MatchInfo& info() const { return info_; }
  Feed& feed() { return feed_; }
  Seating& seating() { return seating_; }
  LevelQueries& queries() { return queries_; }

  // Frames hold a faction's beliefs only while someone is watching it.
  void AddWatcher(FactionId faction) { ++watchers_[faction]; }
  void RemoveWatcher(FactionId faction) { --watchers_[faction]; }

 private:
  void BeginRound();
  std::shared_ptr<const TickFrame> CaptureFrame();

  const std::shared_ptr<const Model> model_;
  const MatchOptions options_;
  const v1::MatchInfo info_;
  Feed feed_;
  Seating seating_;
  LevelQueries queries_;
  std::array<std::atomic<int>, kMaxFactions> watchers_{};

  std::unique_ptr<Simulation> simulation_;
  uint32_t round_ = 0;
  Tick intermission_ticks_ = 0;  // Left to wait.
  std::vector<CharacterView> characters_;
};

}  // namespace enfilade
