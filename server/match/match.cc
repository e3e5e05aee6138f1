#include "server/match/match.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include <absl/strings/str_format.h>

#include "core/base/status.h"
#include "core/defs/live_changes.h"
#include "core/sim/event_messages.h"
#include "core/sim/model.h"
#include "core/sim/simulation.h"
#include "server/match/describe.h"
#include "server/ops/log.h"

namespace enfilade {
namespace {

FrameEvents CaptureEvents(const Model& model, const State& state,
                          const std::vector<Event>& events) {
  const auto party = [&](Slot slot) -> FrameEvent::Party {
    if (slot == kNoSlot) return {};
    const CharacterView character = ViewCharacter(model, state, slot);
    return {character.id, character.faction, character.position};
  };
  FrameEvents captured;
  captured.reserve(events.size());
  for (const Event& event : events) {
    captured.push_back({ToMessage(model, state, event), party(event.actor), party(event.other)});
  }
  return captured;
}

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

Match::Match(std::shared_ptr<const Model> model, MatchOptions options)
    : model_(std::move(model)),
      options_(std::move(options)),
      info_(DescribeMatch(options_.id, *model_)),
      seating_(*model_),
      queries_(*model_->level, model_->links),
      newest_model_(model_) {
  BeginRound(options_.seed);
}

Match::~Match() = default;

void Match::BeginRound(uint32_t seed) {
  simulation_ = std::make_unique<Simulation>(newest_model_, seed);
  RefreshInfo();
  ++round_;
  judges_ai_ = options_.ends_with_ai && !EndingByAi(model_->rules, simulation_->state());
  intermission_ticks_ = 0;
  queued_.Take();
  seating_.BeginRound();
}

void Match::StartRound(std::optional<uint32_t> seed, Instant now) {
  BeginRound(seed.value_or(simulation_->state().seed + 1));
  feed_.Publish(CaptureFrame(halted_), {}, now);
}

absl::Status Match::Queue(const Commands& commands) {
  return queued_.Push(simulation_->model(), simulation_->state(), commands);
}

absl::Status Match::Retune(const std::shared_ptr<const Model>& model) {
  if (model->level->hash() != model_->level->hash())
    return absl::FailedPreconditionError("the level");
  if (const auto what = ChangeOfStructure(model_->rules, model->rules))
    return absl::FailedPreconditionError(*what);
  // On the level that is in use already, so that no more than one copy is kept.
  ASSIGN_OR_RETURN(newest_model_, BuildModel(model->rules, model_->level));
  simulation_->Retune(newest_model_);
  logged_errors_.clear();
  RefreshInfo();
  return absl::OkStatus();
}

v1::MatchInfo Match::PresentInfo() const {
  const std::lock_guard lock(info_mutex_);
  return present_info_;
}

void Match::RefreshInfo() {
  const std::lock_guard lock(info_mutex_);
  present_info_ = DescribeMatch(options_.id, simulation_->model());
}

void Match::Heed(const FrameEvents& events) {
  constexpr size_t kMostLoggedErrors = 100;
  for (const FrameEvent& event : events) {
    if (event.message.has_definitions_changed()) RefreshInfo();
    if (!event.message.has_script_error() || logged_errors_.size() == kMostLoggedErrors) continue;
    const std::string& error = event.message.script_error().message();
    if (logged_errors_.insert(error).second) LogError("match " + options_.id + ": " + error);
  }
}

void Match::SetHalted(bool halted, Instant now) {
  halted_ = halted;
  const std::shared_ptr<const TickFrame> latest = feed_.latest();
  if (latest == nullptr || latest->round != round_) {
    feed_.Publish(CaptureFrame(halted_), {}, now);
  } else if (halted_) {
    feed_.Amend(CaptureFrame(true));
  }
}

std::shared_ptr<const TickFrame> Match::PresentFrame() {
  return halted_ ? feed_.latest() : CaptureFrame(true);
}

// The queue comes first, because it was checked against the state as it is now.
std::vector<v1::Command> Match::TakeCommands() {
  const State& state = simulation_->state();
  std::vector<v1::Command> commands = queued_.Take();
  std::ranges::move(seating_.TakeCommands(state), std::back_inserter(commands));
  if (judges_ai_) {
    if (auto ending = EndingByAi(model_->rules, state)) commands.push_back(*std::move(ending));
  }
  return commands;
}

void Match::Advance(Executor& executor, Instant now) {
  if (intermission_ticks_ > 0) {
    if (--intermission_ticks_ == 0) BeginRound(simulation_->state().seed + 1);
    return;
  }
  const std::vector<v1::Command> commands = TakeCommands();
  const std::vector<Event>& events = simulation_->Step(commands, executor);
  const std::shared_ptr<const TickFrame> frame = CaptureFrame(halted_);
  FrameEvents captured = CaptureEvents(*model_, simulation_->state(), events);
  Heed(captured);
  feed_.Publish(frame, std::move(captured), now);
  if (!frame->ended) return;

  intermission_ticks_ = model_->rules.rate.Period(options_.intermission_seconds);
  LogInfo(absl::StrFormat("match %s: round %d (seed %d) ended after %.1f s: %s", options_.id,
                          round_, frame->seed, model_->rules.rate.Seconds(frame->tick),
                          frame->winner.empty() ? "a draw" : frame->winner + " won"));
}

std::shared_ptr<const TickFrame> Match::CaptureFrame(bool all_beliefs) {
  const State& state = simulation_->state();
  const Model& model = simulation_->model();
  MatchView match = ViewMatch(model, state);
  auto frame = std::make_shared<TickFrame>();
  frame->round = round_;
  frame->seed = match.seed;
  frame->tick = match.tick;
  frame->unix_seconds = ToSeconds(std::chrono::system_clock::now().time_since_epoch());
  frame->ended = match.ended;
  frame->winner = match.winner;
  frame->scores = std::move(match.scores);
  frame->captions = std::move(match.captions);
  frame->players_awaited = match.players_awaited;
  frame->standing_blockers = state.world.overlay.standing;
  frame->grenades = ViewGrenades(state);
  frame->smoke = ViewSmoke(model, state);
  frame->players = seating_.ViewPlayers(state, match.tick);

  characters_.clear();
  ViewCharacters(model, state, characters_);
  // Slots are in order of id until one is used a second time.
  if (!std::ranges::is_sorted(characters_, {}, &CharacterView::id)) {
    std::ranges::sort(characters_, {}, &CharacterView::id);
  }
  frame->rows.reserve(characters_.size());
  for (const CharacterView& character : characters_) {
    if (character.present) frame->rows.push_back(MakeRow(character, match.tick));
  }
  for (size_t faction = 0; faction < model.rules.factions.size(); ++faction) {
    if (!all_beliefs && watchers_[faction] == 0) continue;
    frame->beliefs[faction] = ViewBeliefs(model, state, faction);
    frame->believed_blockers[faction] = state.factions[faction].overlay.standing;
  }
  return frame;
}

}  // namespace enfilade
