#include "server/tools/tune/arena.h"

#include <algorithm>
#include <utility>

#include "core/base/status.h"
#include "core/defs/load.h"
#include "core/defs/read/setting.h"
#include "enfilade/v1/stored_definitions.pb.h"

namespace enfilade {
namespace {

// Reading a setting checks the kind of its value, and leaves its bounds for later.
bool TakesValue(v1::Scenario scenario, const std::string& key, const char* value) {
  Faults faults;
  return ApplySetting(scenario, key + "=" + value, faults).ok() && faults.status().ok();
}

}  // namespace

LoadRequest RequestFor(LoadRequest request, std::span<const VariedKey> keys,
                       const Candidate& candidate) {
  for (std::string& setting : SettingsAt(keys, candidate))
    request.sets.push_back(std::move(setting));
  return request;
}

absl::StatusOr<std::shared_ptr<const Model>> CheckVariedKeys(const LoadRequest& request,
                                                             std::span<VariedKey> keys,
                                                             Executor& executor,
                                                             Observer* observer) {
  const auto load = [&](double place, const char* end) {
    auto model =
        LoadModel(RequestFor(request, keys, Candidate(keys.size(), place)), executor, observer);
    if (model.ok()) return model;
    return decltype(model)(BadInput("%s\nwith each --vary at the %s end of its range",
                                    MessageOf(model.status()), end));
  };
  ASSIGN_OR_RETURN(std::shared_ptr<const Model> model, load(0, "low"));
  RETURN_IF_ERROR(load(1, "high").status());
  const v1::Scenario scenario = StoreDefinitions(model->rules).scenario();
  for (VariedKey& varied : keys) {
    if (!TakesValue(scenario, varied.key, "1") || TakesValue(scenario, varied.key, "word"))
      return BadInput("--vary %s: that is a name or a text, and not a number", varied.key);
    varied.whole = !TakesValue(scenario, varied.key, "0.5");
  }
  return model;
}

Arena::Arena(LoadRequest request, std::span<const VariedKey> keys, std::span<const Goal> goals,
             const SeriesOptions& options, Executor& executor)
    : request_(std::move(request)),
      keys_(keys),
      goals_(goals),
      options_(options),
      executor_(executor) {
  // Candidates are loaded on many threads, and would each repeat the scenario's warnings.
  request_.warn = request_.note = request_.on_read = request_.on_unused = nullptr;
}

std::vector<Tryout> Arena::PlayGeneration(const std::vector<Candidate>& candidates,
                                          int fights_each) {
  const int count = static_cast<int>(candidates.size());
  SeriesOptions options = TakeSeeds(fights_each);
  std::vector<absl::StatusOr<v1::SeriesRecord>> records;
  if (count == 1) {
    records.push_back(Play(candidates.front(), options, executor_));
  } else {
    // A job loads a model of its own, so there are never more in memory than there are workers.
    options.shards = std::min((executor_.workers() + count - 1) / count, fights_each);
    records.resize(static_cast<size_t>(count) * options.shards);
    executor_.Run(count * options.shards, [&](int job, int /*worker*/) {
      SerialExecutor serial;
      SeriesOptions shard = options;
      shard.shard = job % options.shards + 1;
      records[job] = Play(candidates[job / options.shards], shard, serial);
    });
  }
  std::vector<Tryout> tryouts;
  for (size_t i = 0; i < candidates.size(); ++i) {
    const auto shards = std::span(records).subspan(i * options.shards, options.shards);
    tryouts.push_back(TryoutOf(candidates[i], shards, fights_each));
  }
  return tryouts;
}

absl::StatusOr<v1::SeriesRecord> Arena::PlayAlone(const Candidate& candidate, int fights) {
  fights_ += fights;
  return Play(candidate, TakeSeeds(fights), executor_);
}

SeriesOptions Arena::TakeSeeds(int count) {
  options_.seeds = count;
  const SeriesOptions taken = options_;
  options_.first_seed += count;
  return taken;
}

absl::StatusOr<v1::SeriesRecord> Arena::Play(const Candidate& candidate,
                                             const SeriesOptions& options,
                                             Executor& executor) const {
  ASSIGN_OR_RETURN(const std::shared_ptr<const Model> model,
                   LoadModel(RequestFor(request_, keys_, candidate), executor, nullptr));
  return PlaySeries(model, options, executor, nullptr);
}

Tryout Arena::TryoutOf(const Candidate& candidate,
                       std::span<const absl::StatusOr<v1::SeriesRecord>> shards, int fights) {
  Tryout tryout{candidate};
  for (const auto& shard : shards) {
    first_refusal_.Update(shard.status());
    if (!shard.ok()) return tryout;
  }
  // In the order of the seeds, so that the sums do not depend on the number of threads.
  std::vector<double> figures(goals_.size());
  for (size_t fight = 0; fight < fights; ++fight) {
    const v1::SeriesRecord& series = *shards[fight % shards.size()];
    const v1::Bout& bout = series.bouts(static_cast<int>(fight / shards.size()));
    for (size_t i = 0; i < goals_.size(); ++i) figures[i] = goals_[i].Measure(series, bout);
    tryout.AddFight(figures);
  }
  fights_ += fights;
  return tryout;
}

}  // namespace enfilade
