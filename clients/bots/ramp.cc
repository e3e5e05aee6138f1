#include "clients/bots/ramp.h"

#include <algorithm>
#include <string>
#include <utility>

#include "clients/bots/knee_search.h"

namespace enfilade::bots {
namespace {

constexpr double kLeastShare = 0.99;
constexpr double kOldestSnapshotTicks = 2;
constexpr double kLongestWarmUpSeconds = 2;

// Empty if the server held.
std::string FailureOf(const v1::BotsReport& report, int bots, double added_age_ms) {
  if (report.errors() > 0) return report.error_messages(0);
  if (report.connected() < bots) return "some bots got no snapshot";
  if (report.ticks_per_second() < kLeastShare * report.tick_rate()) return "the match ran slow";
  if (report.delivered_share() < kLeastShare) return "over 1% of snapshots were skipped";
  const double oldest_ms = added_age_ms + kOldestSnapshotTicks * 1000 / report.tick_rate();
  if (report.snapshot_age_ms().p99() > oldest_ms) return "over 1% of snapshots were two ticks old";
  return "";
}

v1::RampReport::Limit LimitShownBy(const v1::BotsReport& failed) {
  if (failed.errors() > 0) return v1::RampReport::LIMIT_ERRORS;
  return failed.fell_behind() ? v1::RampReport::LIMIT_GENERATOR : v1::RampReport::LIMIT_SERVER;
}

}  // namespace

absl::StatusOr<v1::BotsReport> RunRamp(SwarmOptions swarm, const RampOptions& options) {
  // Everyone connects at once, which says nothing of how many can play.
  swarm.warm_up_seconds = std::min(swarm.seconds / 4, kLongestWarmUpSeconds);
  KneeSearch search(swarm.bots, options.max_bots);
  v1::BotsReport best;
  v1::RampReport ramp;
  ramp.set_limit(v1::RampReport::LIMIT_MAX_BOTS);
  while (const std::optional<int> bots = search.Next()) {
    swarm.bots = *bots;
    const absl::StatusOr<v1::BotsReport> report = RunSwarm(swarm);
    if (!report.ok()) return report.status();

    v1::RampReport::Step& step = *ramp.add_steps();
    step.set_bots(*bots);
    step.set_failure(FailureOf(*report, *bots, options.added_age_ms));
    step.set_ticks_per_second(report->ticks_per_second());
    step.set_snapshot_age_p99_ms(report->snapshot_age_ms().p99());
    step.set_fell_behind(report->fell_behind());
    options.on_step(step);

    const bool held = step.failure().empty();
    search.Record(*bots, held);
    if (held || search.held() == 0) best = *report;
    if (!held) ramp.set_limit(LimitShownBy(*report));
  }
  ramp.set_most_bots(search.held());
  *best.mutable_ramp() = std::move(ramp);
  return best;
}

}  // namespace enfilade::bots
