// Puts back the mode, the objectives and the scoreboard that a compact snapshot leaves out because
// its baseline has them.
#pragma once

#include <cstdint>
#include <map>
#include <memory>

#include "enfilade/v1/snapshots.pb.h"

namespace enfilade::client {

class ModeHistory {
 public:
  // Call it for each compact snapshot in turn. `spent` is the one before, whose fields it may take
  // in order to spare a copy. Returns false if the baseline lacks what `snapshot` leaves out.
  bool Restore(v1::Snapshot& snapshot, v1::Snapshot& spent);

 private:
  using Objectives = google::protobuf::RepeatedPtrField<v1::ObjectiveState>;

  // Each is null if that snapshot had none.
  struct Fields {
    std::shared_ptr<const v1::ModeStatus> mode;
    std::shared_ptr<const Objectives> objectives;
    std::shared_ptr<const v1::Scoreboard> scoreboard;
  };

  Fields FieldsOf(uint32_t sequence) const;

  std::map<uint32_t, Fields> by_sequence_;
};

}  // namespace enfilade::client
