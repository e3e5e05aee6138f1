// From a recording's snapshots back to frames, with no simulation.
#pragma once

#include <vector>

#include <absl/status/statusor.h>

#include "enfilade/v1/stored_files.pb.h"
#include "server/replication/frame.h"

namespace enfilade {

struct RecordedFrame {
  TickFrame frame;
  FrameEvents events;
};

// Fails if a snapshot points outside the tables of `info`.
absl::StatusOr<std::vector<RecordedFrame>> DecodeFrames(const v1::MatchInfo& info,
                                                        const v1::RecordedTicks& ticks);

}  // namespace enfilade
