// Turns a compact snapshot's `effects` into the plain events, grenades, smoke and items.
#pragma once

#include <cstdint>
#include <map>

#include "enfilade/v1/match_info.pb.h"
#include "enfilade/v1/snapshots.pb.h"

namespace enfilade::client {

// `characters` are those in view. Returns false if the effects are malformed.
bool ExpandEffects(const v1::MatchInfo& match, const std::map<uint32_t, v1::Character>& characters,
                   v1::Snapshot& snapshot);

}  // namespace enfilade::client
