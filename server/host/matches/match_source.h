// What sessions watch and Control directs: a live match, or a recording that is being played. It
// has no thread and no pace of its own.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include <absl/functional/function_ref.h>

#include "core/base/system/executor.h"
#include "enfilade/v1/match_service.pb.h"
#include "enfilade/v1/recordings.pb.h"
#include "server/replication/feed.h"

namespace enfilade {

class LiveMatch;
class Playback;
struct Checkpoint;
struct Provenance;

// Gives a checkpoint, on any thread, and perhaps slowly. It may be called only once.
using CheckpointSource = std::function<absl::StatusOr<Checkpoint>()>;

class MatchSource {
 public:
  explicit MatchSource(v1::MatchInfo info) : info_(std::move(info)) {}
  virtual ~MatchSource() = default;

  // These are for one thread at a time.

  // Runs one tick and publishes its frame, or waits one out between rounds.
  virtual void Advance(Executor& executor, Instant now) = 0;
  virtual bool RoundIsOver() const = 0;
  // Gives up this round for the next, whose seed is one more unless it is given.
  virtual absl::Status StartRound(std::optional<uint32_t> seed, Instant now) = 0;
  // Tells the source whether it is paused or stepped. Afterwards the feed has a frame.
  virtual void SetHalted(bool halted, Instant now) = 0;
  // The present frame, with every faction's beliefs if the source has any.
  virtual std::shared_ptr<const TickFrame> PresentFrame() = 0;
  // `at` is null for the present.
  virtual absl::StatusOr<CheckpointSource> CheckpointAt(const v1::Moment* at) = 0;
  // Called when there will be no more ticks.
  virtual void Finish() {}

  // The rest is for any thread.

  // The MatchInfo from the start of the match. Its tables stay valid, but values may be stale.
  const v1::MatchInfo& info() const { return info_; }
  virtual v1::MatchInfo PresentInfo() const { return info_; }
  virtual Provenance provenance() const = 0;
  virtual absl::Status SendLevel(
      absl::FunctionRef<bool(const v1::GetLevelResponse&)> send) const = 0;
  Feed& feed() { return feed_; }

  // Each fails on the wrong kind of source, with an error that says what kind `what` needs.
  virtual absl::StatusOr<LiveMatch*> Live(std::string_view what) = 0;
  virtual absl::StatusOr<Playback*> Recorded(std::string_view what) = 0;

 private:
  const v1::MatchInfo info_;
  Feed feed_;
};

}  // namespace enfilade
