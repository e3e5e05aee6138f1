#include "server/host/hosted_match.h"

#include <optional>
#include <utility>

#include "core/api/match.h"
#include "core/base/status.h"
#include "core/io/stored/checkpoint.h"
#include "server/host/matches/live_match.h"
#include "server/host/matches/playback.h"
#include "server/host/matches/state_reply.h"
#include "server/recording/recorder.h"

namespace enfilade {

absl::Status CheckSpeed(double speed) {
  constexpr double kSlowest = 0.05;
  constexpr double kFastest = 16;
  if (speed >= kSlowest && speed <= kFastest) return absl::OkStatus();
  return BadInput("speed is %g, and must be from %g to %g", speed, kSlowest, kFastest);
}

// A step in progress.
struct HostedMatch::Stepping {
  StateReply reply;
  uint32_t wanted = 0;
  uint32_t ran = 0;
  bool done = false;
  bool has_more = false;  // It is done only because the reply is full.
};

HostedMatch::HostedMatch(std::shared_ptr<MatchSource> source, std::string input, Executor& executor,
                         FrameListener& listener, Pace pace)
    : input_(std::move(input)), driver_(std::move(source), executor, listener, pace) {}

v1::MatchSummary HostedMatch::Summary() const { return SummaryAt(*source().feed().latest()); }

v1::MatchSummary HostedMatch::SummaryAt(const TickFrame& frame) const {
  const Pace pace = driver_.pace();
  v1::MatchSummary summary;
  summary.set_id(source().info().id());
  summary.set_input(input_);
  summary.set_stepped(pace.stepped);
  summary.set_paused(pace.paused);
  summary.set_speed(pace.speed);
  summary.set_round(frame.round);
  summary.set_seed(frame.seed);
  summary.set_tick(frame.tick);
  summary.set_ended(frame.ended);
  summary.set_winner(frame.winner);
  summary.set_replay(source().Recorded("").ok());
  summary.set_players(frame.players.size());
  const std::optional<absl::Status> closed = source().feed().closed();
  if (closed && absl::IsInternal(*closed)) summary.set_failure(MessageOf(*closed));
  const absl::StatusOr<LiveMatch*> live = source().Live("");
  if (!live.ok()) return summary;
  for (const std::string& setting : (*live)->PresentSettings()) summary.add_settings(setting);
  if (const Recorder* recorder = (*live)->recorder()) {
    summary.set_record(recorder->file().name());
    summary.set_record_failure(MessageOf(recorder->failure()));
  }
  return summary;
}

absl::StatusOr<v1::MatchState> HostedMatch::Finish(StateReply& reply) const {
  ASSIGN_OR_RETURN(v1::MatchState state, reply.Finish(source().info()));
  *state.mutable_summary() = SummaryAt(reply.frame());
  return state;
}

absl::StatusOr<v1::SetPaceResponse> HostedMatch::SetPace(const v1::SetPaceRequest& request) {
  if (request.has_speed()) RETURN_IF_ERROR(CheckSpeed(request.speed()));
  v1::SetPaceResponse response;
  RETURN_IF_ERROR(driver_.BetweenTicks([&] {
    Pace pace = driver_.pace();
    if (pace.stepped) return absl::FailedPreconditionError("a stepped match has no pace to set");
    if (request.has_paused()) pace.paused = request.paused();
    if (request.has_speed()) pace.speed = request.speed();
    driver_.SetPace(pace);
    *response.mutable_summary() = Summary();
    return absl::OkStatus();
  }));
  return response;
}

absl::StatusOr<v1::StepMatchResponse> HostedMatch::Step(const v1::StepMatchRequest& request,
                                                        const std::function<bool()>& is_abandoned) {
  Stepping step{.wanted = request.has_ticks() ? request.ticks() : 1};
  if (step.wanted < 1 || step.wanted > kMostTicksInStep) {
    return BadInput("ticks is %d, and must be from 1 to %d", step.wanted, kMostTicksInStep);
  }
  ASSIGN_OR_RETURN(step.reply, StateReply::For(source(), request.query()));
  const std::lock_guard lock(step_mutex_);
  while (!step.done) {
    if (is_abandoned && is_abandoned()) return absl::CancelledError("the step was abandoned");
    RETURN_IF_ERROR(driver_.BetweenTicks([&] { return StepSlice(request, step); }));
  }
  v1::StepMatchResponse response;
  ASSIGN_OR_RETURN(*response.mutable_state(), Finish(step.reply));
  response.set_ticks(step.ran);
  response.set_has_more(step.has_more);
  return response;
}

// A long step runs in slices, so that other calls on the match get their turn.
absl::Status HostedMatch::StepSlice(const v1::StepMatchRequest& request, Stepping& step) {
  constexpr Duration kSlice = std::chrono::milliseconds(10);
  const Pace pace = driver_.pace();
  if (!pace.halted()) {
    return absl::FailedPreconditionError("the match is running; pause it in order to step it");
  }
  const auto ended = [&] { return source().RoundIsOver(); };
  if (step.ran == 0) {
    if (ended() && !pace.stepped) RETURN_IF_ERROR(source().StartRound(std::nullopt, Clock::now()));
    if (!request.commands().empty()) {
      ASSIGN_OR_RETURN(LiveMatch* const match, source().Live("a command"));
      RETURN_IF_ERROR(match->Queue(request.commands()));
    }
  }
  const auto is_done = [&] { return ended() || step.ran == step.wanted || step.reply.IsFull(); };
  const Instant end = Clock::now() + kSlice;
  while (!is_done()) {
    driver_.RunTick();
    step.reply.AddEventsOfLastTick(source());
    ++step.ran;
    if (Clock::now() >= end) break;
  }
  step.done = is_done();
  step.has_more = !ended() && step.ran < step.wanted;
  return step.done ? step.reply.Capture(source()) : absl::OkStatus();
}

absl::StatusOr<v1::SendCommandsResponse> HostedMatch::SendCommands(
    const v1::SendCommandsRequest& request) {
  ASSIGN_OR_RETURN(LiveMatch* const match, source().Live("a command"));
  v1::SendCommandsResponse response;
  RETURN_IF_ERROR(driver_.BetweenTicks([&] {
    response.set_tick(match->simulation().state().tick + 1);
    return match->Queue(request.commands());
  }));
  return response;
}

absl::StatusOr<v1::GetStateResponse> HostedMatch::GetState(const v1::GetStateRequest& request) {
  ASSIGN_OR_RETURN(StateReply reply, StateReply::For(source(), request.query()));
  RETURN_IF_ERROR(driver_.BetweenTicks([&] { return reply.Capture(source()); }));
  v1::GetStateResponse response;
  ASSIGN_OR_RETURN(*response.mutable_state(), Finish(reply));
  return response;
}

absl::StatusOr<Checkpoint> HostedMatch::CheckpointAt(const v1::Moment* at) {
  CheckpointSource checkpoint;
  RETURN_IF_ERROR(driver_.BetweenTicks([&]() -> absl::Status {
    ASSIGN_OR_RETURN(checkpoint, source().CheckpointAt(at));
    return absl::OkStatus();
  }));
  return checkpoint();
}

absl::StatusOr<v1::SeekMatchResponse> HostedMatch::Seek(const v1::SeekMatchRequest& request) {
  ASSIGN_OR_RETURN(Playback* const playback, source().Recorded("seeking"));
  ASSIGN_OR_RETURN(StateReply reply, StateReply::For(source(), request.query()));
  const std::lock_guard lock(step_mutex_);
  RETURN_IF_ERROR(driver_.BetweenTicks([&] {
    const absl::Status sought = playback->Seek(request.to(), Clock::now());
    return sought.ok() ? reply.Capture(source()) : sought;
  }));
  v1::SeekMatchResponse response;
  ASSIGN_OR_RETURN(*response.mutable_state(), Finish(reply));
  return response;
}

absl::StatusOr<v1::ExplainResponse> HostedMatch::Explain(const v1::ExplainRequest& request) {
  ASSIGN_OR_RETURN(Checkpoint moment, CheckpointAt(request.has_at() ? &request.at() : nullptr));
  SerialExecutor executor;  // The pool is left to the ticks.
  v1::ExplainResponse response;
  ASSIGN_OR_RETURN(*response.mutable_explanation(),
                   Match(moment.model, std::move(moment.state)).Explain(request.name(), executor));
  return response;
}

absl::StatusOr<v1::StartRoundResponse> HostedMatch::StartRound(
    const v1::StartRoundRequest& request) {
  ASSIGN_OR_RETURN(StateReply reply, StateReply::For(source(), request.query()));
  const std::lock_guard lock(step_mutex_);
  RETURN_IF_ERROR(driver_.BetweenTicks([&] {
    const absl::Status started = source().StartRound(
        request.has_seed() ? std::optional(request.seed()) : std::nullopt, Clock::now());
    return started.ok() ? reply.Capture(source()) : started;
  }));
  v1::StartRoundResponse response;
  ASSIGN_OR_RETURN(*response.mutable_state(), Finish(reply));
  return response;
}

absl::Status HostedMatch::Retune(const std::shared_ptr<const Model>& model) {
  ASSIGN_OR_RETURN(LiveMatch* const match, source().Live("tuning"));
  return driver_.BetweenTicks([&] { return match->Retune(model); });
}

absl::Status HostedMatch::WithSteppedMatch(absl::FunctionRef<absl::Status(LiveMatch&)> work) {
  ASSIGN_OR_RETURN(LiveMatch* const match, source().Live("stepping through arrays"));
  if (!driver_.pace().stepped) {
    return absl::FailedPreconditionError("match " + source().info().id() +
                                         " runs in real time; create it with `stepped`");
  }
  return driver_.BetweenTicks([&] { return work(*match); });
}

}  // namespace enfilade
