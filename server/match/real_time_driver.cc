#include "server/match/real_time_driver.h"

#include <exception>
#include <utility>

#include <absl/strings/str_format.h>

#include "core/sim/model.h"
#include "server/match/courier.h"
#include "server/match/match.h"
#include "server/ops/log.h"

namespace enfilade {

RealTimeDriver::RealTimeDriver(std::shared_ptr<Match> match, Executor& executor, Courier& courier)
    : match_(std::move(match)),
      executor_(executor),
      courier_(courier),
      pacer_(match_->model().rules.rate, Clock::now()),
      reported_at_(Clock::now()),
      thread_([this](const std::stop_token& stop) { Run(stop); }) {}

PaceCounts RealTimeDriver::Stop() {
  thread_.request_stop();
  if (thread_.joinable()) thread_.join();
  return pacer_.counts();
}

void RealTimeDriver::Run(const std::stop_token& stop) {
  try {
    while (!stop.stop_requested()) {
      std::this_thread::sleep_until(pacer_.NextDue());
      match_->Advance(executor_, Clock::now());
      courier_.Notify();
      pacer_.OnTickDone(Clock::now());
      WarnOfOverruns(Clock::now());
    }
  } catch (const std::exception& failure) {
    // It ends this match alone.
    const std::string why =
        absl::StrFormat("match %s failed: %s", match_->info().id(), failure.what());
    LogError(why);
    match_->feed().Close(absl::InternalError(why));
  }
}

void RealTimeDriver::WarnOfOverruns(Instant now) {
  if (now - reported_at_ < std::chrono::seconds(10)) return;
  const PaceCounts& counts = pacer_.counts();
  const int64_t ticks = counts.ticks - counts_at_report_.ticks;
  const int64_t overruns = counts.overruns - counts_at_report_.overruns;
  if (overruns * 100 > ticks) {
    LogWarning(absl::StrFormat("match %s: %d of the last %d ticks overran, and %d were given up",
                               match_->info().id(), overruns, ticks,
                               counts.dropped - counts_at_report_.dropped));
  }
  counts_at_report_ = counts;
  reported_at_ = now;
}

}  // namespace enfilade
