// Plays one scenario over many seeds, for `compare`.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "core/base/observer.h"
#include "core/base/system/executor.h"
#include "core/sim/model.h"
#include "enfilade/v1/compare_shard.pb.h"
#include "enfilade/v1/death_accounts.pb.h"

namespace enfilade {

// Only the first matches of a series keep the places of their deaths.
inline constexpr int kMostMappedMatches = 500;

// Of the different errors of a script, in a match and in a series.
inline constexpr int kMostScriptErrors = 10;

inline constexpr double kUsualBoutSeconds = 300;

struct SeriesOptions {
  uint32_t first_seed = 1;
  int seeds = 100;
  double seconds = kUsualBoutSeconds;
  bool swap_sides = true;
  int shard = 1;  // Only every `shards`th seed is played, beginning with this one.
  int shards = 1;
};

// For when the user does not say: long enough for a mode's own clock to run out, if it has one.
double SecondsToAllow(const Rules& rules, double usual_seconds);

// The rules with the two sides in each other's places: the first spawn of one takes the place,
// facing, radius, goal, patrol and zone of the other's first, and so on. Objectives change hands.
// Nothing if there is a mission script, or unless exactly two factions have spawns, and as many
// each. With a mode or objectives, any player spawns must pair up likewise.
std::optional<Rules> WithSidesSwapped(const Rules& rules);

// A warning, if the sides of a scenario that has no script cannot be swapped.
std::optional<std::string> WhySidesStay(const Rules& rules);

// Every second seed has the sides swapped, if they can be. It leaves the record's `input`,
// `settings` and `plan` unset. `observer` may be null. `deaths`, if given, gets their account.
v1::SeriesRecord PlaySeries(const std::shared_ptr<const Model>& model, const SeriesOptions& options,
                            Executor& executor, Observer* observer,
                            v1::SeriesDeaths* deaths = nullptr);

// The hash of the opening of one match. Programs that simulate differently seldom agree on it.
std::string SimulationFingerprint(const std::shared_ptr<const Model>& model);

}  // namespace enfilade
