#include "server/replication/replicator.h"

#include <algorithm>
#include <utility>

#include "core/base/status.h"
#include "server/replication/differences.h"
#include "server/replication/event_packing.h"

namespace enfilade {
namespace {

constexpr double kWindowSlackSeconds = 0.25;
constexpr double kLongestRoundTripSeconds = 1;

// Those whose rows must not be left to contradict an event that the player is told.
std::vector<Slot> ChangedByEvents(const News& news, const Row& player) {
  std::vector<Slot> slots;
  for (const std::shared_ptr<const FrameEvents>& events : news.events) {
    for (const FrameEvent& event : *events) {
      if (!MayConcern(player, event) || event.actor.id == 0) continue;
      const v1::Event& message = event.message;
      if (message.has_killed() || message.has_downed() || message.has_revived() ||
          message.has_spawned() || message.has_faction_changed())
        slots.push_back(event.actor.slot);
    }
  }
  return slots;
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
    for (const auto& [event, redaction] : SelectEvents(scene, *events, rate_)) {
      const int place = told++;
      if (compact_ && PackEvent(*event, redaction, place, scene, parts)) continue;
      v1::Event message = Redacted(*event, redaction);
      parts.WithRoomFor(message.ByteSizeLong() + 4).add_events()->Swap(&message);
    }
  }
}

void Replicator::WriteCompactSinceBaseline(const Scene& scene, const Sent& latest,
                                           SnapshotParts& parts) const {
  parts.first().mutable_compact()->set_baseline(baseline_.sequence);
  WriteCompact(info_, scene, baseline_.known, parts);
  if (scene.player == nullptr) return WriteDifferences(scene, baseline_.frame.get(), parts);
  std::vector<const Interest::Change*> changes;
  changes.reserve(latest.changes.size() * (unacknowledged_.size() + 1));
  const auto add_those_of = [&](const Sent& sent) {
    if (sent.round != latest.round) return;
    for (const Interest::Change& change : sent.changes) changes.push_back(&change);
  };
  if (!chained_) std::ranges::for_each(unacknowledged_, add_those_of);
  add_those_of(latest);
  WriteDifferences(scene, changes, parts);
}

std::vector<v1::Snapshot> Replicator::Encode(const News& news, uint32_t skipped, Instant now) {
  const TickFrame& frame = *news.frame;
  // Ids start again with each round, so nothing from an earlier one can be built on.
  if (std::exchange(round_, frame.round) != frame.round) interest_.reset();
  if (baseline_.round != frame.round) baseline_ = {};

  Sent sent{++sequence_, now, frame.round};
  Scene scene{audience_, frame};
  if (audience_.kind == Audience::Kind::kPlayer) {
    if (!interest_) interest_.emplace(rate_, audience_.row_bytes_per_second);
    scene.player = &frame.players.at(audience_.seat);
    scene.interest = &*interest_;
    sent.changes =
        interest_->Advance(frame, *scene.player, ChangedByEvents(news, scene.player->row));
  }

  SnapshotParts parts;
  parts.first().set_skipped(skipped);
  if (compact_) {
    WriteCompactSinceBaseline(scene, sent, parts);
    sent.known = {ModeShownIn(scene), chained_ ? scene.player : nullptr};
    if (chained_ || scene.player == nullptr) sent.frame = news.frame;
  } else {
    WritePlain(info_, scene, parts);
    sent.changes.clear();
  }
  WriteEvents(news, scene, parts);

  if (chained_) {
    sent.changes = std::vector<Interest::Change>();
    baseline_ = std::exchange(sent, {sequence_, now});
  }
  if (acknowledged_) {
    unacknowledged_.push_back(std::move(sent));
    waiting_since_ = waiting_since_.value_or(now);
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
  Sent read;
  while (!unacknowledged_.empty() && unacknowledged_.front().sequence <= sequence) {
    read = std::move(unacknowledged_.front());
    unacknowledged_.pop_front();
  }
  least_round_trip_ = std::min(least_round_trip_.value_or(Duration::max()), now - read.at);
  if (!chained_) baseline_ = std::move(read);
  waiting_since_ = unacknowledged_.empty() ? std::nullopt : std::optional(now);
  return absl::OkStatus();
}

}  // namespace enfilade
