// Pickups and dropped weapons, as clients are told of them.
#pragma once

#include "enfilade/v1/items.pb.h"
#include "enfilade/v1/match_info.pb.h"
#include "server/replication/encode.h"

namespace enfilade {

v1::PickupInfo DescribePickup(const Model& model, int index);

// Those that the audience may know of, in the plain and the compact encoding.
void WriteItems(const v1::MatchInfo& info, const Audience& audience, const TickFrame& frame,
                SnapshotParts& parts);
void PackItems(const Audience& audience, const TickFrame& frame, SnapshotParts& parts);

}  // namespace enfilade
