#include "server/match/match.h"

#include <algorithm>
#include <iterator>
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

// The command that ends the round, if at most one faction has AI that lives or will respawn.
std::optional<v1::Command> EndingByAi(const Rules& rules, const State& state) {
  if (rules.end_when != EndWhen::kLastSide) return std::nullopt;
  std::optional<FactionId> last;
  for (Slot slot = 0; slot < state.slots(); ++slot) {
    const Character& character = state.roster.characters[slot];
    if (character.removed() || character.is_player) continue;
    if (!state.world.bodies[slot].alive() && !RespawnTick(state, slot)) continue;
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
      queued_(*model_) {
  BeginRound(options_.seed);
}

Match::~Match() = default;

void Match::BeginRound(uint32_t seed) {
  simulation_ = std::make_unique<Simulation>(model_, seed);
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
  return queued_.Push(simulation_->state(), commands);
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
  feed_.Publish(frame, CaptureEvents(*model_, simulation_->state(), events), now);
  if (!frame->ended) return;

  intermission_ticks_ = model_->rules.rate.Period(options_.intermission_seconds);
  LogInfo(absl::StrFormat("match %s: round %d (seed %d) ended after %.1f s: %s", options_.id,
                          round_, frame->seed, model_->rules.rate.Seconds(frame->tick),
                          frame->winner.empty() ? "a draw" : frame->winner + " won"));
}

std::shared_ptr<const TickFrame> Match::CaptureFrame(bool all_beliefs) {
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
  frame->standing_blockers = state.world.overlay.standing;
  frame->grenades = ViewGrenades(state);
  frame->smoke = ViewSmoke(*model_, state);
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
    if (!all_beliefs && watchers_[faction] == 0) continue;
    frame->beliefs[faction] = ViewBeliefs(*model_, state, faction);
    frame->believed_blockers[faction] = state.factions[faction].overlay.standing;
  }
  return frame;
}

}  // namespace enfilade
