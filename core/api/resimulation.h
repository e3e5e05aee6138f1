// Plays a recording's commands again: to check it, or to get the whole state at any of its ticks.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "core/api/match.h"
#include "core/base/observer.h"
#include "core/io/stored/recording.h"

namespace enfilade {

class Resimulation {
 public:
  // Fails, saying why, for a recording of another simulation version.
  static absl::StatusOr<std::unique_ptr<Resimulation>> Of(
      std::shared_ptr<const Recording> recording);

  // Simulates to `moment`, from the present tick or the keyframe before, whichever is nearer.
  absl::StatusOr<Checkpoint> At(const v1::Moment& moment, Executor& executor);

  // Replays every tick, and stops at the first difference. `observer` may be null.
  absl::StatusOr<v1::Verification> Verify(Executor& executor, Observer* observer);

  int64_t ticks_run() const { return ticks_run_; }

 private:
  absl::StatusOr<std::shared_ptr<const Model>> ModelOf(
      const v1::StoredDefinitions& definitions) const;
  absl::Status LearnRetunings();
  absl::Status StartFrom(size_t keyframe_chunk);
  absl::StatusOr<std::string> CheckKeyframe(size_t chunk);
  absl::StatusOr<bool> RunTicks(size_t chunk, uint32_t last_tick, Executor& executor);

  std::shared_ptr<const Recording> recording_;
  std::shared_ptr<const Level> level_;
  std::map<size_t, std::shared_ptr<const Model>> models_;  // By the first chunk that uses each.
  std::optional<Match> simulation_;
  size_t keyframe_chunk_ = 0;  // The keyframe from which the match was last loaded.
  int64_t ticks_run_ = 0;
};

}  // namespace enfilade
