// A match that loads in a moment, so that a fuzzer's time goes to its input.
#pragma once

#include <memory>
#include <string>

#include "core/defs/load.h"
#include "core/sim/model.h"

namespace enfilade {

// Over standard content that has only the entries which presets name.
absl::StatusOr<Definitions> LoadOverLeastContent(const std::string& yaml,
                                                 const LevelConsultant& read_level = {});

// A yard of 16 m round the origin, with squads, player spawns, a zone, a door and a script.
const std::shared_ptr<const Model>& SmallModel();

}  // namespace enfilade
