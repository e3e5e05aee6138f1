#include "server/host/seats/command_queue.h"

#include <span>
#include <utility>

#include "core/base/status.h"
#include "core/sim/commands/commands.h"

namespace enfilade {

CommandQueue::CommandQueue() = default;
CommandQueue::~CommandQueue() = default;

absl::Status CommandQueue::Push(const Model& model, const State& state, const Commands& commands) {
  const size_t before = queued_.size();
  if (before + commands.size() > kMostCommands) {
    return absl::ResourceExhaustedError(
        absl::StrFormat("at most %d commands can wait for one tick", kMostCommands));
  }
  for (const v1::Command& command : commands) {
    const absl::Status status = CheckCommand(model, AfterQueued(model, state), command);
    if (status.ok()) {
      queued_.push_back(command);
      continue;
    }
    const std::string place = absl::StrFormat("commands[%d]", queued_.size() - before);
    queued_.resize(before);
    rehearsal_.reset();
    rehearsed_ = 0;
    return commands.size() > 1 ? Within(place, status) : status;
  }
  return absl::OkStatus();
}

const State& CommandQueue::AfterQueued(const Model& model, const State& state) {
  for (; rehearsed_ < queued_.size(); ++rehearsed_) {
    // No check depends on an input, so a learning loop that sends only those never pays for a copy.
    if (queued_[rehearsed_].has_set_input()) continue;
    if (rehearsal_ == nullptr) rehearsal_ = std::make_unique<State>(state);
    Scratch scratch;
    SerialExecutor executor;
    ApplyCommands({model, *rehearsal_, scratch, executor}, std::span(&queued_[rehearsed_], 1));
  }
  return rehearsal_ != nullptr ? *rehearsal_ : state;
}

std::vector<v1::Command> CommandQueue::Take() {
  rehearsal_.reset();
  rehearsed_ = 0;
  return std::exchange(queued_, {});
}

}  // namespace enfilade
