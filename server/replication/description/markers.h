// What a designer marked on the level, for clients to draw.
#pragma once

#include <vector>

#include "core/sim/model.h"
#include "enfilade/v1/match_info.pb.h"

namespace enfilade {

std::vector<v1::MarkerInfo> DescribeMarkers(const Model& model);

}  // namespace enfilade
