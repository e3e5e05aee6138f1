// What one player has asked of the match besides its inputs, waiting for the next tick.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "enfilade/v1/commands.pb.h"
#include "enfilade/v1/mode_commands.pb.h"

namespace enfilade {

struct Model;
struct State;

class PlayerRequests {
 public:
  // Past a few in one tick, they are dropped.
  void AddSignal(const std::string& name);
  // Each replaces any other of this tick.
  void SetAsk(const v1::Ask& ask);
  void SetArchetype(const std::string& archetype) { archetype_ = archetype; }

  void TakeSignals(const std::string& player, std::vector<v1::Command>& commands);

  // Takes the ask and the archetype, and returns the reason for each that `state` refuses. Those
  // stay out of `commands`, since the match would tell its spectators and its recording of them.
  std::vector<std::string> TakeChoices(const Model& model, const State& state,
                                       const std::string& player,
                                       std::vector<v1::Command>& commands);

 private:
  std::vector<std::string> signals_;
  std::optional<v1::Ask> ask_;
  std::optional<std::string> archetype_;
};

}  // namespace enfilade
