// Gathers a v1::MatchState: the least that it can between ticks, and the rest afterwards.
#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include <absl/status/statusor.h>

#include "core/sim/model.h"
#include "enfilade/v1/control_service.pb.h"
#include "server/match/relevance.h"

namespace enfilade {

class Match;

class StateReply {
 public:
  static absl::StatusOr<StateReply> For(const Rules& rules, const v1::StateQuery& query);

  // These two are for the match's thread.
  void AddEventsOfLastTick(Match& match);
  void Capture(Match& match);

  // Whether more events would bring the reply near gRPC's limit.
  bool IsFull() const;

  // After Capture. The summary is left to the caller, who has it from frame().
  v1::MatchState Finish(const Model& model);
  const TickFrame& frame() const { return *frame_; }

 private:
  v1::StateQuery query_;
  Audience audience_;
  std::shared_ptr<const TickFrame> frame_;
  std::string hash_;
  google::protobuf::RepeatedPtrField<v1::Event> events_;
  size_t event_bytes_ = 0;
};

}  // namespace enfilade
