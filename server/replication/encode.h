// From a scene to the messages of a snapshot.
#pragma once

#include "enfilade/v1/match_info.pb.h"
#include "server/replication/parts.h"
#include "server/replication/relevance.h"

namespace enfilade {

using SnapshotParts = Parts<v1::Snapshot>;

// All of a snapshot but its events and its place in the stream.
void WritePlain(const v1::MatchInfo& info, const Scene& scene, SnapshotParts& parts);

// What a client has already, and so need not be sent again.
struct Baseline {
  ModeFields mode;
  const FramePlayer* player = nullptr;  // Only on a chained stream.
};

// The same as WritePlain, less the characters.
void WriteCompact(const v1::MatchInfo& info, const Scene& scene, const Baseline& baseline,
                  SnapshotParts& parts);

ModeFields ModeShownIn(const Scene& scene);

}  // namespace enfilade
