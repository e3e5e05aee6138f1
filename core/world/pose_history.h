// Where bodies were in the last quarter of a second, so that a player hits what the screen showed.
#pragma once

#include <vector>

#include "core/base/fields.h"
#include "core/base/ticks.h"
#include "core/world/body.h"

namespace enfilade {

inline constexpr float kMaxRewindSeconds = 0.25F;

struct PastPose {
  Vec3 position{0};
  float height_meters = 0;
  ENFILADE_FIELDS(PastPose, (1, position), (2, height_meters));
};

struct PoseFrame {
  Tick tick = kLongAgo;
  std::vector<PastPose> poses;  // By slot.
  ENFILADE_FIELDS(PoseFrame, (1, tick), (2, poses));
};

struct PoseHistory {
  std::vector<PoseFrame> frames;  // A ring, by tick.
  ENFILADE_FIELDS(PoseHistory, (1, frames));
};

// Called at the end of each tick in which the match has a player.
void RecordPoses(const std::vector<Body>& bodies, TickRate rate, Tick now, PoseHistory& history);

// The body's pose at `now - lag_ticks`, interpolated between two ticks. A tick that is not on
// record, or was before this life began, counts as the present.
PastPose PoseAt(const PoseHistory& history, const Body& body, Slot slot, Tick now, float lag_ticks);

}  // namespace enfilade
