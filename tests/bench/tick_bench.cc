// Times the whole combat tick beside DetourCrowd moving as many agents. docs/performance.md gives
// the method.
//
//   tick_bench [--profile] [SOLDIERS...]
//
// --profile runs the one-thread battle alone, for a profiler. Exits 1 if a run was no real fight,
// two threads gave another hash than one, or the crowd did not walk.
#include <map>
#include <string>
#include <vector>

#include <absl/strings/numbers.h>
#include <absl/strings/str_format.h>

#include "core/api/match.h"
#include "core/base/hash.h"
#include "core/base/system/thread_pool.h"
#include "server/tools/report/tick_profile.h"
#include "tests/bench/crowd_baseline.h"
#include "tests/bench/timing.h"
#include "tests/bench/town_scenario.h"

namespace enfilade {
namespace {

constexpr int kWarmUpSeconds = 10;
constexpr int kTimedSeconds = 20;

class TimedBattle {
 public:
  TimedBattle(const std::shared_ptr<const Model>& model, int threads)
      : simulation_(model, 1), pool_(threads) {}

  const State& state() const { return simulation_.state(); }
  v1::Performance Report() const { return profile_.Report(simulation_.model().rules.rate); }
  double ShotsPerSoldierSecond() const {
    return static_cast<double>(shots_) / static_cast<double>(state().slots()) / kTimedSeconds;
  }

  double ThoughtsPerSoldierSecond() const {
    return static_cast<double>(thoughts_ * simulation_.model().rules.rate.hertz) /
           static_cast<double>(Report().soldier_ticks());
  }

  // Returns the milliseconds that it took.
  double RunOneSecond(bool timed) {
    const int64_t shots_before = TotalShots();
    double ms = 0;
    for (int tick = 0; tick < simulation_.model().rules.rate.hertz; ++tick) {
      ms += MillisecondsOf([&] { simulation_.Step({}, pool_, timed ? &profile_ : nullptr); });
      if (!timed) continue;
      profile_.Count(simulation_.counts());
      thoughts_ += simulation_.counts().thinking;
    }
    if (timed) shots_ += TotalShots() - shots_before;
    return ms;
  }

 private:
  int64_t TotalShots() const { return state().scores[0].shots + state().scores[1].shots; }

  Match simulation_;
  ThreadPool pool_;
  TickProfile profile_;
  int64_t shots_ = 0;
  int64_t thoughts_ = 0;
};

double RunCrowdOneSecond(CrowdBaseline& crowd, TickRate rate) {
  double ms = 0;
  for (int tick = 0; tick < rate.hertz; ++tick) {
    crowd.Direct();
    ms += MillisecondsOf([&] { crowd.Update(rate.tick_seconds()); });
  }
  return ms;
}

void PrintPhases(const v1::Performance& perf) {
  absl::PrintF("  phases, ms    ");
  for (const auto& [phase, ms] : std::map(perf.phases().begin(), perf.phases().end()))
    absl::PrintF(" %s %.3f", phase, ms);
  absl::PrintF("\n");
}

// Returns whether it was a real fight.
bool PrintFight(const TimedBattle& battle) {
  const v1::Performance perf = battle.Report();
  const bool real = perf.engaged_share() >= 0.3 && battle.ShotsPerSoldierSecond() >= 0.5 &&
                    perf.route_wait_ms_p99() < 1000;
  absl::PrintF(
      "  fight          engaged %.2f, %.2f shots a soldier a second, route wait p99 %.0f ms: %s\n",
      perf.engaged_share(), battle.ShotsPerSoldierSecond(), perf.route_wait_ms_p99(),
      real ? "real" : "DOES NOT COUNT");
  absl::PrintF("  thoughts       %.1f a living soldier a second\n",
               battle.ThoughtsPerSoldierSecond());
  absl::PrintF("  tick           p50 %.3f ms, p99 %.3f ms, hash %s\n", perf.tick_ms_p50(),
               perf.tick_ms_p99(), HashText(HashState(battle.state())));
  PrintPhases(perf);
  return real;
}

bool Profile(int soldiers) {
  TimedBattle battle(TownBattle(soldiers), 1);
  for (int second = -kWarmUpSeconds; second < kTimedSeconds; ++second)
    battle.RunOneSecond(second >= 0);
  return PrintFight(battle);
}

bool Compare(int soldiers) {
  const std::shared_ptr<const Model> model = TownBattle(soldiers);
  const TickRate rate = model->rules.rate;
  TimedBattle one(model, 1);
  TimedBattle two(model, 2);
  std::vector<Vec3> starts;
  for (const Body& body : one.state().world.bodies) starts.push_back(body.position());
  CrowdBaseline crowd(*model->level, starts);

  // The three take turns, a simulated second each, so that a busy moment of the machine hits all.
  double one_ms = 0;
  double two_ms = 0;
  double crowd_ms = 0;
  for (int second = -kWarmUpSeconds; second < kTimedSeconds; ++second) {
    if (second == 0) one_ms = two_ms = crowd_ms = 0;
    one_ms += one.RunOneSecond(second >= 0);
    two_ms += two.RunOneSecond(second >= 0);
    crowd_ms += RunCrowdOneSecond(crowd, rate);
  }

  const double ticks = kTimedSeconds * rate.hertz;
  const double living = static_cast<double>(one.Report().soldier_ticks()) / ticks;
  const bool same = HashState(one.state()) == HashState(two.state());
  absl::PrintF("  one thread     %.3f ms a tick, %.2f us a living soldier (%.0f alive)\n",
               one_ms / ticks, 1000 * one_ms / ticks / living, living);
  absl::PrintF("  DetourCrowd    %.3f ms a tick, %.2f us an agent, moving at %.1f m/s\n",
               crowd_ms / ticks, 1000 * crowd_ms / ticks / soldiers, crowd.MeanSpeed());
  absl::PrintF("  ratio          %.2f, of a living soldier to an agent\n",
               one_ms / crowd_ms * soldiers / living);
  absl::PrintF("  two threads    %.2fx faster, %s\n", one_ms / two_ms,
               same ? "same hash" : "ANOTHER HASH");
  PrintPhases(two.Report());
  return PrintFight(one) && same && crowd.MeanSpeed() > 1;
}

}  // namespace
}  // namespace enfilade

int main(int argc, char** argv) {
  bool profile = false;
  std::vector<int> sizes;
  for (const std::string& argument : std::vector<std::string>(argv + 1, argv + argc)) {
    int soldiers = 0;
    if (argument == "--profile") {
      profile = true;
    } else if (absl::SimpleAtoi(argument, &soldiers) && soldiers > 0 && soldiers % 10 == 0) {
      sizes.push_back(soldiers);
    } else {
      absl::FPrintF(stderr, "usage: tick_bench [--profile] [SOLDIERS...], in multiples of ten\n");
      return 2;
    }
  }
  if (sizes.empty()) sizes = {500, 2000, 10000};

  bool counts = true;
  for (const int soldiers : sizes) {
    absl::PrintF("%d soldiers\n", soldiers);
    counts &= profile ? enfilade::Profile(soldiers) : enfilade::Compare(soldiers);
  }
  return counts ? 0 : 1;
}
