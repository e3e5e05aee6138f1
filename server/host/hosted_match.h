// Control's calls on one match. Each touches the state only between ticks, on the match's thread,
// and does the rest of its work on the caller's.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>

#include <absl/status/statusor.h>

#include "enfilade/v1/control_service.pb.h"
#include "server/host/match_driver.h"

namespace enfilade {

class LiveMatch;
class StateReply;
struct Model;
struct Checkpoint;
struct TickFrame;

absl::Status CheckSpeed(double speed);

class HostedMatch {
 public:
  static constexpr uint32_t kMostTicksInStep = 1'000'000;

  HostedMatch(std::shared_ptr<MatchSource> source, std::string input, Executor& executor,
              FrameListener& listener, Pace pace);

  // Never waits for a tick.
  v1::MatchSummary Summary() const;

  absl::StatusOr<v1::SetPaceResponse> SetPace(const v1::SetPaceRequest& request);
  absl::StatusOr<v1::StepMatchResponse> Step(const v1::StepMatchRequest& request,
                                             const std::function<bool()>& is_abandoned);
  absl::StatusOr<v1::SendCommandsResponse> SendCommands(const v1::SendCommandsRequest& request);
  absl::StatusOr<v1::GetStateResponse> GetState(const v1::GetStateRequest& request);
  absl::StatusOr<v1::ExplainResponse> Explain(const v1::ExplainRequest& request);
  absl::StatusOr<v1::StartRoundResponse> StartRound(const v1::StartRoundRequest& request);

  absl::StatusOr<v1::SeekMatchResponse> Seek(const v1::SeekMatchRequest& request);
  // `at` is null for the present.
  absl::StatusOr<Checkpoint> CheckpointAt(const v1::Moment* at);
  absl::Status Retune(const std::shared_ptr<const Model>& model);

  // Hands a stepped, live match to `work`, between ticks.
  absl::Status WithSteppedMatch(absl::FunctionRef<absl::Status(LiveMatch&)> work);

  PaceCounts Stop(const absl::Status& why) { return driver_.Stop(why); }
  MatchSource& source() const { return driver_.source(); }

 private:
  struct Stepping;

  absl::Status StepSlice(const v1::StepMatchRequest& request, Stepping& step);
  v1::MatchSummary SummaryAt(const TickFrame& frame) const;
  absl::StatusOr<v1::MatchState> Finish(StateReply& reply) const;

  const std::string input_;
  std::mutex step_mutex_;  // Held through a whole step, so that no two interleave.
  MatchDriver driver_;
};

}  // namespace enfilade
