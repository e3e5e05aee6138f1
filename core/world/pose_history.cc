#include "core/world/pose_history.h"

namespace enfilade {
namespace {

PastPose PoseInTick(const PoseHistory& history, const Body& body, Slot slot, Tick tick) {
  const PastPose present{body.position(), body.height_meters};
  if (history.frames.empty() || tick < body.life_tick) return present;
  const PoseFrame& frame = history.frames[tick % history.frames.size()];
  return frame.tick == tick && slot < frame.poses.size() ? frame.poses[slot] : present;
}

}  // namespace

void RecordPoses(const std::vector<Body>& bodies, TickRate rate, Tick now, PoseHistory& history) {
  history.frames.resize(rate.Ticks(kMaxRewindSeconds) + 1);
  PoseFrame& frame = history.frames[now % history.frames.size()];
  frame.tick = now;
  frame.poses.clear();
  for (const Body& body : bodies) frame.poses.push_back({body.position(), body.height_meters});
}

PastPose PoseAt(const PoseHistory& history, const Body& body, Slot slot, Tick now,
                float lag_ticks) {
  const auto whole_ticks = static_cast<Tick>(lag_ticks);
  const float share = lag_ticks - static_cast<float>(whole_ticks);
  const PastPose later = PoseInTick(history, body, slot, now - whole_ticks);
  if (share == 0) return later;
  const PastPose earlier = PoseInTick(history, body, slot, now - whole_ticks - 1);
  return {later.position + (earlier.position - later.position) * share,
          Lerp(later.height_meters, earlier.height_meters, share)};
}

}  // namespace enfilade
