#include "core/sim/tick/scripting.h"

#include <set>
#include <utility>

#include "core/base/status.h"
#include "core/defs/schema/coordinates.h"
#include "core/sim/commands/commands.h"
#include "core/sim/commands/queries.h"
#include "core/sim/entities/lifecycle.h"
#include "core/sim/event_messages.h"
#include "core/sim/lookup.h"
#include "core/sim/mission/script_budget.h"
#include "core/sim/mission/sequences.h"
#include "core/sim/mode/referee.h"

namespace enfilade {
namespace {

const google::protobuf::FieldDescriptor& KindOf(const v1::Event& event) {
  return *v1::Event::descriptor()->FindFieldByNumber(event.kind_case());
}

bool IsWanted(const Model& model, const State& state, const std::string& kind) {
  const auto breaks = [&](const Sequence& sequence) {
    return std::ranges::count(sequence.break_on, kind) > 0;
  };
  return std::ranges::binary_search(model.script.handlers, kind) ||
         std::ranges::binary_search(model.mode_script.handlers, kind) ||
         std::ranges::any_of(state.mission.sequences, breaks);
}

// The mode's script names its timers and conditions as its own, and State holds them under a
// prefix.
void PrefixFunctions(v1::Command& command) {
  const auto prefix = [](std::string* name) {
    if (!name->empty()) name->insert(0, kModePrefix);
  };
  if (command.has_after()) prefix(command.mutable_after()->mutable_timer());
  if (command.has_every()) prefix(command.mutable_every()->mutable_timer());
  if (command.has_cancel()) prefix(command.mutable_cancel()->mutable_timer());
  if (!command.has_sequence()) return;
  prefix(command.mutable_sequence()->mutable_break_when());
  for (v1::SequenceStep& step : *command.mutable_sequence()->mutable_steps()) {
    if (step.has_wait_until()) prefix(step.mutable_wait_until());
  }
}

// The scripts' side of one tick: the mode's, and the mission's.
class MissionRunner final : public ScriptHost {
 public:
  explicit MissionRunner(const Frame& frame)
      : frame_(frame),
        state_(frame.state),
        origin_(frame.model.level->mesh().origin),
        dice_(state_.seed, 0, state_.tick, "script"),
        budget_(state_.tick, frame.model.rules.rate, state_.mission.script_debts) {}

  // A script speaks in the level's own coordinates, as its scenario does.
  absl::Status Apply(const v1::Command& written) override {
    v1::Command command = Shifted(written, -origin_);
    if (is_in_mode_) PrefixFunctions(command);
    if (command.has_spawn()) {
      TakeNameFromPlayer(frame_.model.rules, command.spawn().name(), state_);
      TakeNameFromPlayer(frame_.model.rules, command.spawn().group(), state_);
    }
    // A handler that has ended the match may still finish what it was saying.
    absl::Status checked = CheckCommandItself(frame_.model, state_, command);
    // Timers that have run must not count towards the limit on those that wait.
    if (absl::IsResourceExhausted(checked) && timers_run_ > 0) {
      RemoveTimersThatRan();
      timers_moved_ += std::ssize(state_.mission.timers);
      checked = CheckCommandItself(frame_.model, state_, command);
    }
    // A player can leave at any moment, and no script could guard against that everywhere.
    if (!checked.ok()) return IsAboutDeparted(checked) ? absl::OkStatus() : checked;
    if (!command.has_end_match() || !state_.outcome.ended) ApplyCommand(frame_, command);
    return absl::OkStatus();
  }

  absl::Status Answer(const v1::Query& query, google::protobuf::Value& answer) override {
    // The `position` query only gives back the point that it is given, so it needs no shift.
    return AnswerQuery(frame_, query.has_position() ? query : Shifted(query, -origin_), answer);
  }

  absl::StatusOr<glm::dvec3> PointNamed(const std::string& name) override {
    ASSIGN_OR_RETURN(const Vec3 point, FindNamedPoint(frame_.model, state_, name));
    return glm::dvec3(point) + origin_;
  }

  Random& dice() override { return dice_; }

  // Those who joined during the wait are announced now, as the script has not heard of them.
  void Start() {
    state_.mission.stage = MissionStage::kRunning;
    state_.mission.start_tick = state_.tick;
    std::vector<v1::Event> news(1);
    news.front().mutable_start();
    for (const Slot slot : state_.roster.Resolve(kPlayersGroup)) {
      const auto joins_now = [&](const Event& event) {
        return event.actor == slot && ToMessage(frame_.model, state_, event).has_player_joined();
      };
      if (std::ranges::any_of(state_.events, joins_now)) continue;
      news.emplace_back().set_actor(state_.roster.characters[slot].name);
      news.back().mutable_player_joined();
    }
    AddEvent(kNoSlot, news.front(), state_);
    for (const v1::Event& event : news) Handle(event);
  }

