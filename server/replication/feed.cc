#include "server/replication/feed.h"

#include <utility>

namespace enfilade {

void Feed::Publish(std::shared_ptr<const TickFrame> frame, FrameEvents events, Instant now) {
  auto reliable = std::make_shared<FrameEvents>();
  for (const FrameEvent& event : events) {
    if (IsReliable(event.message) || event.IsPuppetsDamage()) reliable->push_back(event);
  }
  // Declared before the lock, so that they are freed after it is released.
  std::shared_ptr<const TickFrame> old_frame;
  std::shared_ptr<const FrameEvents> old_events;

  const std::lock_guard lock(mutex_);
  if (!log_.empty() && !log_.back().frame->ended && log_.back().frame->round == frame->round) {
    old_frame = std::move(log_.back().frame);
  }
  if (log_.size() >= kFramesWithAllEvents) {
    old_events = std::move(log_[log_.size() - kFramesWithAllEvents].all);
  }
  logged_events_ += reliable->size();
  log_.push_back({now, std::move(frame), std::make_shared<FrameEvents>(std::move(events)),
                  std::move(reliable)});
  while (IsOverfull(now)) {
    logged_events_ -= log_.front().reliable->size();
    log_.pop_front();
  }
  ++position_;
}

// An entry ages from when the next replaced it, so that a long pause leaves no reader behind.
bool Feed::IsOverfull(Instant now) const {
  return log_.size() > 1 && (now - log_[1].published > kLogDuration ||
                             logged_events_ > kMostLoggedEvents || log_.size() > kMostLoggedFrames);
}

void Feed::Amend(std::shared_ptr<const TickFrame> frame) {
  const std::lock_guard lock(mutex_);
  log_.back().frame.swap(frame);
}

std::shared_ptr<const TickFrame> Feed::latest() const {
  const std::lock_guard lock(mutex_);
  return log_.empty() ? nullptr : log_.back().frame;
}

void Feed::Close(absl::Status why) {
  const std::lock_guard lock(mutex_);
  if (!closed_) closed_ = std::move(why);
}

std::optional<absl::Status> Feed::closed() const {
  const std::lock_guard lock(mutex_);
  return closed_;
}

absl::StatusOr<News> Feed::Since(FeedPosition reader) const {
  const std::lock_guard lock(mutex_);
  const uint64_t behind = position_ - reader;
  if (behind > log_.size()) {
    return absl::ResourceExhaustedError("the client fell too far behind to be told every event");
  }
  News news{.position = reader};
  for (size_t i = log_.size() - behind; i < log_.size() && news.frame == nullptr; ++i) {
    const Entry& entry = log_[i];
    news.events.push_back(entry.all != nullptr ? entry.all : entry.reliable);
    news.frame = entry.frame;
    ++news.position;
  }
  return news;
}

}  // namespace enfilade
