// Loads a scenario with a candidate's values, and plays it.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/io/load/load.h"
#include "server/tools/report/series.h"
#include "server/tools/tune/goal.h"
#include "server/tools/tune/tryout.h"

namespace enfilade {

// The request, with the candidate's settings after its own.
LoadRequest RequestFor(LoadRequest request, std::span<const VariedKey> keys,
                       const Candidate& candidate);

// Loads the scenario at the low ends of the ranges and at the high ends, and finds which keys take
// only whole numbers. It gives the first of the two.
absl::StatusOr<std::shared_ptr<const Model>> CheckVariedKeys(const LoadRequest& request,
                                                             std::span<VariedKey> keys,
                                                             Executor& executor,
                                                             Observer* observer);

// No seed is used by two calls.
class Arena {
 public:
  // Of `options` it takes the first seed, the length of a match and the swapping of sides.
  Arena(LoadRequest request, std::span<const VariedKey> keys, std::span<const Goal> goals,
        const SeriesOptions& options, Executor& executor);

  // Each candidate gets the same seeds.
  std::vector<Tryout> PlayGeneration(const std::vector<Candidate>& candidates, int fights_each);
  absl::StatusOr<v1::SeriesRecord> PlayAlone(const Candidate& candidate, int fights);

  int fights() const { return fights_; }
  // Why the first candidate that did not load did not, if there was one.
  const absl::Status& first_refusal() const { return first_refusal_; }

 private:
  SeriesOptions TakeSeeds(int count);
  absl::StatusOr<v1::SeriesRecord> Play(const Candidate& candidate, const SeriesOptions& options,
                                        Executor& executor) const;
  // `shards` are the parts of one series, in order.
  Tryout TryoutOf(const Candidate& candidate,
                  std::span<const absl::StatusOr<v1::SeriesRecord>> shards, int fights);

  LoadRequest request_;
  const std::span<const VariedKey> keys_;
  const std::span<const Goal> goals_;
  SeriesOptions options_;  // Its first seed is the next unused one.
  Executor& executor_;
  int fights_ = 0;
  absl::Status first_refusal_;
};

}  // namespace enfilade
