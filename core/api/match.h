// The front door. A Match is one simulation, which can be loaded, stepped with commands, viewed,
// explained and saved. It has no clock and no threads: the caller lends it an Executor.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/base/observer.h"
#include "core/base/system/executor.h"
#include "core/io/load/load.h"
#include "core/io/stored/checkpoint.h"
#include "core/io/stored/file_claim.h"
#include "core/io/stored/stored_model.h"
#include "core/sim/scratch.h"
#include "core/sim/views/views.h"
#include "enfilade/v1/commands.pb.h"
#include "enfilade/v1/events.pb.h"
#include "enfilade/v1/explanations.pb.h"

namespace enfilade {

class Match {
 public:
  // From a scenario, a bare level or a save. A save has its own seed.
  static absl::StatusOr<Match> Load(const LoadRequest& request, uint32_t seed, Executor& executor);

  // Many matches can share one Model.
  Match(std::shared_ptr<const Model> model, uint32_t seed);
  // Carries on from a state of the same Model.
  Match(std::shared_ptr<const Model> model, State state);
  explicit Match(Checkpoint checkpoint)
      : Match(std::move(checkpoint.model), std::move(checkpoint.state)) {}

  // Runs one tick. A command that fails its check leaves an event. The events last until the next.
  const std::vector<Event>& Step(std::span<const v1::Command> commands, Executor& executor,
                                 Observer* observer = nullptr);
  // For the first step of a match that has no real players: their stand-ins, and the start.
  std::vector<v1::Command> OpeningCommands() const;
  // Carries on under other definitions, which must have no ChangeOfStructure from these.
  void Retune(std::shared_ptr<const Model> model);

  v1::Event Describe(const Event& event) const;
  MatchView View() const { return ViewMatch(model(), state_); }
  void ViewCharacters(std::vector<CharacterView>& out) const {
    enfilade::ViewCharacters(model(), state_, out);
  }
  absl::StatusOr<v1::Explanation> Explain(const std::string& name, Executor& executor) const;
  uint64_t Hash() const { return HashState(state_); }

  // Whole or not at all. Returns the path that it took.
  absl::StatusOr<std::string> Save(const std::string& path, IfTaken if_taken,
                                   const Provenance& provenance = {}) const;
  Checkpoint Copy() const { return {model_, state_}; }

  // With the changes that commands have made. It lasts until the next step.
  const Model& model() const { return scratch_.tuned != nullptr ? *scratch_.tuned : *model_; }
  // Without those changes, which are in the state.
  const std::shared_ptr<const Model>& base_model() const { return model_; }
  const State& state() const { return state_; }
  const TickCounts& counts() const { return scratch_.counts; }

 private:
  std::shared_ptr<const Model> model_;
  State state_;
  Scratch scratch_;
};

}  // namespace enfilade
