#include "clients/bots/swarm.h"

#include <algorithm>
#include <cmath>
#include <future>
#include <iterator>
#include <set>
#include <thread>
#include <vector>

#include "clients/bots/misbehavior.h"
#include "clients/bots/player.h"

namespace enfilade::bots {
namespace {

constexpr int kBotsOnThread = 256;

// Each entry has a thread.
template <typename Result>
using Crowd = std::vector<std::future<Result>>;

template <typename Run>
auto StartCrowd(int count, const Run& run) {
  Crowd<decltype(run(0))> crowd;
  crowd.reserve(count);
  for (int number = 0; number < count; ++number) {
    crowd.push_back(std::async(std::launch::async, run, number));
  }
  return crowd;
}

using Tallies = std::vector<Tally>;

bool HasEnded(const std::future<Tallies>& players) {
  return players.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

// Waits in short sleeps. How late they end shows how long a bot waits for a core.
Histogram WaitAndProbe(const Crowd<Tallies>& players, Clock::time_point until) {
  constexpr std::chrono::milliseconds kSleep(10);
  Histogram lateness;
  while (Clock::now() < until && !std::ranges::all_of(players, HasEnded)) {
    const Clock::time_point due = Clock::now() + kSleep;
    std::this_thread::sleep_until(due);
    lateness.Add(Milliseconds(Clock::now() - due));
  }
  return lateness;
}

void SetPercentiles(const Histogram& histogram, v1::BotsReport::Percentiles& out) {
  out.set_p50(histogram.Percentile(0.5));
  out.set_p99(histogram.Percentile(0.99));
}

// Waits for the players, reports who connected and who failed, and adds up the rest.
Tally Gather(Crowd<Tallies>& players, v1::BotsReport& report) {
  Tally total;
  std::set<std::string> errors;
  Tallies tallies;
  for (std::future<Tallies>& some : players)
    std::ranges::move(some.get(), std::back_inserter(tallies));
  for (const Tally& tally : tallies) {
    total.Add(tally);
    if (tally.snapshots > 0) report.set_connected(report.connected() + 1);
    if (tally.status.ok()) continue;
    report.set_errors(report.errors() + 1);
    errors.insert(tally.status.ToString());
  }
  for (const std::string& error : errors) report.add_error_messages(error);
  return total;
}

void Summarize(const Tally& total, double seconds, v1::BotsReport& report) {
  report.set_snapshots(total.snapshots);
  report.set_skipped_snapshots(total.skipped);
  report.set_inputs(total.inputs);
  report.set_kills(total.kills);
  report.set_deaths(total.deaths);
  report.set_objectives(total.objectives);
  SetPercentiles(total.snapshot_age, *report.mutable_snapshot_age_ms());
  SetPercentiles(total.input_latency, *report.mutable_input_latency_ms());
  if (report.connected() == 0) return;
  report.set_bytes_per_bot_per_second(std::round(total.bytes / seconds / report.connected()));
  report.set_delivered_share(static_cast<double>(total.snapshots) /
                             (total.snapshots + total.skipped));
  if (total.tick_seconds > 0) {
    report.set_ticks_per_second(std::round(100 * total.ticks / total.tick_seconds) / 100);
  }
}

}  // namespace

absl::StatusOr<v1::BotsReport> RunSwarm(const SwarmOptions& options) {
  // It outlives the bots, so that gRPC is not shut down and started again as they come and go.
  client::Client scout(options.target, options.client);
  const absl::StatusOr<v1::MatchInfo> match = scout.GetMatch();
  if (!match.ok()) return match.status();
  const absl::StatusOr<v1::GetLevelResponse> level = scout.GetLevel();
  if (!level.ok()) return level.status();
  const std::vector<v1::SpawnInfo> spawns(level->spawns().begin(), level->spawns().end());

  std::stop_source stop;
  const PlayerSetup setup{options, spawns, SecondsFromNow(options.warm_up_seconds)};
  const Clock::time_point end = SecondsFromNow(options.warm_up_seconds + options.seconds);
  const auto misbehaving = [&](Misbehavior kind) {
    return [&, kind](int number) { return Misbehave(kind, options, number, stop.get_token()); };
  };
  const int threads = std::min((options.bots + kBotsOnThread - 1) / kBotsOnThread,
                               std::max(static_cast<int>(std::thread::hardware_concurrency()), 1));
  Crowd<Tallies> players = StartCrowd(
      threads, [&](int number) { return PlayWell(setup, number, threads, stop.get_token()); });
  Crowd<Misdeeds> stalled = StartCrowd(options.stalled, misbehaving(Misbehavior::kStalling));
  Crowd<Misdeeds> flooding = StartCrowd(options.flooding, misbehaving(Misbehavior::kFlooding));
  Crowd<Misdeeds> churning = StartCrowd(options.churning, misbehaving(Misbehavior::kChurning));
  WaitAndProbe(players, setup.measure_from);
  const Histogram lateness = WaitAndProbe(players, end);
  stop.request_stop();
  const double seconds = Milliseconds(Clock::now() - setup.measure_from) / 1000;

  v1::BotsReport report;
  const Tally total = Gather(players, report);
  Summarize(total, seconds, report);
  for (std::future<Misdeeds>& bot : stalled) bot.get().AddTo(*report.mutable_stalled());
  for (std::future<Misdeeds>& bot : flooding) bot.get().AddTo(*report.mutable_flooding());
  for (std::future<Misdeeds>& bot : churning) bot.get().AddTo(*report.mutable_churning());
  report.set_tick_rate(match->tick_rate());
  const double longest_wait_ms =
      std::max(lateness.Percentile(0.99), total.think_time.Percentile(0.99));
  report.set_fell_behind(longest_wait_ms > 1000.0 / match->tick_rate());
  return report;
}

}  // namespace enfilade::bots
