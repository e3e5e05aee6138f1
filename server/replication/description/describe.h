// A Model as clients are told of it.
#pragma once

#include <string>

#include <absl/functional/function_ref.h>

#include "enfilade/v1/match_service.pb.h"

namespace enfilade {

struct Model;

v1::MatchInfo DescribeMatch(const std::string& id, const Model& model);

// Calls `send` with each part of the level in turn, until it returns false. One part at a time is
// in memory, and each is far below gRPC's default limit.
void DescribeLevel(const Model& model, absl::FunctionRef<bool(const v1::GetLevelResponse&)> send);

}  // namespace enfilade
