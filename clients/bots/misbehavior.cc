#include "clients/bots/misbehavior.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <condition_variable>
#include <limits>
#include <mutex>

#include "clients/bots/timing.h"
#include "clients/bots/visit.h"

namespace enfilade::bots {
namespace {

constexpr std::array<double, 3> kStallSeconds = {2, 5, 12};
constexpr int kSnapshotsBetweenStalls = 10;
constexpr int kFloodInputsPerTick = 200;
constexpr int kMostChurnSnapshots = 3;
constexpr double kRestAfterLeavingSeconds = 0.05;
constexpr double kRestAfterDropSeconds = 0.5;
constexpr int kMostReasons = 8;

void SleepUnlessStopped(double seconds, const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_until(lock, stop, SecondsFromNow(seconds),
                                           [] { return false; });
}

class Troublemaker {
 public:
  Troublemaker(int number, const std::stop_token& stop, Misdeeds& misdeeds)
      : turn_(number), stop_(stop), misdeeds_(misdeeds) {}

  absl::Status Act(Misbehavior kind, client::PlayStream& stream) {
    ++misdeeds_.joins;
    if (kind == Misbehavior::kChurning) return Read(stream, turn_++ % (kMostChurnSnapshots + 1));
    absl::Status status;
    while (status.ok() && !stop_.stop_requested()) {
      status = kind == Misbehavior::kStalling ? Stall(stream) : Flood(stream);
    }
    return status;
  }

 private:
  absl::Status Read(client::PlayStream& stream, int snapshots) {
    for (int i = 0; i < snapshots; ++i) {
      if (absl::Status status = stream.Next(); !status.ok()) return status;
      least_age_ms_ = std::min(least_age_ms_, AgeInMilliseconds(stream.view().snapshot()));
    }
    return absl::OkStatus();
  }

  absl::Status Stall(client::PlayStream& stream) {
    if (absl::Status status = Read(stream, kSnapshotsBetweenStalls); !status.ok()) return status;
    SleepUnlessStopped(kStallSeconds[turn_++ % kStallSeconds.size()], stop_);

    const Clock::time_point resumed = Clock::now();
    while (!stop_.stop_requested()) {
      if (absl::Status status = Read(stream, 1); !status.ok()) return status;
      const v1::Snapshot& snapshot = stream.view().snapshot();
      const double waited_ms = Milliseconds(Clock::now() - resumed);
      // The least age stands for the way here and for the difference between the two clocks.
      if (AgeInMilliseconds(snapshot) - least_age_ms_ > waited_ms && !snapshot.ended()) continue;
      ++misdeeds_.recoveries;
      misdeeds_.slowest_recovery_ms = std::max(misdeeds_.slowest_recovery_ms, waited_ms);
      break;
    }
    return absl::OkStatus();
  }

  absl::Status Flood(client::PlayStream& stream) {
    if (absl::Status status = Read(stream, 1); !status.ok()) return status;
    v1::PlayerInput input;
    input.set_move_z(1);
    for (int i = 0; i < kFloodInputsPerTick; ++i) stream.Send(input);
    misdeeds_.inputs += kFloodInputsPerTick;
    return absl::OkStatus();
  }

  int turn_;
  const std::stop_token& stop_;
  Misdeeds& misdeeds_;
  double least_age_ms_ = std::numeric_limits<double>::infinity();
};

}  // namespace

void Misdeeds::AddTo(v1::MisbehaviorReport& report) const {
  report.set_bots(report.bots() + 1);
  report.set_joins(report.joins() + joins);
  report.set_dropped(report.dropped() + dropped);
  report.set_inputs(report.inputs() + inputs);
  report.set_recoveries(report.recoveries() + recoveries);
  report.set_slowest_recovery_ms(
      std::max(report.slowest_recovery_ms(), std::ceil(slowest_recovery_ms)));
  for (const std::string& reason : reasons) {
    const bool is_new = std::ranges::count(report.reasons(), reason) == 0;
    if (is_new && report.reasons_size() < kMostReasons) report.add_reasons(reason);
  }
}

Misdeeds Misbehave(Misbehavior kind, const SwarmOptions& options, int number,
                   const std::stop_token& stop) {
  Misdeeds misdeeds;
  Troublemaker troublemaker(number, stop, misdeeds);
  while (!stop.stop_requested()) {
    const absl::Status status = Visit(options, stop, [&](client::PlayStream& stream) {
      stream.LeaveEffectsPacked();
      return troublemaker.Act(kind, stream);
    });
    if (!status.ok()) {
      ++misdeeds.dropped;
      if (misdeeds.reasons.size() < kMostReasons) misdeeds.reasons.insert(status.ToString());
    }
    SleepUnlessStopped(status.ok() ? kRestAfterLeavingSeconds : kRestAfterDropSeconds, stop);
  }
  return misdeeds;
}

}  // namespace enfilade::bots
