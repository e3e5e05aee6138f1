// Refuses more soldiers than there is ground for. Bodies that stand inside each other cannot part,
// and each then costs as much as all the rest.
#pragma once

#include <absl/status/status.h>

#include "core/sim/model.h"
#include "core/sim/state.h"

namespace enfilade {

// Places the active spawns together, and each inactive one alone. The error names the spawn.
absl::Status CheckSpawnsFit(const Model& model);

// The check for the `spawn` command. It judges by the area of the island.
absl::Status CheckRoomForOneMore(const Model& model, const State& state, NavPoint at);

}  // namespace enfilade
