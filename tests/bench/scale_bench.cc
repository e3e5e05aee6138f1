// How the tick scales, up and down. docs/performance.md gives the method.
//
//   scale_bench [density] [orders] [memory] [matches]
#include <cmath>
#include <map>
#include <string>
#include <vector>

#include <absl/strings/str_format.h>
#include <malloc.h>

#include "core/api/match.h"
#include "server/tools/report/tick_profile.h"
#include "tests/bench/timing.h"
#include "tests/bench/town_scenario.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

constexpr int kWarmUpSeconds = 10;
constexpr int kTimedSeconds = 20;

// A match on one thread, with the time of each tick.
class Run {
 public:
  explicit Run(std::shared_ptr<const Model> model, uint32_t seed = 1)
      : simulation_(std::move(model), seed) {}

  void Step(std::span<const v1::Command> commands = {}) {
    SerialExecutor executor;
    tick_ms_.push_back(MillisecondsOf([&] { simulation_.Step(commands, executor); }));
    total_ms_ += tick_ms_.back();
    soldier_ticks_ += simulation_.counts().living;
  }
  void RunSeconds(int seconds) {
    for (Tick left = simulation_.model().rules.rate.Ticks(seconds); left > 0; --left) Step();
  }
  void ForgetTimes() {
    tick_ms_.clear();
    total_ms_ = soldier_ticks_ = 0;
  }

  const Match& simulation() const { return simulation_; }
  double total_ms() const { return total_ms_; }
  double TickMs(double share) const { return Percentile(tick_ms_, share); }
  double SoldierMicroseconds() const { return 1000 * total_ms_ / soldier_ticks_; }

 private:
  Match simulation_;
  std::vector<double> tick_ms_;
  double total_ms_ = 0;
  double soldier_ticks_ = 0;
};

// The few stand in a tenth of the town's area. The two take turns, a second each.
void Density() {
  Run few(TownBattle(1000, kHalfTownMeters / std::sqrt(10.0F)));
  Run many(TownBattle(10'000));
  for (int second = -kWarmUpSeconds; second < kTimedSeconds; ++second) {
    for (Run* run : {&few, &many}) {
      if (second == 0) run->ForgetTimes();
      run->RunSeconds(1);
    }
  }
  absl::PrintF("density  a living soldier costs %.2f us among 1,000 and %.2f among 10,000: %.2fx\n",
               few.SoldierMicroseconds(), many.SoldierMicroseconds(),
               many.SoldierMicroseconds() / few.SoldierMicroseconds());
}

// Each squad is sent to where one in the opposite half of the town was first told to go.
std::vector<v1::Command> OrdersAcrossTown(const Rules& rules) {
  std::vector<v1::Command> orders;
  for (const SpawnRules& spawn : rules.spawns) {
    const auto goal = std::ranges::min_element(rules.spawns, {}, [&](const SpawnRules& other) {
      return DistanceSquared(other.at.position, -spawn.at.position);
    });
    orders.push_back(
        ParseCommand(absl::StrFormat("advance_to {who: '%s' to {x: %f z: %f}}", spawn.name,
                                     goal->at.position.x, goal->at.position.z)));
  }
  return orders;
}

void Orders() {
  for (const int soldiers : {2000, 10'000}) {
    Run run(TownBattle(soldiers));
    run.RunSeconds(kWarmUpSeconds);
    for (const bool ordered : {false, true}) {
      run.ForgetTimes();
      if (ordered) run.Step(OrdersAcrossTown(run.simulation().model().rules));
      run.RunSeconds(kTimedSeconds / 2);
      absl::PrintF("orders   %d %s: median %.2f ms, p99 %.2f (%.2fx), longest %.2f\n", soldiers,
                   ordered ? "sent across the town" : "as they were", run.TickMs(0.5),
                   run.TickMs(0.99), run.TickMs(0.99) / run.TickMs(0.5), run.TickMs(1));
    }
  }
}

double HeapKilobytes() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd) / 1000;
}

// All that the match allocates, which is State and Scratch.
void Memory() {
  for (const auto& [soldiers, seconds] : {std::pair(2000, 30), {10'000, 30}, {50'000, 3}}) {
    const std::shared_ptr<const Model> model = TownBattle(soldiers);
    const double before = HeapKilobytes();
    Run run(model);
    run.RunSeconds(seconds);
    absl::PrintF("memory   %d after %d s: %.2f KB a soldier, and %.0f ms a tick\n", soldiers,
                 seconds, (HeapKilobytes() - before) / soldiers, run.TickMs(0.5));
  }
}

// The demo with 16 on a side. The matches take a tick each in turn, so each finds the cache cold.
void Matches() {
  constexpr int kMatches = 200;
  const auto demo_at = [](int hertz) {
    return BuiltInModel("demo", {absl::StrFormat("tick_rate=%d", hertz), "spawns.red.count=16",
                                 "spawns.blue.count=16"});
  };
  const std::shared_ptr<const Model> model = demo_at(30);
  std::vector<Run> runs;
  runs.reserve(kMatches);
  for (int seed = 1; seed <= kMatches; ++seed) runs.emplace_back(model, seed);
  constexpr int kSeconds = 40;
  for (int tick = 0; tick < 30 * kSeconds; ++tick) {
    for (Run& run : runs) run.Step();
  }
  double ms = 0;
  for (const Run& run : runs) ms += run.total_ms();
  absl::PrintF("matches  Step alone fills a core with %.0f of 32 soldiers at 30 Hz\n",
               1000.0 * kSeconds * kMatches / ms);

  Run fast(demo_at(128));
  fast.RunSeconds(120);
  absl::PrintF("matches  one at 128 Hz: median %.3f ms a tick, p99 %.3f\n", fast.TickMs(0.5),
               fast.TickMs(0.99));
}

}  // namespace
}  // namespace enfilade

int main(int argc, char** argv) {
  const std::map<std::string, void (*)()> parts = {{"density", enfilade::Density},
                                                   {"orders", enfilade::Orders},
                                                   {"memory", enfilade::Memory},
                                                   {"matches", enfilade::Matches}};
  std::vector<std::string> wanted(argv + 1, argv + argc);
  if (wanted.empty()) wanted = {"density", "orders", "memory", "matches"};
  for (const std::string& name : wanted) {
    if (!parts.contains(name)) {
      absl::FPrintF(stderr, "usage: scale_bench [density] [orders] [memory] [matches]\n");
      return 2;
    }
    parts.at(name)();
  }
}
