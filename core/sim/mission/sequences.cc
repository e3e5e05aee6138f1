#include "core/sim/mission/sequences.h"

#include <absl/strings/str_cat.h>

#include "core/mind/arbiter/decide.h"
#include "core/sim/event_messages.h"
#include "core/sim/lookup.h"

namespace enfilade {
namespace {

using StepMessage = v1::SequenceStep;

constexpr int kMostSteps = 1000;

absl::StatusOr<int> PropNamed(const Rules& rules, const std::string& name) {
  ASSIGN_OR_RETURN(const int index, BlockerNamed(rules, name));
  if (!rules.blockers[index].breakable())
    return BadInput("'%s' is a blocker, and only a prop can break", name);
  return index;
}

absl::Status CheckStep(const Model& model, const StepMessage& step) {
  const bool moves = step.has_move_to() || step.has_follow_path();
  if (step.walk() && !moves) return BadInput("walk goes with move_to or follow_path");
  if (step.watchful() && !moves && !step.has_play())
    return BadInput("watchful goes with move_to, follow_path or play");
  if (step.has_say()) return CheckLine(step.say());
  if (step.has_wait()) return CheckSeconds(step.wait());
  if (step.has_wait_until())
    return CheckDefined(model.script.conditions, "condition", step.wait_until());
  if (step.has_signal()) return CheckSpelling(step.signal());
  if (step.kind_case() == StepMessage::KIND_NOT_SET) return BadInput("the step is empty");
  return TaskOf(model, step).status();
}

std::vector<std::string> BreakNames() {
  std::vector<std::string> names = {"shot_at", "disturbed"};
  for (const std::string& kind : HandlerNames()) {
    if (!v1::Event::descriptor()->FindFieldByName(kind)->options().GetExtension(v1::of_match))
      names.push_back(kind);
  }
  return names;
}

// One sequence, for one tick. It finds the sequence anew after each condition.
class SequenceRunner {
 public:
  SequenceRunner(const Model& model, ConditionTest test, uint32_t number, State& state)
      : model_(model), test_(test), number_(number), state_(state) {}

  void Run(std::span<const v1::Event> events) {
    if (Find() == nullptr) return;
    slot_ = Find()->who.slot;
    const Body& body = state_.world.bodies[slot_];
    if (body.generation != Find()->who.generation || !body.in_play()) return End("died");
    if (!body.alive()) return;
    if (const std::string cause = CauseToBreak(events); !cause.empty()) return End(cause);
    if (const std::string condition = Find()->break_when; !condition.empty() && IsTrue(condition))
      return End(condition.substr(condition.starts_with(kModePrefix) ? kModePrefix.size() : 0));
    // A loop of steps that take no time goes round once a tick.
    for (size_t steps = 0; IsStepOver() && steps < Find()->steps.size(); ++steps) BeginNextStep();
  }

 private:
  Sequence* Find() const {
    std::vector<Sequence>& sequences = state_.mission.sequences;
    const auto found = std::ranges::lower_bound(sequences, number_, {}, &Sequence::number);
    return found != sequences.end() && found->number == number_ ? &*found : nullptr;
  }

  void End(const std::string& how) const {
    if (Find() != nullptr) EndSequence(model_, slot_, how, state_);
  }

  // The test may move the sequence and the roster, so it gets copies of their strings.
  bool IsTrue(const std::string& condition) const {
    const std::optional<bool> answer =
        test_(condition, std::string(state_.roster.characters[slot_].name));
    if (!answer) End("failed");
    return answer.value_or(false) && Find() != nullptr;
  }

  std::string CauseToBreak(std::span<const v1::Event> events) const {
    const Sequence& sequence = *Find();
    if (sequence.began == state_.tick) return "";
    const Beliefs& beliefs = state_.minds[slot_].beliefs;
    for (const std::string& cause : sequence.break_on) {
      if (cause == "shot_at" && beliefs.shot_at_tick >= sequence.began) return cause;
      if (cause == "disturbed" && beliefs.disturbed_tick >= sequence.began) return cause;
      const auto* kind = v1::Event::descriptor()->FindFieldByName(cause);
      const auto matches = [&](const v1::Event& event) {
        return event.kind_case() == kind->number() &&
               event.actor() == state_.roster.characters[slot_].name;
      };
      if (kind != nullptr && std::ranges::any_of(events, matches)) return cause;
    }
    return "";
  }

