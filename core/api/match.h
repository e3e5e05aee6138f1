// One match: a Model, its State, and the Scratch to step it with.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "core/io/stored/checkpoint.h"
#include "core/sim/entities/lifecycle.h"
#include "core/sim/tick/step.h"
#include "core/sim/tuning.h"

namespace enfilade {

class Match {
 public:
  Match(std::shared_ptr<const Model> model, uint32_t seed)
      : model_(std::move(model)), state_(NewState(*model_, seed)) {}

  // Carries on from a state of the same Model.
  Match(std::shared_ptr<const Model> model, State state)
      : model_(std::move(model)), state_(std::move(state)) {
    LiveModel(*model_, state_, scratch_);
  }

  // With the changes that commands have made. It lasts until the next step.
  const Model& model() const { return scratch_.tuned != nullptr ? *scratch_.tuned : *model_; }
  const State& state() const { return state_; }
  // Without those changes, which are in the state.
  const std::shared_ptr<const Model>& base_model() const { return model_; }
  Checkpoint Copy() const { return {model_, state_}; }
  const TickCounts& counts() const { return scratch_.counts; }

  // The events last until the next step.
  const std::vector<Event>& Step(std::span<const v1::Command> commands, Executor& executor,
                                 Observer* observer = nullptr) {
    return enfilade::Step(*model_, state_, commands, scratch_, executor, observer);
  }

  // Carries on under other definitions, which must have no ChangeOfStructure from these.
  void Retune(std::shared_ptr<const Model> model) {
    const std::shared_ptr<const Model> before = scratch_.tuned != nullptr ? scratch_.tuned : model_;
    model_ = std::move(model);
    scratch_ = {};
    ApplyNewRules(*before, LiveModel(*model_, state_, scratch_), state_);
  }

 private:
  std::shared_ptr<const Model> model_;
  State state_;
  Scratch scratch_;
};

}  // namespace enfilade
