// Hands a match's frames from the tick thread to any number of sessions. It keeps one frame and a
// short log of events whoever is reading, so a slow client costs the match nothing.
#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include <absl/status/statusor.h>

#include "server/ops/clock.h"
#include "server/replication/frame.h"

namespace enfilade {

// How far a reader has come: the number of frames published up to the last that it took.
using FeedPosition = uint64_t;

struct News {
  FeedPosition position = 0;
  std::shared_ptr<const TickFrame> frame;
  std::vector<std::shared_ptr<const FrameEvents>> events;  // Of each tick up to the frame's.
};

class Feed {
 public:
  // Events that are not reliable reach a reader who is at most this many frames behind.
  static constexpr size_t kFramesWithAllEvents = 8;
  static constexpr Duration kLogDuration = std::chrono::seconds(20);
  static constexpr size_t kMostLoggedEvents = 300'000;
  static constexpr size_t kMostLoggedFrames = 50'000;  // Only a stepped match comes near it.

  void Publish(std::shared_ptr<const TickFrame> frame, FrameEvents events, Instant now);

  // Puts a fuller frame of the same tick in the latest's place, for readers yet to come.
  void Amend(std::shared_ptr<const TickFrame> frame);

  // Null before the first frame.
  std::shared_ptr<const TickFrame> latest() const;

  // There will be no more frames, and readers should be told why.
  void Close(absl::Status why);
  std::optional<absl::Status> closed() const;

  FeedPosition position() const { return position_; }

  // The freshest frame, for a reader that is behind position(). A round's last frame is never
  // passed over, so all the events belong to the frame's round. Fails if reliable ones are lost.
  absl::StatusOr<News> Since(FeedPosition reader) const;

 private:
  struct Entry {
    Instant published;
    std::shared_ptr<const TickFrame> frame;  // Kept for the latest, and for the last of a round.
    std::shared_ptr<const FrameEvents> all;
    std::shared_ptr<const FrameEvents> reliable;
  };

  bool IsOverfull(Instant now) const;

  mutable std::mutex mutex_;
  std::deque<Entry> log_;  // The last is at position_.
  size_t logged_events_ = 0;
  std::atomic<FeedPosition> position_ = 0;
  std::optional<absl::Status> closed_;
};

}  // namespace enfilade
