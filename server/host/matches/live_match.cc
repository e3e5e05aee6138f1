#include "server/host/matches/live_match.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include <absl/strings/str_format.h>

#include "core/api/match.h"
#include "core/base/status.h"
#include "core/defs/compile/live_changes.h"
#include "core/sim/entities/lifecycle.h"
#include "core/sim/model.h"
#include "server/host/matches/results.h"
#include "server/ops/log.h"
#include "server/ops/metrics.h"
#include "server/recording/recorder.h"
#include "server/replication/capture.h"
#include "server/replication/description/describe.h"
#include "server/replication/relevance.h"

namespace enfilade {
namespace {

// The command that ends the round, if at most one faction has AI that lives or will respawn.
std::optional<v1::Command> EndingByAi(const Rules& rules, const State& state) {
  if (rules.end_when != EndWhen::kLastSide) return std::nullopt;
  std::optional<FactionId> last;
  for (Slot slot = 0; slot < state.slots(); ++slot) {
    const Character& character = state.roster.characters[slot];
    if (character.removed() || character.is_player) continue;
    if (!IsStanding(state, slot)) continue;
    if (last && *last != character.faction) return std::nullopt;
    last = character.faction;
  }
  v1::Command command;
  command.mutable_end_match()->set_winner(last ? rules.factions[*last].name : "");
  return command;
}

}  // namespace

LiveMatch::LiveMatch(std::shared_ptr<const Model> model, MatchOptions options, const State* start)
    : MatchSource(DescribeMatch(options.id, *model)),
      model_(std::move(model)),
      options_(std::move(options)),
      seat_table_(*model_, info(), options_.max_players),
      queries_(*model_->level, model_->links),
      newest_model_(model_) {
  BeginRound(start != nullptr ? std::make_unique<Match>(model_, *start)
                              : std::make_unique<Match>(model_, options_.seed));
  if (start != nullptr) seat_table_.OfferBodies(*start);
}

LiveMatch::~LiveMatch() = default;

void LiveMatch::BeginRound(std::unique_ptr<Match> simulation) {
  simulation_ = std::move(simulation);
  RefreshInfo();
  ++round_;
  judges_ai_ = options_.provenance.is_skirmish && !EndingByAi(model_->rules, simulation_->state());
  intermission_ticks_ =
      RoundIsOver() ? model_->rules.rate.Period(options_.intermission_seconds) : 0;
  queued_.Take();
  seat_table_.BeginRound();
  fog_.Reset();
}

void LiveMatch::BeginNextRound(std::optional<uint32_t> seed) {
  if (recorder_) recorder_->EndRound(*simulation_);
  BeginRound(std::make_unique<Match>(newest_model_, seed.value_or(simulation_->state().seed + 1)));
  if (recorder_) recorder_->BeginRound(*simulation_);
}

bool LiveMatch::RoundIsOver() const { return simulation_->state().outcome.ended; }

absl::Status LiveMatch::StartRound(std::optional<uint32_t> seed, Instant now) {
  BeginNextRound(seed);
  feed().Publish(FrameOfNow(halted_), {}, now);
  return absl::OkStatus();
}

absl::Status LiveMatch::Record(const std::string& path) {
  ASSIGN_OR_RETURN(recorder_,
                   Recorder::Open(path, IfTaken::kNextName, *simulation_, options_.provenance));
  LogInfo("match " + options_.id + " is recorded in " + recorder_->file().path());
  return absl::OkStatus();
}

void LiveMatch::Finish() {
  // The recorder has logged and counted any failure.
  if (recorder_) recorder_->Close(*simulation_).IgnoreError();
}

absl::StatusOr<CheckpointSource> LiveMatch::CheckpointAt(const v1::Moment* at) {
  if (at != nullptr) return Recorded("`at`").status();
  return [copy = simulation_->Copy()]() mutable { return std::move(copy); };
}

absl::Status LiveMatch::SendLevel(absl::FunctionRef<bool(const v1::GetLevelResponse&)> send) const {
  DescribeLevel(*model_, send);
  return absl::OkStatus();
}

absl::StatusOr<Playback*> LiveMatch::Recorded(std::string_view what) {
  return absl::FailedPreconditionError(std::string(what) +
                                       " needs a recording, and this is a live match");
}

absl::Status LiveMatch::Queue(const Commands& commands) {
  return queued_.Push(simulation_->model(), simulation_->state(), commands);
}

absl::Status LiveMatch::Retune(const std::shared_ptr<const Model>& model) {
  if (model->level->hash() != model_->level->hash())
    return absl::FailedPreconditionError("the level");
  if (const auto what = ChangeOfStructure(model_->rules, model->rules))
    return absl::FailedPreconditionError(*what);
  // Builds on the level that is in use already, so that only one copy of it is kept.
  ASSIGN_OR_RETURN(newest_model_, BuildModel(model->rules, model_->level));
  simulation_->Retune(newest_model_);
  if (recorder_) recorder_->NoteRetuning(*simulation_);
  script_errors_.ForgetLogged();
  RefreshInfo();
  return absl::OkStatus();
}

v1::MatchInfo LiveMatch::PresentInfo() const {
  const std::lock_guard lock(info_mutex_);
  return present_info_;
}

void LiveMatch::RefreshInfo() {
  const std::lock_guard lock(info_mutex_);
  present_info_ = DescribeMatch(options_.id, simulation_->model());
  described_hash_ = simulation_->model().hash;
  present_settings_ = simulation_->state().mission.tuning.sets;
}

std::vector<std::string> LiveMatch::PresentSettings() const {
  const std::lock_guard lock(info_mutex_);
  return present_settings_;
}

std::deque<v1::Results> LiveMatch::RecentResults() const {
  const std::lock_guard lock(info_mutex_);
  return recent_results_;
}

void LiveMatch::KeepResults() {
  constexpr size_t kMostResults = 8;
  v1::Results results = ResultsOf(simulation_->model(), simulation_->state());
  results.set_match_id(options_.id);
  results.set_round(round_);
  results.set_server_time(UnixSeconds());
  for (v1::TicketHolder& holder : seat_table_.TicketHolders())
    *results.add_ticket_holders() = std::move(holder);
  if (options_.on_results) options_.on_results(results);
  const std::lock_guard lock(info_mutex_);
  if (recent_results_.size() == kMostResults) recent_results_.pop_front();
  recent_results_.push_back(std::move(results));
}

void LiveMatch::HandleEvents(const FrameEvents& events) {
  std::vector<std::string> errors;
  for (const FrameEvent& event : events) {
    if (event.message.has_definitions_changed()) RefreshInfo();
    if (event.message.has_script_error()) errors.push_back(event.message.script_error().message());
  }
  for (const std::string& line : script_errors_.AfterTick(errors, model_->rules.rate.Seconds(1)))
    LogError("match " + options_.id + ": " + line);
}

void LiveMatch::SetHalted(bool halted, Instant now) {
  halted_ = halted;
  const std::shared_ptr<const TickFrame> latest = feed().latest();
  if (latest == nullptr || latest->round != round_) {
    feed().Publish(FrameOfNow(halted_), {}, now);
  } else if (halted_) {
    feed().Amend(FrameOfNow(true));
  }
}

std::shared_ptr<const TickFrame> LiveMatch::PresentFrame() {
  return halted_ ? feed().latest() : FrameOfNow(true);
}

void LiveMatch::AddEnding(std::vector<v1::Command>& commands) const {
  if (!judges_ai_) return;
  if (auto ending = EndingByAi(model_->rules, simulation_->state()))
    commands.push_back(*std::move(ending));
}

// The queue comes first, because it was checked against the state as it is now.
std::vector<v1::Command> LiveMatch::TakeCommands() {
  const State& state = simulation_->state();
  std::vector<v1::Command> commands = queued_.Take();
  std::ranges::move(seat_table_.TakeCommands(simulation_->model(), state),
                    std::back_inserter(commands));
  std::ranges::move(puppet_table_.TakeCommands(state), std::back_inserter(commands));
  AddEnding(commands);
  return commands;
}

void LiveMatch::Advance(Executor& executor, Instant now) {
  if (intermission_ticks_ > 0) {
    if (--intermission_ticks_ == 0) BeginNextRound(std::nullopt);
    return;
  }
  std::vector<v1::Command> commands = TakeCommands();
  PhaseClock phases;
  simulation_->Step(commands, executor, &phases);
  FrameEvents captured = CaptureEvents(simulation_->model(), simulation_->state());
  seat_table_.FollowRenaming(captured);
  const std::shared_ptr<const TickFrame> frame = FrameOfNow(halted_, &executor);
  if (!frame->players.empty()) {
    Fog::ProlongShots(simulation_->model(), simulation_->state(), captured);
    BoundEvents(*frame, captured);
  }
  HandleEvents(captured);
  if (recorder_) recorder_->AddTick(*simulation_, std::move(commands), frame, captured);
  std::ranges::move(seat_table_.TakeRefusals(), std::back_inserter(captured));
  // The results come first, so that they are there for whoever sees that the round has ended.
  if (frame->ended) KeepResults();
  feed().Publish(frame, std::move(captured), now);
  if (!frame->ended) return;

  intermission_ticks_ = model_->rules.rate.Period(options_.intermission_seconds);
  LogInfo(absl::StrFormat("match %s: round %d (seed %d) ended after %.1f s: %s", options_.id,
                          round_, frame->seed, model_->rules.rate.Seconds(frame->tick),
                          frame->winner.empty() ? "a draw" : frame->winner + " won"));
}

void LiveMatch::AdvanceUnwatched(std::span<const v1::Command> commands, Executor& executor) {
  if (RoundIsOver()) return;
  is_behind_ = true;
  std::vector<v1::Command> all = queued_.Take();
  const auto queued = std::ssize(all);
  AddEnding(all);
  if (all.empty() && !recorder_) {
    simulation_->Step(commands, executor);  // The usual case, which copies nothing.
  } else {
    all.insert(all.begin() + queued, commands.begin(), commands.end());
    simulation_->Step(all, executor);
    if (recorder_) recorder_->AddTick(*simulation_, std::move(all));
  }
  if (RoundIsOver()) KeepResults();
}

void LiveMatch::CatchUp(Instant now) {
  if (!std::exchange(is_behind_, false)) return;
  if (described_hash_ != simulation_->model().hash ||
      PresentSettings() != simulation_->state().mission.tuning.sets)
    RefreshInfo();
  SetHalted(true, now);
}

std::shared_ptr<const TickFrame> LiveMatch::FrameOfNow(bool all_beliefs, Executor* executor) {
  const State& state = simulation_->state();
  const Model& model = simulation_->model();
  const std::shared_ptr<TickFrame> frame = CaptureFrame(model, state, round_);
  frame->unix_seconds = UnixSeconds();
  frame->players = seat_table_.ViewPlayers(model, state);
  for (const auto& [seat, player] : frame->players)
    CaptureSideMode(model, state, player.row.faction(), *frame);
  SerialExecutor serial;
  fog_.Apply(model, state, executor != nullptr ? *executor : serial, *frame);
  for (size_t faction = 0; faction < model.rules.factions.size(); ++faction) {
    if (!all_beliefs && watchers_[faction] == 0) continue;
    frame->beliefs[faction] = ViewBeliefs(model, state, faction);
    CaptureSideMode(model, state, faction, *frame);
    frame->believed_blockers[faction] = state.factions[faction].overlay.standing;
    frame->believed_items[faction] = ViewBelievedItems(model, state, faction);
  }
  return frame;
}

}  // namespace enfilade
