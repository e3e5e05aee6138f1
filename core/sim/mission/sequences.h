// Tasks, and sequences of them.
#pragma once

#include <absl/functional/function_ref.h>

#include "core/sim/model.h"
#include "core/sim/state.h"
#include "enfilade/v1/commands.pb.h"
#include "enfilade/v1/events.pb.h"

namespace enfilade {

// A command that gives a task, as the step that would give the same.
struct TaskOrder {
  std::string who;
  v1::SequenceStep step;
};

std::optional<TaskOrder> TaskOrderOf(const v1::Command& command);

// Fails on a step that is no task.
absl::StatusOr<Task> TaskOf(const Model& model, const v1::SequenceStep& step);

absl::Status CheckSequence(const Model& model, const v1::RunSequence& run);

void BeginSequences(const Model& model, const v1::RunSequence& run, State& state);

// Null if the soldier has none.
const Sequence* SequenceOf(const State& state, Slot slot);

// Also ends the soldier's task. Does nothing if the soldier has no sequence.
void EndSequence(const Model& model, Slot slot, const std::string& how, State& state);

// Calls the script's condition of that name, for that character. Gives nullopt on an error.
using ConditionTest =
    absl::FunctionRef<std::optional<bool>(const std::string&, const std::string&)>;

// Advances or ends each sequence by the last tick's events. Conditions may begin and end sequences.
void RunSequences(const Model& model, std::span<const v1::Event> events, ConditionTest test,
                  State& state);

// Parts of checks that commands share.
absl::Status CheckSeconds(float seconds);
absl::Status CheckLine(const std::string& line);
absl::Status CheckDefined(const std::vector<std::string>& functions, const char* table,
                          const std::string& name);

// Puts the timer after any others that are due at the same tick.
void AddTimer(ScriptTimer timer, Mission& mission);

}  // namespace enfilade
