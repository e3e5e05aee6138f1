// Answers a script's questions. queries.proto says what each one means.
#pragma once

#include <google/protobuf/struct.pb.h>

#include "core/sim/frame.h"
#include "enfilade/v1/queries.pb.h"

namespace enfilade {

absl::Status AnswerQuery(const Frame& frame, const v1::Query& query,
                         google::protobuf::Value& answer);

// Tries places, zones, triggers, flee points, firing points, turrets, pickups, objectives,
// characters and those who have left, in that order.
absl::StatusOr<Vec3> FindNamedPoint(const Model& model, const State& state,
                                    const std::string& name);

}  // namespace enfilade
