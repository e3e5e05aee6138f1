#include "server/host/match_driver.h"

#include <exception>
#include <utility>

#include "core/base/status.h"
#include "server/host/matches/frame_listener.h"
#include "server/host/matches/match_source.h"
#include "server/ops/log.h"
#include "server/ops/metrics.h"
#include "server/ops/watchdog.h"

namespace enfilade {

MatchDriver::MatchDriver(std::shared_ptr<MatchSource> source, Executor& executor,
                         FrameListener& listener, Pace pace)
    : source_(std::move(source)),
      executor_(executor),
      listener_(listener),
      pacer_(TickRate{static_cast<int>(source_->info().tick_rate())}, Clock::now()),
      reported_at_(Clock::now()) {
  SetPace(pace);
  if (!pace.threadless) thread_ = std::jthread([this](const std::stop_token& stop) { Run(stop); });
}

absl::Status MatchDriver::BetweenTicks(absl::FunctionRef<absl::Status()> errand) {
  std::unique_lock lock(mutex_);
  RETURN_IF_ERROR(ending_);
  if (pace_.threadless) {
    lock.unlock();
    return Guarded(errand);
  }
  errands_.push_back({errand, {}});
  std::future<absl::Status> done = errands_.back().done.get_future();
  lock.unlock();
  wake_.notify_one();
  return done.get();
}

void MatchDriver::RunTick() {
  const Instant began = Clock::now();
  source_->Advance(executor_, began);
  CountTick(ToSeconds(Clock::now() - began));
  // A halted match may run thousands of ticks a second, and notifies once an errand instead.
  if (!pace_.halted()) listener_.Notify();
}

void MatchDriver::SetPace(Pace pace) {
  source_->SetHalted(pace.halted(), Clock::now());
  pacer_.Restart(Clock::now(), pace.speed);
  const std::lock_guard lock(mutex_);
  pace_ = pace;
}

Pace MatchDriver::pace() const {
  const std::lock_guard lock(mutex_);
  return pace_;
}

PaceCounts MatchDriver::Stop(const absl::Status& why) {
  Close(why);
  thread_.request_stop();
  if (thread_.joinable()) thread_.join();
  source_->Finish();
  return pacer_.counts();
}

void MatchDriver::Close(const absl::Status& why) {
  std::deque<Errand> waiting;
  {
    const std::lock_guard lock(mutex_);
    ending_.Update(why);
    waiting.swap(errands_);
  }
  for (Errand& errand : waiting) errand.done.set_value(why);
  source_->feed().Close(why);
  listener_.Notify();
}

// One errand and at most one tick in turn, so that neither can starve the other.
void MatchDriver::Run(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    CountTickThreadCpu();
    ServeErrandOrAwaitTick(stop);
    if (source_->feed().closed()) return;
    if (pace_.halted() || Clock::now() < pacer_.NextDue()) continue;
    const absl::Status ticked = Guarded([&] {
      RunTick();
      return absl::OkStatus();
    });
    if (!ticked.ok()) return;
    const PaceCounts before = pacer_.counts();
    pacer_.OnTickDone(Clock::now());
    CountLateTicks(pacer_.counts().overruns - before.overruns,
                   pacer_.counts().dropped - before.dropped);
    WarnOfOverruns(Clock::now());
  }
}

void MatchDriver::ServeErrandOrAwaitTick(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  const auto has_errand = [&] { return !errands_.empty(); };
  const bool woken = pace_.halted() ? wake_.wait(lock, stop, has_errand)
                                    : wake_.wait_until(lock, stop, pacer_.NextDue(), has_errand);
  if (!woken) return;
  Errand errand = std::move(errands_.front());
  errands_.pop_front();
  lock.unlock();
  const FeedPosition before = source_->feed().position();
  errand.done.set_value(Guarded(errand.run));
  if (source_->feed().position() != before) listener_.Notify();
}

absl::Status MatchDriver::Guarded(absl::FunctionRef<absl::Status()> work) {
  const WatchedWork watched;
  try {
    return work();
  } catch (const std::exception& failure) {
    // An exception ends only this match.
    absl::Status why = absl::InternalError(
        absl::StrFormat("match %s failed: %s", source_->info().id(), failure.what()));
    LogError(MessageOf(why));
    Close(why);
    return why;
  }
}

void MatchDriver::WarnOfOverruns(Instant now) {
  if (now - reported_at_ < std::chrono::seconds(10)) return;
  const PaceCounts& counts = pacer_.counts();
  const int64_t ticks = counts.ticks - counts_at_report_.ticks;
  const int64_t overruns = counts.overruns - counts_at_report_.overruns;
  if (overruns * 100 > ticks) {
    LogWarning(absl::StrFormat("match %s: %d of the last %d ticks overran, and %d were given up",
                               source_->info().id(), overruns, ticks,
                               counts.dropped - counts_at_report_.dropped));
  }
  counts_at_report_ = counts;
  reported_at_ = now;
}

}  // namespace enfilade