  bool IsStepOver() const {
    const Sequence* sequence = Find();
    if (sequence == nullptr) return false;
    const TaskStatus task = state_.minds[slot_].task.status;
    switch (sequence->awaits) {
      case Sequence::Awaits::kTask:
        if (task == TaskStatus::kFailed) End("failed");
        return task == TaskStatus::kDone;
      case Sequence::Awaits::kTime:
        return state_.tick >= sequence->until;
      case Sequence::Awaits::kCondition:
        return IsTrue(std::string(sequence->condition));
      case Sequence::Awaits::kNextStep:
        break;
    }
    return true;
  }

  void BeginNextStep() const {
    Sequence& sequence = *Find();
    if (sequence.steps_begun == sequence.steps.size()) {
      if (!sequence.loops) return End("finished");
      sequence.steps_begun = 0;
    }
    StepMessage step;
    step.ParseFromString(sequence.steps[sequence.steps_begun++]);
    if (step.has_wait() || step.has_say()) {
      if (step.has_say()) state_.events.push_back({slot_, SaidEvent{step.say()}});
      sequence.awaits = Sequence::Awaits::kTime;
      sequence.until =
          state_.tick + model_.rules.rate.Ticks(step.has_wait()
                                                    ? step.wait()
                                                    : WordsOf(model_.rules, step.say()).duration());
    } else if (step.has_wait_until()) {
      sequence.awaits = Sequence::Awaits::kCondition;
      sequence.condition = step.wait_until();
    } else if (step.has_signal()) {
      sequence.awaits = Sequence::Awaits::kNextStep;
      v1::Event event;
      event.mutable_signal()->set_name(step.signal());
      event.mutable_signal()->set_sender(state_.roster.characters[slot_].name);
      AddEvent(kNoSlot, event, state_);
    } else {
      sequence.awaits = Sequence::Awaits::kTask;
      GiveTask(model_.ai, TaskOf(model_, step).value_or(Task{.status = TaskStatus::kFailed}),
               state_.WakeMind(slot_));
    }
  }

