#include "clients/bots/swarm.h"

#include <atomic>
#include <chrono>
#include <deque>
#include <mutex>
#include <set>
#include <thread>
#include <utility>
#include <vector>

#include "clients/bots/bot.h"
#include "clients/bots/histogram.h"

namespace enfilade::bots {
namespace {

using Clock = std::chrono::steady_clock;

template <typename Duration>
double Milliseconds(Duration duration) {
  return std::chrono::duration<double, std::milli>(duration).count();
}

struct Tally {
  uint32_t snapshots = 0;
  uint32_t skipped = 0;
  uint32_t inputs = 0;
  uint32_t kills = 0;
  uint32_t deaths = 0;
  uint64_t bytes = 0;
  Histogram snapshot_age;
  Histogram input_latency;
  Histogram think_time;
  absl::Status status;
};

// One bot, its connection and its thread.
class Runner {
 public:
  Runner(const SwarmOptions& options, const std::vector<v1::SpawnInfo>& spawns, int number)
      : client_(options.target), bot_(client_, spawns, options.seed + number) {
    v1::Join join;
    join.set_faction(options.faction);
    join.set_encoding(options.plain ? v1::ENCODING_PLAIN : v1::ENCODING_COMPACT);
    thread_ = std::jthread([this, join] {
      const absl::Status status = Play(join);
      if (!stopping_ || !absl::IsCancelled(status)) tally_.status = status;
      done_ = true;
    });
  }

  bool done() const { return done_; }

  void Stop() {
    const std::lock_guard lock(stream_mutex_);
    stopping_ = true;
    if (stream_ != nullptr) stream_->Cancel();
  }

  const Tally& Join() {
    thread_.join();
    return tally_;
  }

 private:
  absl::Status Play(const v1::Join& join) {
    absl::StatusOr<std::unique_ptr<client::PlayStream>> opened = client_.Play(join);
    if (!opened.ok()) return opened.status();
    {
      const std::lock_guard lock(stream_mutex_);
      stream_ = *std::move(opened);
    }
    while (!stopping_) {
      if (absl::Status status = stream_->Next(); !status.ok()) return status;
      const Clock::time_point received = Clock::now();
      Measure(received);
      absl::StatusOr<v1::PlayerInput> input = bot_.Decide(stream_->view());
      if (!input.ok()) return input.status();
      // No tick follows a round's last, so an input now would be timed across the pause.
      if (stream_->view().snapshot().ended()) {
        unapplied_.clear();
        continue;
      }
      const Clock::time_point sent = Clock::now();
      unapplied_.emplace_back(stream_->Send(*std::move(input)), sent);
      ++tally_.inputs;
      tally_.think_time.Add(Milliseconds(Clock::now() - received));
    }
    return absl::OkStatus();
  }

  void Measure(Clock::time_point received) {
    const v1::Snapshot& snapshot = stream_->view().snapshot();
    ++tally_.snapshots;
    tally_.skipped += snapshot.skipped();
    tally_.bytes = stream_->bytes_received();
    tally_.snapshot_age.Add(Milliseconds(std::chrono::system_clock::now().time_since_epoch()) -
                            snapshot.server_time() * 1000);
    while (!unapplied_.empty() && unapplied_.front().first <= snapshot.player().last_input()) {
      tally_.input_latency.Add(Milliseconds(received - unapplied_.front().second));
      unapplied_.pop_front();
    }
    const std::string& me = snapshot.player().character().name();
    for (const v1::Event& event : snapshot.events()) {
      if (!event.has_killed()) continue;
      if (event.actor() == me) ++tally_.deaths;
      if (event.killed().by() == me && !IsInViewAsFriend(event.actor())) ++tally_.kills;
    }
  }

  bool IsInViewAsFriend(const std::string& name) const {
    for (const auto& [id, character] : stream_->view().characters()) {
      if (character.name() == name) return !bot_.IsEnemy(character.faction());
    }
    return false;
  }

  client::Client client_;
  Bot bot_;
  std::mutex stream_mutex_;
  std::unique_ptr<client::PlayStream> stream_;
  std::deque<std::pair<uint32_t, Clock::time_point>> unapplied_;
  Tally tally_;
  std::atomic<bool> stopping_ = false;
  std::atomic<bool> done_ = false;
  std::jthread thread_;
};

// Waits out the run in short sleeps. How late they end shows how long a bot waits for a core.
Histogram WaitAndProbe(const std::deque<Runner>& runners, double seconds) {
  constexpr std::chrono::milliseconds kSleep(10);
  Histogram lateness;
  const Clock::time_point start = Clock::now();
  while (Milliseconds(Clock::now() - start) < seconds * 1000 &&
         !std::ranges::all_of(runners, &Runner::done)) {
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

// Adds up every bot's tally into `total`, and reports on it.
v1::BotsReport Summarize(std::deque<Runner>& runners, double seconds, Tally& total) {
  v1::BotsReport report;
  std::set<std::string> errors;
  for (Runner& runner : runners) {
    const Tally& tally = runner.Join();
    report.set_connected(report.connected() + (tally.snapshots > 0 ? 1 : 0));
    report.set_errors(report.errors() + (tally.status.ok() ? 0 : 1));
    report.set_snapshots(report.snapshots() + tally.snapshots);
    report.set_skipped_snapshots(report.skipped_snapshots() + tally.skipped);
    report.set_inputs(report.inputs() + tally.inputs);
    report.set_kills(report.kills() + tally.kills);
    report.set_deaths(report.deaths() + tally.deaths);
    total.bytes += tally.bytes;
    total.snapshot_age.Add(tally.snapshot_age);
    total.input_latency.Add(tally.input_latency);
    total.think_time.Add(tally.think_time);
    if (!tally.status.ok()) errors.insert(tally.status.ToString());
  }
  for (const std::string& error : errors) report.add_error_messages(error);
  SetPercentiles(total.snapshot_age, *report.mutable_snapshot_age_ms());
  SetPercentiles(total.input_latency, *report.mutable_input_latency_ms());
  if (report.connected() == 0) return report;
  report.set_bytes_per_bot_per_second(std::round(total.bytes / seconds / report.connected()));
  report.set_delivered_share(static_cast<double>(report.snapshots()) /
                             (report.snapshots() + report.skipped_snapshots()));
  return report;
}

}  // namespace

absl::StatusOr<v1::BotsReport> RunSwarm(const SwarmOptions& options) {
  client::Client scout(options.target);
  const absl::StatusOr<v1::MatchInfo> match = scout.GetMatch();
  if (!match.ok()) return match.status();
  const absl::StatusOr<v1::GetLevelResponse> level = scout.GetLevel();
  if (!level.ok()) return level.status();
  const std::vector<v1::SpawnInfo> spawns(level->spawns().begin(), level->spawns().end());

  const Clock::time_point start = Clock::now();
  std::deque<Runner> runners;
  for (int number = 0; number < options.bots; ++number)
    runners.emplace_back(options, spawns, number);
  const Histogram lateness = WaitAndProbe(runners, options.seconds);
  for (Runner& runner : runners) runner.Stop();

  Tally total;
  v1::BotsReport report = Summarize(runners, Milliseconds(Clock::now() - start) / 1000, total);
  const double tick_ms = 1000.0 / match->tick_rate();
  report.set_fell_behind(std::max(lateness.Percentile(0.99), total.think_time.Percentile(0.99)) >
                         tick_ms);
  return report;
}

}  // namespace enfilade::bots
