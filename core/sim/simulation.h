// One match: a Model, its State, and the Scratch to step it with.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "core/sim/lifecycle.h"
#include "core/sim/step.h"

namespace enfilade {

class Simulation {
 public:
  Simulation(std::shared_ptr<const Model> model, uint32_t seed)
      : model_(std::move(model)), state_(NewState(*model_, seed)) {}

  // Carries on from a state of the same Model.
  Simulation(std::shared_ptr<const Model> model, State state)
      : model_(std::move(model)), state_(std::move(state)) {}

  const Model& model() const { return *model_; }
  const State& state() const { return state_; }
  const TickCounts& counts() const { return scratch_.counts; }

  // The events last until the next step.
  const std::vector<Event>& Step(std::span<const v1::Command> commands, Executor& executor,
                                 Observer* observer = nullptr) {
    return enfilade::Step(*model_, state_, commands, scratch_, executor, observer);
  }

 private:
  std::shared_ptr<const Model> model_;
  State state_;
  Scratch scratch_;
};

}  // namespace enfilade
