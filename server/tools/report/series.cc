#include "server/tools/report/series.h"

#include <atomic>
#include <cmath>
#include <map>
#include <mutex>
#include <utility>
#include <vector>

#include <absl/strings/str_format.h>

#include "core/api/match.h"
#include "core/sim/entities/objective_setup.h"
#include "server/tools/report/conduct.h"
#include "server/tools/report/death_account.h"
#include "server/tools/report/death_meter.h"

namespace enfilade {
namespace {

using FactionPair = std::pair<FactionId, FactionId>;

// Nothing unless they are of two factions, which have as many each.
std::optional<FactionPair> SwapPlaces(std::vector<SpawnRules>& spawns) {
  std::map<FactionId, std::vector<SpawnRules*>> sides;
  for (SpawnRules& spawn : spawns) sides[spawn.faction].push_back(&spawn);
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
  return FactionPair(sides.begin()->first, sides.rbegin()->first);
}

void NoteDeaths(const State& state, v1::Bout& bout) {
  for (const Event& event : state.events) {
    if (event.As<KilledEvent>() == nullptr) continue;
    const Vec3 at = state.world.bodies[event.actor].position();
    v1::DeathPlace& place = *bout.add_death_places();
    place.set_faction(state.roster.characters[event.actor].faction);
    place.set_x(static_cast<int32_t>(std::lround(100.0 * at.x)));
    place.set_z(static_cast<int32_t>(std::lround(100.0 * at.z)));
  }
}

void NoteScriptErrors(const State& state, v1::Bout& bout) {
  for (const Event& event : state.events) {
    const auto* error = event.As<ScriptErrorEvent>();
    if (error == nullptr || bout.script_errors_size() == kMostScriptErrors) continue;
    if (std::ranges::count(bout.script_errors(), error->message) == 0)
      bout.add_script_errors(error->message);
  }
}

v1::Bout PlayBout(const std::shared_ptr<const Model>& model, uint32_t seed, double seconds,
                  bool maps_deaths, DeathMeter* death_meter) {
  SerialExecutor executor;
  Match simulation(model, seed);
  const State& state = simulation.state();
  ConductMeter meter;
  v1::Bout bout;
  std::vector<v1::Command> commands = simulation.OpeningCommands();
  while (!state.outcome.ended && state.tick < model->rules.rate.Ticks(seconds)) {
    simulation.Step(std::exchange(commands, {}), executor);
    meter.Observe(simulation.model(), state);
    if (death_meter != nullptr) death_meter->Observe(simulation.model(), state);
    NoteScriptErrors(state, bout);
    if (maps_deaths) NoteDeaths(state, bout);
  }
  bout.set_seed(seed);
  bout.set_ticks(state.tick);
  bout.set_ended(state.outcome.ended);
  if (state.outcome.winner != Outcome::kNobody) {
    bout.set_winner(model->rules.factions[state.outcome.winner].name);
  }
  for (const Score& score : state.scores) bout.add_deaths(score.deaths);
  *bout.mutable_conduct() = meter.counts().Totals();
  return bout;
}

}  // namespace

double SecondsToAllow(const Rules& rules, double usual_seconds) {
  if (!rules.mode || !rules.mode->time_limit_ticks) return usual_seconds;
  return std::ceil(rules.rate.Seconds(rules.mode->warm_up_ticks + *rules.mode->time_limit_ticks)) +
         1;
}

std::optional<Rules> WithSidesSwapped(const Rules& rules) {
  // A script's places would not be swapped with them.
  if (rules.mission.script) return std::nullopt;
  Rules swapped = rules;
  const std::optional<FactionPair> sides = SwapPlaces(swapped.spawns);
  if (!sides) return std::nullopt;
  if (!rules.mode && rules.objectives.empty()) return swapped;

  // Commanders take the player spawns for the bases.
  if (!swapped.player_spawns.empty() && SwapPlaces(swapped.player_spawns) != sides)
    return std::nullopt;
  std::vector<ObjectiveSetup*> objectives;
  objectives.reserve(swapped.objectives.size());
  for (ObjectiveRules& objective : swapped.objectives) objectives.push_back(&objective.setup);
  ExchangeObjectives(sides->first, sides->second, objectives);
  return swapped;
}

std::optional<std::string> WhySidesStay(const Rules& rules) {
  if (rules.mission.script || WithSidesSwapped(rules)) return std::nullopt;
  return "the sides cannot be swapped, which takes two factions with as many spawns each";
}

v1::SeriesRecord PlaySeries(const std::shared_ptr<const Model>& model, const SeriesOptions& options,
                            Executor& executor, Observer* observer, v1::SeriesDeaths* deaths) {
  std::shared_ptr<const Model> other = model;
  if (auto swapped = options.swap_sides ? WithSidesSwapped(model->rules) : std::nullopt) {
    // The points are the same ones, so they are all still on the navmesh.
    other = BuildModel(*std::move(swapped), model->level).value();
  }
  v1::SeriesRecord record;
  record.set_model(absl::StrFormat("%016x", model->hash));
  record.set_tick_rate(model->rules.rate.hertz);
  record.set_sides_swapped(other != model);
  for (const FactionRules& faction : model->rules.factions) record.add_factions(faction.name);

  std::vector<int> numbers;
  for (int number = options.shard - 1; number < options.seeds; number += options.shards) {
    numbers.push_back(number);
    record.add_bouts();
  }
  std::atomic<int> done = 0;
  std::mutex deaths_mutex;
  executor.Run(record.bouts_size(), [&](int job, int /*worker*/) {
    const uint32_t seed = options.first_seed + numbers[job];
    DeathMeter meter;
    *record.mutable_bouts(job) =
        PlayBout(seed % 2 == 0 ? other : model, seed, options.seconds,
                 numbers[job] < kMostMappedMatches, deaths != nullptr ? &meter : nullptr);
    if (deaths != nullptr) {
      // An account is all whole numbers, so the order in which matches end changes nothing.
      const std::scoped_lock lock(deaths_mutex);
      AddDeaths(meter.deaths(), *deaths);
    }
    if (observer != nullptr) observer->OnProgress(++done, record.bouts_size());
  });
  return record;
}

std::string SimulationFingerprint(const std::shared_ptr<const Model>& model) {
  constexpr double kOpeningSeconds = 20;
  SerialExecutor executor;
  Match simulation(model, 1);
  std::vector<v1::Command> commands = simulation.OpeningCommands();
  while (simulation.state().tick < model->rules.rate.Ticks(kOpeningSeconds)) {
    simulation.Step(std::exchange(commands, {}), executor);
    if (simulation.state().outcome.ended) break;
  }
  return absl::StrFormat("%016x", HashState(simulation.state()));
}

}  // namespace enfilade
