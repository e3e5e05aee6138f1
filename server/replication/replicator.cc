#include "server/replication/replicator.h"

#include <algorithm>
#include <utility>

#include "core/base/status.h"
#include "server/replication/event_packing.h"

namespace enfilade {
namespace {

constexpr double kWindowSlackSeconds = 0.25;
constexpr double kLongestRoundTripSeconds = 1;

bool IsOfRound(const std::shared_ptr<const Scene>& scene, uint32_t round) {
  return scene != nullptr && scene->frame().round == round;
}

}  // namespace

// The least round trip counts, not the usual one. A slow reader makes its own round trips long, and
// a window that grew with them would only hand it older snapshots.
size_t Replicator::Window() const {
  const double round_trip = ToSeconds(least_round_trip_.value_or(Duration::zero()));
  return rate_.Period(std::min(round_trip, kLongestRoundTripSeconds) + kWindowSlackSeconds);
}

void Replicator::WriteEvents(const News& news, const Scene& scene, SnapshotParts& parts) const {
  int told = 0;
  for (const std::shared_ptr<const FrameEvents>& events : news.events) {
    for (const FrameEvent& event : *events) {
      const std::optional<Redaction> redaction = SelectEvent(audience_, scene, event);
      if (!redaction) continue;
      const int place = told++;
      if (compact_ && PackEvent(event, *redaction, place, scene, parts)) continue;
      v1::Event message = Redacted(event, *redaction);
      parts.WithRoomFor(message.ByteSizeLong() + 4).add_events()->Swap(&message);
    }
  }
}

std::vector<v1::Snapshot> Replicator::Encode(const News& news, uint32_t skipped, Instant now) {
  const TickFrame& frame = *news.frame;
  // Ids start again with each round, so nothing from an earlier one can be built on.
  if (!IsOfRound(previous_, frame.round)) previous_ = nullptr;
  if (!IsOfRound(baseline_.scene, frame.round)) baseline_ = {};
  previous_ = std::make_shared<Scene>(SelectScene(audience_, news.frame, previous_.get(), rate_));
  const Scene& scene = *previous_;

  SnapshotParts parts;
  parts.first().set_skipped(skipped);
  if (compact_) {
    const Scene nothing;
    parts.first().mutable_compact()->set_baseline(baseline_.sequence);
    WriteCompact(info_, audience_, scene, baseline_.scene ? *baseline_.scene : nothing, parts);
  } else {
    WritePlain(info_, audience_, scene, parts);
  }
  WriteEvents(news, scene, parts);

  Sent sent{++sequence_, now, compact_ ? previous_ : nullptr};
  if (acknowledged_) {
    unacknowledged_.push_back(std::move(sent));
    waiting_since_ = waiting_since_.value_or(now);
  } else {
    baseline_ = std::move(sent);
  }

  std::vector<v1::Snapshot> messages = parts.Take();
  for (v1::Snapshot& message : messages) {
    message.set_sequence(sequence_);
    message.set_round(frame.round);
    message.set_tick(frame.tick);
    message.set_more(&message != &messages.back());
  }
  return messages;
}

absl::Status Replicator::Acknowledge(uint32_t sequence, Instant now) {
  if (sequence > sequence_) {
    return BadInput("ack is %d, but the last snapshot sent has the sequence %d", sequence,
                    sequence_);
  }
  if (unacknowledged_.empty() || sequence < unacknowledged_.front().sequence) {
    return absl::OkStatus();
  }
  while (!unacknowledged_.empty() && unacknowledged_.front().sequence <= sequence) {
    baseline_ = std::move(unacknowledged_.front());
    unacknowledged_.pop_front();
  }
  least_round_trip_ = std::min(least_round_trip_.value_or(Duration::max()), now - baseline_.at);
  waiting_since_ = unacknowledged_.empty() ? std::nullopt : std::optional(now);
  return absl::OkStatus();
}

}  // namespace enfilade
