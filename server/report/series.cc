#include "server/report/series.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <map>
#include <utility>
#include <vector>

#include "core/sim/commands.h"
#include "core/sim/simulation.h"
#include "server/report/conduct.h"
#include "server/report/tick_profile.h"

namespace enfilade {
namespace {

struct Bout {
  Outcome outcome;
  Tick ticks = 0;
  std::vector<Score> scores;
  ConductCounts conduct;
};

Bout PlayBout(const std::shared_ptr<const Model>& model, uint32_t seed, double seconds) {
  SerialExecutor executor;
  Simulation simulation(model, seed);
  const State& state = simulation.state();
  ConductMeter meter;
  std::vector<v1::Command> commands = StandInCommands(*model);
  while (!state.outcome.ended && state.tick < model->rules.rate.Ticks(seconds)) {
    simulation.Step(std::exchange(commands, {}), executor);
    meter.Observe(simulation.model(), state);
  }
  return {state.outcome, state.tick, state.scores, meter.counts()};
}

void Summarize(const Rules& rules, const std::vector<Bout>& bouts, v1::SeriesReport& report) {
  const int seeds = static_cast<int>(bouts.size());
  ConductCounts conduct;
  std::vector<double> seconds;
  int ended = 0;
  for (const Bout& bout : bouts) {
    conduct.Add(bout.conduct);
    seconds.push_back(static_cast<double>(bout.ticks) / rules.rate.hertz);
    if (bout.outcome.ended) ++ended;
  }
  report.set_seeds(seeds);
  *report.mutable_ended() = RateOf(ended, seeds);
  report.set_seconds_p50(Percentile(seconds, 0.5));
  report.set_seconds_p95(Percentile(seconds, 0.95));
  *report.mutable_conduct() = conduct.Report(rules.rate);

  for (int faction = 0; faction < static_cast<int>(rules.factions.size()); ++faction) {
    int wins = 0;
    double deaths = 0;
    for (const Bout& bout : bouts) {
      if (bout.outcome.winner == faction) ++wins;
      deaths += bout.scores[faction].deaths;
    }
    v1::FactionSeries& out = (*report.mutable_factions())[rules.factions[faction].name];
    out.set_wins(wins);
    *out.mutable_win_rate() = RateOf(wins, seeds);
    out.set_mean_deaths(deaths / seeds);
  }
}

}  // namespace

std::optional<Rules> WithSidesSwapped(const Rules& rules) {
  // A script's places would not be swapped with them.
  if (rules.mission.script) return std::nullopt;
  Rules swapped = rules;
  std::map<FactionId, std::vector<SpawnRules*>> sides;
  for (SpawnRules& spawn : swapped.spawns) sides[spawn.faction].push_back(&spawn);
  if (sides.size() != 2) return std::nullopt;
  const std::vector<SpawnRules*>& first = sides.begin()->second;
  const std::vector<SpawnRules*>& second = sides.rbegin()->second;
  if (first.size() != second.size()) return std::nullopt;

  for (size_t i = 0; i < first.size(); ++i) {
    std::swap(first[i]->at, second[i]->at);
    std::swap(first[i]->facing_degrees, second[i]->facing_degrees);
    std::swap(first[i]->radius_meters, second[i]->radius_meters);
    std::swap(first[i]->goal, second[i]->goal);
    std::swap(first[i]->patrol, second[i]->patrol);
    std::swap(first[i]->zone, second[i]->zone);
  }
  return swapped;
}

v1::SeriesReport PlaySeries(const std::shared_ptr<const Model>& model, const SeriesOptions& options,
                            Executor& executor, Observer* observer) {
  std::shared_ptr<const Model> other = model;
  if (auto swapped = options.swap_sides ? WithSidesSwapped(model->rules) : std::nullopt) {
    // The points are the same ones, so they are all still on the navmesh.
    other = BuildModel(*std::move(swapped), model->level).value();
  }

  std::vector<Bout> bouts(options.seeds);
  std::atomic<int> done = 0;
  executor.Run(options.seeds, [&](int job, int /*worker*/) {
    const uint32_t seed = options.first_seed + job;
    bouts[job] = PlayBout(seed % 2 == 0 ? other : model, seed, options.seconds);
    if (observer != nullptr) observer->OnProgress(++done, options.seeds);
  });

  v1::SeriesReport report;
  report.set_sides_swapped(other != model);
  Summarize(model->rules, bouts, report);
  return report;
}

v1::Rate RateOf(int count, int trials) {
  constexpr double kZ = 1.959964;
  const double n = trials;
  const double share = count / n;
  const double center = share + kZ * kZ / (2 * n);
  const double spread = kZ * std::sqrt((share * (1 - share) + kZ * kZ / (4 * n)) / n);
  const double scale = 1 + kZ * kZ / n;
  v1::Rate rate;
  rate.set_value(share);
  rate.set_low(std::clamp((center - spread) / scale, 0.0, share));
  rate.set_high(std::clamp((center + spread) / scale, share, 1.0));
  return rate;
}

v1::Rate DifferenceOf(const v1::Rate& a, const v1::Rate& b) {
  v1::Rate difference;
  difference.set_value(b.value() - a.value());
  difference.set_low(difference.value() - std::hypot(b.value() - b.low(), a.high() - a.value()));
  difference.set_high(difference.value() + std::hypot(b.high() - b.value(), a.value() - a.low()));
  return difference;
}

}  // namespace enfilade