  void Handle(const v1::Event& event) {
    const google::protobuf::FieldDescriptor& kind = KindOf(event);
    const auto call = [&](const ScriptOutline& script, std::string_view prefix) {
      if (!std::ranges::binary_search(script.handlers, kind.name())) return;
      const bool has_actor = !kind.options().GetExtension(v1::of_match);
      Call({"on", std::string(prefix) + kind.name(), has_actor ? &event.actor() : nullptr,
            &v1::Event::GetReflection()->GetMessage(event, &kind)});
    };
    call(frame_.model.mode_script, kModePrefix);
    call(frame_.model.script, "");
  }

  // A timer that has run stays in the list, with no function, until all have. To take each off the
  // front would move thousands of others.
  void RunTimers() {
    std::vector<ScriptTimer>& timers = state_.mission.timers;
    while (timers_run_ < timers.size() && timers[timers_run_].due <= state_.tick &&
           !budget_.IsSpent()) {
      ScriptTimer timer = std::exchange(timers[timers_run_++], {});
      if (const Tick until = budget_.SuspendedUntil("timer." + timer.function);
          until > state_.tick) {
        timer.due = until;
        AddTimer(std::move(timer), state_.mission);
        continue;
      }
      if (timer.period > 0)
        AddTimer({state_.tick + timer.period, timer.period, timer.function, timer.data},
                 state_.mission);
      google::protobuf::Struct data;
      data.ParseFromString(timer.data);
      Call({"timer", timer.function, nullptr, &data});
    }
    RemoveTimersThatRan();
  }

  // Returns nothing if the call had an error.
  std::optional<bool> Call(ScriptCall call) {
    if (budget_.IsSpent() || state_.outcome.ended) return false;
    const std::string function = std::string(call.table) + "." + call.function;
    if (budget_.SuspendedUntil(function) > state_.tick) return false;
    const Rules& rules = frame_.model.rules;
    is_in_mode_ = rules.mode && call.function.starts_with(kModePrefix);
    if (is_in_mode_) call.function.erase(0, kModePrefix.size());
    const ScriptSource& source = is_in_mode_ ? rules.mode->script : *rules.mission.script;
    std::unique_ptr<Sandbox>& sandbox =
        is_in_mode_ ? frame_.scratch.mode_sandbox : frame_.scratch.sandbox;
    // This cannot fail, since the script loaded once already when the model was built.
    if (sandbox == nullptr) sandbox = Sandbox::Load(source).value();
    const absl::StatusOr<bool> result = sandbox->Call(
        call, *this, is_in_mode_ ? state_.mode.script_state : state_.mission.script_state);
    if (!result.ok()) ReportError(MessageOf(result.status()));
    const int64_t instructions = sandbox->instructions() + std::exchange(timers_moved_, 0);
    for (const std::string& error :
         budget_.Charge(function, instructions, sandbox->reached_limit()))
      ReportError(source.file + ": " + error);
    return result.ok() ? std::optional(*result) : std::nullopt;
  }

 private:
  void RemoveTimersThatRan() {
    std::vector<ScriptTimer>& timers = state_.mission.timers;
    timers.erase(timers.begin(), timers.begin() + std::exchange(timers_run_, 0));
  }

  void ReportError(const std::string& message) {
    state_.events.push_back({kNoSlot, ScriptErrorEvent{message}});
  }

  const Frame& frame_;
  State& state_;
  glm::dvec3 origin_;
  Random dice_;
  ScriptBudget budget_;
  bool is_in_mode_ = false;   // The present call is of the mode's script.
  int64_t timers_run_ = 0;    // These are at the front of the list.
  int64_t timers_moved_ = 0;  // In the present call. Each costs an instruction.
};

}  // namespace

std::vector<v1::Event> NewsForScript(const Model& model, const State& state) {
  std::vector<v1::Event> news;
  if (model.script.handlers.empty() && model.mode_script.handlers.empty() &&
      state.mission.sequences.empty())
    return news;
  // So that thousands of shots are not all turned into messages, only to be thrown away.
  std::set<size_t> unwanted;
  for (const Event& event : state.events) {
    if (unwanted.contains(event.what.index())) continue;
    v1::Event message = ToMessage(model, state, event);
    if (!message.has_start() && IsWanted(model, state, KindOf(message).name())) {
      news.push_back(Shifted(std::move(message), model.level->mesh().origin));
    } else if (event.As<MissionEvent>() == nullptr) {
      unwanted.insert(event.what.index());
    }
  }
  return news;
}

void RunMission(const Frame& frame, std::span<const v1::Event> news) {
  State& state = frame.state;
  if (PlayersAwaited(frame.model.rules, state) > 0) return;
  if (state.mission.stage != MissionStage::kRunning && WarmsUp(frame)) return;
  MissionRunner runner(frame);
  if (state.mission.stage != MissionStage::kRunning) {
    runner.Start();
  } else {
    for (const v1::Event& event : news) runner.Handle(event);
  }
  runner.RunTimers();
  const auto test = [&](const std::string& condition, const std::string& who) {
    return runner.Call({"condition", condition, &who});
  };
  RunSequences(frame.model, news, test, state);
}

int PlayersAwaited(const Rules& rules, const State& state) {
  if (state.mission.stage != MissionStage::kWaiting) return 0;
  return std::max(rules.mission.start_when_players -
                      static_cast<int>(state.roster.Resolve(kPlayersGroup).size()),
                  0);
}

}  // namespace enfilade