  const Model& model_;
  ConditionTest test_;
  const uint32_t number_;
  State& state_;
  Slot slot_ = kNoSlot;
};

}  // namespace

std::optional<TaskOrder> TaskOrderOf(const v1::Command& command) {
  TaskOrder order;
  StepMessage& step = order.step;
  const auto take_manner = [&](const auto& move) {
    order.who = move.who();
    step.set_watchful(move.watchful());
    step.set_walk(move.walk());
  };
  if (command.has_move_to()) {
    take_manner(command.move_to());
    if (command.move_to().has_to()) *step.mutable_move_to() = command.move_to().to();
  } else if (command.has_follow_path()) {
    take_manner(command.follow_path());
    step.set_follow_path(command.follow_path().patrol_path());
  } else if (command.has_play()) {
    order.who = command.play().who();
    step.set_play(command.play().action_pack());
    step.set_watchful(command.play().watchful());
  } else if (command.has_face()) {
    order.who = command.face().who();
    if (command.face().has_towards()) *step.mutable_face() = command.face().towards();
  } else if (command.has_break_prop()) {
    order.who = command.break_prop().who();
    step.set_break_prop(command.break_prop().prop());
  } else {
    return std::nullopt;
  }
  return order;
}

absl::StatusOr<Task> TaskOf(const Model& model, const StepMessage& step) {
  const Rules& rules = model.rules;
  Task task{.watchful = step.watchful(), .walks = step.walk()};
  if (step.has_move_to()) {
    task.kind = TaskKind::kMoveTo;
    ASSIGN_OR_RETURN(task.goal, SnapToGround(*model.level, FromPoint(step.move_to())));
  } else if (step.has_follow_path()) {
    task.kind = TaskKind::kFollowPath;
    ASSIGN_OR_RETURN(task.subject, EntryNamed(rules.patrols, "patrol path", step.follow_path()));
  } else if (step.has_play()) {
    task.kind = TaskKind::kPlay;
    ASSIGN_OR_RETURN(task.subject, EntryNamed(rules.mission.packs, "action pack", step.play()));
  } else if (step.has_face()) {
    task.kind = TaskKind::kFace;
    task.goal.position = FromPoint(step.face());
    if (!(Length(task.goal.position) < 1e9F))
      return BadInput("the point holds NaN, or is too far away");
  } else if (step.has_break_prop()) {
    task.kind = TaskKind::kBreakProp;
    ASSIGN_OR_RETURN(task.subject, PropNamed(rules, step.break_prop()));
  } else {
    return BadInput("the point is missing");
  }
  return task;
}

absl::Status CheckSequence(const Model& model, const v1::RunSequence& run) {
  if (run.steps().empty() || run.steps_size() > kMostSteps)
    return BadInput("a sequence has 1 to %d steps", kMostSteps);
  for (int i = 0; i < run.steps_size(); ++i)
    RETURN_IF_ERROR(Within(absl::StrCat("step ", i + 1), CheckStep(model, run.steps(i))));
  const std::vector<std::string> names = BreakNames();
  if (run.break_on_size() > std::ssize(names)) return BadInput("break_on repeats itself");
  for (const std::string& cause : run.break_on()) {
    if (std::ranges::count(names, cause) == 0)
      return BadInput("break_on: there is no event '%s'%s", cause, Suggestion(cause, names));
  }
  if (!run.name().empty()) RETURN_IF_ERROR(CheckSpelling(run.name()));
  return run.break_when().empty()
             ? absl::OkStatus()
             : CheckDefined(model.script.conditions, "condition", run.break_when());
}

void BeginSequences(const Model& model, const v1::RunSequence& run, State& state) {
  Sequence sequence{.name = run.name(),
                    .break_on = {run.break_on().begin(), run.break_on().end()},
                    .break_when = run.break_when(),
                    .loops = run.loop(),
                    .began = state.tick};
  for (StepMessage step : run.steps()) {
    step.DiscardUnknownFields();
    sequence.steps.push_back(StableBytes(step));
  }
  for (const Slot slot : state.roster.Resolve(run.who())) {
    const Body& body = state.world.bodies[slot];
    if (!body.in_play()) continue;
    EndSequence(model, slot, "stopped", state);
    GiveTask(model.ai, {}, state.WakeMind(slot));
    sequence.number = ++state.mission.last_sequence;
    sequence.who = {slot, body.generation};
    state.mission.sequences.push_back(sequence);
  }
}

const Sequence* SequenceOf(const State& state, Slot slot) {
  const std::vector<Sequence>& sequences = state.mission.sequences;
  const auto found =
      std::ranges::find(sequences, slot, [](const Sequence& one) { return one.who.slot; });
  return found == sequences.end() ? nullptr : &*found;
}

void EndSequence(const Model& model, Slot slot, const std::string& how, State& state) {
  const Sequence* sequence = SequenceOf(state, slot);
  if (sequence == nullptr) return;
  v1::Event event;
  event.mutable_sequence_ended()->set_name(sequence->name);
  event.mutable_sequence_ended()->set_how(how);
  AddEvent(slot, event, state);
  std::erase_if(state.mission.sequences, [&](const Sequence& one) { return one.who.slot == slot; });
  GiveTask(model.ai, {}, state.WakeMind(slot));
}

void RunSequences(const Model& model, std::span<const v1::Event> events, ConditionTest test,
                  State& state) {
  std::vector<uint32_t> numbers;
  numbers.reserve(state.mission.sequences.size());
  for (const Sequence& sequence : state.mission.sequences) numbers.push_back(sequence.number);
  for (const uint32_t number : numbers) SequenceRunner(model, test, number, state).Run(events);
}

absl::Status CheckSeconds(float seconds) {
  constexpr float kLongestSeconds = 1e7;
  if (seconds >= 0 && seconds <= kLongestSeconds) return absl::OkStatus();
  return BadInput("%g is not a time from 0 to %g s", seconds, kLongestSeconds);
}

absl::Status CheckLine(const std::string& line) {
  constexpr size_t kLongestLineBytes = 1000;
  return line.empty() || line.size() > kLongestLineBytes
             ? BadInput("a line has 1 to %d bytes", kLongestLineBytes)
             : absl::OkStatus();
}

absl::Status CheckDefined(const std::vector<std::string>& functions, const char* table,
                          const std::string& name) {
  if (std::ranges::binary_search(functions, name)) return absl::OkStatus();
  return BadInput("the script defines no %s.%s%s", table, name, Suggestion(name, functions));
}

void AddTimer(ScriptTimer timer, Mission& mission) {
  const auto place = std::ranges::upper_bound(mission.timers, timer.due, {}, &ScriptTimer::due);
  mission.timers.insert(place, std::move(timer));
}

}  // namespace enfilade
