// From a scene to the messages of a snapshot.
#pragma once

#include "enfilade/v1/match_info.pb.h"
#include "server/replication/parts.h"
#include "server/replication/relevance.h"

namespace enfilade {

using SnapshotParts = Parts<v1::Snapshot>;

// Each writes all of a snapshot but its events and its place in the stream.

void WritePlain(const v1::MatchInfo& info, const Audience& audience, const Scene& scene,
                SnapshotParts& parts);

// The characters and the mode are differences from `baseline`, which is empty for a full frame.
void WriteCompact(const v1::MatchInfo& info, const Audience& audience, const Scene& scene,
                  const Scene& baseline, SnapshotParts& parts);

}  // namespace enfilade
