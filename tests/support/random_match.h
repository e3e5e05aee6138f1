// A match made from a seed: its level, tick rate and armies, and commands to upset it with.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/base/random.h"
#include "core/sim/model.h"
#include "core/sim/state.h"

namespace enfilade {

class RandomMatch {
 public:
  // With `plays_mode`, there is a mode with objectives of several kinds, and commands to change
  // them.
  explicit RandomMatch(uint32_t seed, bool plays_mode = false);

  const std::shared_ptr<const Model>& model() const { return model_; }
  // The level's name and the scenario.
  const std::string& description() const { return description_; }

  // In text format. The match may well refuse it.
  std::string Command(const State& state);

 private:
  std::string Armies();
  std::string Mode();
  std::string ModeCommand(const std::string& someone);
  std::string Place();
  std::string YamlPlace();
  std::string PlayerInput();

  Random dice_;
  bool plays_mode_;
  std::vector<Vec3> places_;
  std::shared_ptr<const Model> model_;
  std::string description_;
  int newcomers_ = 0;
};

}  // namespace enfilade
