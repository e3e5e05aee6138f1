#include "core/api/match.h"

#include <utility>

#include "core/base/status.h"
#include "core/io/load/start.h"
#include "core/io/stored/save_file.h"
#include "core/sim/commands/commands.h"
#include "core/sim/entities/lifecycle.h"
#include "core/sim/event_messages.h"
#include "core/sim/tick/step.h"
#include "core/sim/tuning.h"
#include "core/sim/views/explain.h"

namespace enfilade {

absl::StatusOr<Match> Match::Load(const LoadRequest& request, uint32_t seed, Executor& executor) {
  ASSIGN_OR_RETURN(Start start, LoadStart(request, executor, /*observer=*/nullptr));
  if (start.recording != nullptr)
    return BadInput("%s is a recording, and not a match", request.input);
  return start.saved ? Match(start.model, *std::move(start.saved)) : Match(start.model, seed);
}

Match::Match(std::shared_ptr<const Model> model, uint32_t seed)
    : model_(std::move(model)), state_(NewState(*model_, seed)) {}

Match::Match(std::shared_ptr<const Model> model, State state)
    : model_(std::move(model)), state_(std::move(state)) {
  LiveModel(*model_, state_, scratch_);
}

const std::vector<Event>& Match::Step(std::span<const v1::Command> commands, Executor& executor,
                                      Observer* observer) {
  return enfilade::Step(*model_, state_, commands, scratch_, executor, observer);
}

std::vector<v1::Command> Match::OpeningCommands() const {
  return state_.tick == 0 ? StandInCommands(*model_) : std::vector<v1::Command>();
}

void Match::Retune(std::shared_ptr<const Model> model) {
  const std::shared_ptr<const Model> before = scratch_.tuned != nullptr ? scratch_.tuned : model_;
  model_ = std::move(model);
  scratch_ = {};
  ApplyNewRules(*before, LiveModel(*model_, state_, scratch_), state_);
}

v1::Event Match::Describe(const Event& event) const { return ToMessage(model(), state_, event); }

absl::StatusOr<v1::Explanation> Match::Explain(const std::string& name, Executor& executor) const {
  return enfilade::Explain(*model_, state_, name, executor);
}

absl::StatusOr<std::string> Match::Save(const std::string& path, IfTaken if_taken,
                                        const Provenance& provenance) const {
  return WriteSave(path, if_taken, Copy(), provenance);
}

}  // namespace enfilade
