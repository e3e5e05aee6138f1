#include "server/match/match.h"

#include <algorithm>
#include <utility>

#include <absl/strings/str_format.h>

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

}  // namespace

Match::Match(std::shared_ptr<const Model> model, MatchOptions options)
    : model_(std::move(model)),
      options_(std::move(options)),
      info_(DescribeMatch(options_.id, *model_)),
      seating_(*model_),
      queries_(*model_->level) {
  BeginRound();
}

Match::~Match() = default;

void Match::BeginRound() {
  simulation_ = std::make_unique<Simulation>(model_, options_.seed + round_++);
  seating_.BeginRound();
}

void Match::Advance(Executor& executor, Instant now) {
  if (intermission_ticks_ > 0) {
    if (--intermission_ticks_ == 0) BeginRound();
    return;
  }
  const std::vector<v1::Command> commands = seating_.TakeCommands(simulation_->state());
  const std::vector<Event>& events = simulation_->Step(commands, executor);
  const std::shared_ptr<const TickFrame> frame = CaptureFrame();
  feed_.Publish(frame, CaptureEvents(*model_, simulation_->state(), events), now);
  if (!frame->ended) return;

  intermission_ticks_ = model_->rules.rate.Period(options_.intermission_seconds);
  LogInfo(absl::StrFormat("match %s: round %d (seed %d) ended after %.1f s: %s", options_.id,
                          round_, frame->seed, model_->rules.rate.Seconds(frame->tick),
                          frame->winner.empty() ? "a draw" : frame->winner + " won"));
}

std::shared_ptr<const TickFrame> Match::CaptureFrame() {
  const State& state = simulation_->state();
  MatchView match = ViewMatch(*model_, state);
  auto frame = std::make_shared<TickFrame>();
  frame->round = round_;
  frame->seed = match.seed;
  frame->tick = match.tick;
  frame->unix_seconds = ToSeconds(std::chrono::system_clock::now().time_since_epoch());
  frame->ended = match.ended;
  frame->winner = match.winner;
  frame->scores = std::move(match.scores);
  frame->players = seating_.ViewPlayers(state, match.tick);

  characters_.clear();
  ViewCharacters(*model_, state, characters_);
  // Slots are in order of id until one is used a second time.
  if (!std::ranges::is_sorted(characters_, {}, &CharacterView::id)) {
    std::ranges::sort(characters_, {}, &CharacterView::id);
  }
  frame->rows.reserve(characters_.size());
  for (const CharacterView& character : characters_) {
    if (character.present) frame->rows.push_back(MakeRow(character, match.tick));
  }
  for (size_t faction = 0; faction < model_->rules.factions.size(); ++faction) {
    if (watchers_[faction] > 0) frame->beliefs[faction] = ViewBeliefs(*model_, state, faction);
  }
  return frame;
}

}  // namespace enfilade
