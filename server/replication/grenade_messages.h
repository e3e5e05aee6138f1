// Grenades, smoke and foliage, as clients are told of them.
#pragma once

#include "core/defs/rules/rules.h"
#include "enfilade/v1/grenades.pb.h"
#include "enfilade/v1/match_info.pb.h"
#include "server/replication/encode.h"

namespace enfilade {

v1::GrenadeInfo DescribeProjectile(const Rules& rules, int kind);
v1::FoliageInfo DescribeFoliage(const FoliageRules& foliage);

// Those that the audience may know of, in the plain and the compact encoding.
void WriteGrenadesAndSmoke(const v1::MatchInfo& info, const Audience& audience,
                           const TickFrame& frame, SnapshotParts& parts);
void PackGrenadesAndSmoke(const Audience& audience, const TickFrame& frame, SnapshotParts& parts);

}  // namespace enfilade
