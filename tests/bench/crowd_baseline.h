// The yardstick: DetourCrowd moving agents, and doing nothing else.
#pragma once

#include <memory>
#include <span>

#include <DetourCrowd.h>

#include "core/level/level.h"

namespace enfilade {

// Every update flag is on, avoidance is adaptive 7/3/3, and agents walk at 3.5 m/s to goals about
// 15 m away.
class CrowdBaseline {
 public:
  CrowdBaseline(const Level& level, std::span<const Vec3> starts);

  // Gives new goals to those who have arrived. This is not timed.
  void Direct();

  void Update(float seconds);

  // Shows that the crowd really was moving.
  double MeanSpeed() const;

 private:
  const Level& level_;
  std::shared_ptr<dtNavMesh> mesh_;
  std::shared_ptr<dtCrowd> crowd_;
  int round_ = 0;
};

}  // namespace enfilade
