#include "server/tools/report/tick_profile.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

namespace enfilade {

void TickProfile::EndPhase() {
  const Clock::time_point now = Clock::now();
  const double ms =
      std::chrono::duration<double, std::milli>(now - std::exchange(phase_began_, now)).count();
  if (phase_.empty()) return;
  phase_ms_[phase_] += ms;
  this_tick_ms_ += ms;
}

void TickProfile::OnPhase(std::string_view name) {
  EndPhase();
  phase_ = name;
}

void TickProfile::OnDone() {
  OnPhase("");
  tick_ms_.push_back(std::exchange(this_tick_ms_, 0));
}

void TickProfile::Count(const TickCounts& counts) {
  soldier_ticks_ += counts.living;
  engaged_ticks_ += counts.engaged;
  route_wait_ticks_.insert(route_wait_ticks_.end(), counts.route_waits.begin(),
                           counts.route_waits.end());
}

v1::Performance TickProfile::Report(TickRate rate) const {
  v1::Performance report;
  report.set_soldier_ticks(soldier_ticks_);
  report.set_engaged_share(static_cast<double>(engaged_ticks_) /
                           std::max<double>(soldier_ticks_, 1));
  report.set_route_wait_ms_p99(Percentile(route_wait_ticks_, 0.99) * 1000 / rate.hertz);
  report.set_tick_ms_p50(Percentile(tick_ms_, 0.5));
  report.set_tick_ms_p99(Percentile(tick_ms_, 0.99));
  for (const auto& [name, ms] : phase_ms_) {
    (*report.mutable_phases())[std::string(name)] = ms / static_cast<double>(tick_ms_.size());
  }
  return report;
}

double Percentile(std::vector<double> values, double share) {
  if (values.empty()) return 0;
  const auto rank = static_cast<size_t>(std::ceil(share * static_cast<double>(values.size())));
  const auto nth = values.begin() + static_cast<ptrdiff_t>(std::max<size_t>(rank, 1) - 1);
  std::ranges::nth_element(values, nth);
  return *nth;
}

}  // namespace enfilade
