// From a scene to the messages of a snapshot.
#pragma once

#include "core/defs/rules.h"
#include "enfilade/v1/match_info.pb.h"
#include "server/match/parts.h"
#include "server/match/relevance.h"

namespace enfilade {

using SnapshotParts = Parts<v1::Snapshot>;

void WritePlainCharacters(const v1::MatchInfo& info, const Audience& audience, const Scene& scene,
                          SnapshotParts& parts);

// The differences from `baseline`, which is empty for a full frame.
void WriteCompactCharacters(const Audience& audience, const Scene& scene, const Scene& baseline,
                            SnapshotParts& parts);

// What both encodings share, apart from events: the score, the player's own state and beliefs.
void WriteStandings(const v1::MatchInfo& info, const Audience& audience, const TickFrame& frame,
                    SnapshotParts& parts);

}  // namespace enfilade
