// A recording as it is served. Showing it needs no simulation, and so works in every later release.
#pragma once

#include <memory>
#include <mutex>

#include "core/api/resimulation.h"
#include "server/host/matches/match_source.h"
#include "server/recording/recorded_frames.h"

namespace enfilade {

class Playback final : public MatchSource {
 public:
  // The playback starts at the recording's first tick.
  static absl::StatusOr<std::shared_ptr<MatchSource>> Open(
      const std::string& id, std::shared_ptr<const Recording> recording);

  Playback(v1::MatchInfo info, std::shared_ptr<const Recording> recording)
      : MatchSource(std::move(info)), recording_(std::move(recording)) {}

  // For the match's thread.

  // Playback stops at the last tick of the last round.
  void Advance(Executor& executor, Instant now) override;
  bool RoundIsOver() const override;
  // After the last round comes the first.
  absl::Status StartRound(std::optional<uint32_t> seed, Instant now) override;
  void SetHalted(bool /*halted*/, Instant /*now*/) override {}
  std::shared_ptr<const TickFrame> PresentFrame() override { return feed().latest(); }
  absl::StatusOr<CheckpointSource> CheckpointAt(const v1::Moment* at) override;

  absl::Status Seek(v1::Moment to, Instant now);

  // For any thread.

  Provenance provenance() const override;
  absl::Status SendLevel(absl::FunctionRef<bool(const v1::GetLevelResponse&)> send) const override;
  absl::StatusOr<LiveMatch*> Live(std::string_view what) override;
  absl::StatusOr<Playback*> Recorded(std::string_view /*what*/) override { return this; }
  const v1::Timeline& timeline() const { return recording_->timeline(); }

 private:
  absl::Status Publish(const v1::Moment& moment, bool with_events, Instant now);
  absl::StatusOr<Checkpoint> Resimulate(const v1::Moment& moment);

  const std::shared_ptr<const Recording> recording_;
  v1::Moment shown_;
  std::vector<RecordedFrame> frames_;  // The frames of the present chunk.
  uint32_t jumps_ = 0;
  uint32_t waited_ticks_ = 0;  // Ticks waited so far at the end of a round.

  std::mutex resimulation_mutex_;
  std::unique_ptr<Resimulation> resimulation_;  // Made on first use.
};

}  // namespace enfilade
