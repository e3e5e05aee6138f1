// Measures the ticks of a match: their time by phase, and how much of a fight they were.
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "core/base/observer.h"
#include "core/sim/scratch.h"
#include "enfilade/v1/reports.pb.h"

namespace enfilade {

// Give it to Step as the observer, and call Count after each step.
class TickProfile final : public Observer {
 public:
  void OnPhase(std::string_view name) override;
  void OnDone() override;
  void Count(const TickCounts& counts);

  v1::Performance Report(TickRate rate) const;

 private:
  using Clock = std::chrono::steady_clock;

  void EndPhase();

  std::string_view phase_;  // Empty between ticks.
  Clock::time_point phase_began_;
  double this_tick_ms_ = 0;
  std::map<std::string_view, double> phase_ms_;
  std::vector<double> tick_ms_;
  std::vector<double> route_wait_ticks_;
  uint64_t soldier_ticks_ = 0;
  uint64_t engaged_ticks_ = 0;
};

// By the nearest rank; 0 if there are no values.
double Percentile(std::vector<double> values, double share);

}  // namespace enfilade
