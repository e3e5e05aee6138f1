// The commands that wait for a match's next tick.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include <absl/status/status.h>

#include "enfilade/v1/commands.pb.h"

namespace enfilade {

struct Model;
struct State;

using Commands = google::protobuf::RepeatedPtrField<v1::Command>;

class CommandQueue {
 public:
  static constexpr size_t kMostCommands = 10'000;

  CommandQueue();
  ~CommandQueue();

  // Takes all or none. Each is checked as if those before it had been applied to `state`, so that a
  // soldier can be spawned and given an order in one tick. `state` must not change until Take.
  absl::Status Push(const Model& model, const State& state, const Commands& commands);

  std::vector<v1::Command> Take();

 private:
  const State& AfterQueued(const Model& model, const State& state);

  std::vector<v1::Command> queued_;
  // A copy of the state with the first `rehearsed_` commands applied, made only if needed.
  std::unique_ptr<State> rehearsal_;
  size_t rehearsed_ = 0;
};

}  // namespace enfilade
