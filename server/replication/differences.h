// Characters in the compact encoding: how their rows differ from those of the baseline.
#pragma once

#include <vector>

#include "server/replication/encode.h"

namespace enfilade {

// For a spectator. `baseline` is null if the snapshot stands alone.
void WriteDifferences(const Scene& scene, const TickFrame* baseline, SnapshotParts& parts);

// For a player. `changes` are those of every snapshot after the baseline, oldest first.
void WriteDifferences(const Scene& scene, const std::vector<const Interest::Change*>& changes,
                      SnapshotParts& parts);

}  // namespace enfilade
