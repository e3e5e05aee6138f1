// One `--goal`: a figure of a series of matches, and what it should be.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "enfilade/v1/compare_shard.pb.h"
#include "enfilade/v1/tune_report.pb.h"

namespace enfilade {

struct Goal {
  enum class Figure : uint8_t { kWins, kDeaths, kSeconds };
  enum class Aim : uint8_t { kValue, kMax, kMin };

  std::string text;  // As it was given.
  Figure figure = Figure::kWins;
  std::string faction;  // Empty for seconds.
  Aim aim = Aim::kValue;
  double value = 0;

  // How far from `value` still counts as reaching it.
  double Tolerance() const;
  // The figure of one match of a series.
  double Measure(const v1::SeriesRecord& series, const v1::Bout& bout) const;
  v1::GoalReport Judge(const v1::SeriesReport& series) const;
};

// Each flag is FIGURE=VALUE, FIGURE=max or FIGURE=min.
absl::StatusOr<std::vector<Goal>> ParseGoals(const std::vector<std::string>& flags);

// Refuses a goal that names none of the scenario's factions.
absl::Status CheckGoalFactions(std::span<const Goal> goals, std::span<const std::string> factions);

// Whether it was reached, or had no value to reach.
bool IsMet(const v1::GoalReport& report);

// One line, without its end.
std::string GoalText(const Goal& goal, const v1::GoalReport& report);

}  // namespace enfilade
