// Gathers a v1::MatchState: the least that it can between ticks, and the rest afterwards.
#pragma once

#include <cstddef>
#include <memory>

#include <absl/status/statusor.h>

#include "enfilade/v1/control_service.pb.h"
#include "enfilade/v1/match_info.pb.h"
#include "server/host/matches/match_source.h"
#include "server/replication/relevance.h"

namespace enfilade {

class StateReply {
 public:
  static absl::StatusOr<StateReply> For(MatchSource& source, const v1::StateQuery& query);

  // These two are for the match's thread.
  void AddEventsOfLastTick(MatchSource& source);
  absl::Status Capture(MatchSource& source);

  // Whether more events would bring the reply near gRPC's limit.
  bool IsFull() const;

  // Call it after Capture. The caller fills in the summary, from frame().
  absl::StatusOr<v1::MatchState> Finish(const v1::MatchInfo& info);
  const TickFrame& frame() const { return *frame_; }

 private:
  v1::StateQuery query_;
  Audience audience_;
  std::shared_ptr<const TickFrame> frame_;
  CheckpointSource moment_;
  google::protobuf::RepeatedPtrField<v1::Event> events_;
  size_t event_bytes_ = 0;
};

}  // namespace enfilade
