#include "server/tools/tune/goal.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include "core/base/status.h"
#include "core/base/text.h"

namespace enfilade {
namespace {

constexpr const char* kReached = "reached";
constexpr const char* kUnsure = "unsure";
constexpr const char* kOutOfReach = "out of reach";
constexpr const char* kBestFound = "best found";

absl::Status ParseFigure(const std::string& name, Goal& goal) {
  const std::pair<std::string, std::string> parts = absl::StrSplit(name, absl::MaxSplits('.', 1));
  goal.faction = parts.second;
  if (name == "seconds") {
    goal.figure = Goal::Figure::kSeconds;
  } else if (parts.first == "wins" && !goal.faction.empty()) {
    goal.figure = Goal::Figure::kWins;
  } else if (parts.first == "deaths" && !goal.faction.empty()) {
    goal.figure = Goal::Figure::kDeaths;
  } else {
    return BadInput("'%s' is not wins.FACTION, deaths.FACTION or seconds", name);
  }
  return absl::OkStatus();
}

absl::Status ParseAim(const std::string& aim, Goal& goal) {
  constexpr double kLargestValue = 1e9;
  if (aim == "max" || aim == "min") {
    goal.aim = aim == "max" ? Goal::Aim::kMax : Goal::Aim::kMin;
    return absl::OkStatus();
  }
  if (!absl::SimpleAtod(aim, &goal.value) || !std::isfinite(goal.value))
    return BadInput("'%s' is not a number, max or min", aim);
  if (goal.figure == Goal::Figure::kWins && (goal.value < 0 || goal.value > 1))
    return BadInput("a win rate is a share from 0 to 1, such as 0.7");
  if (goal.value < 0 || goal.value > kLargestValue)
    return BadInput("the value must be from 0 to %g", kLargestValue);
  return absl::OkStatus();
}

absl::StatusOr<Goal> ParseGoal(const std::string& text) {
  const size_t equals = text.rfind('=');
  if (equals == std::string::npos)
    return BadInput("expected FIGURE=VALUE, FIGURE=max or FIGURE=min, such as wins.red=0.7");
  Goal goal{text};
  RETURN_IF_ERROR(
      ParseFigure(std::string(absl::StripAsciiWhitespace(text.substr(0, equals))), goal));
  RETURN_IF_ERROR(ParseAim(std::string(absl::StripAsciiWhitespace(text.substr(equals + 1))), goal));
  return goal;
}

v1::Mean FigureIn(const Goal& goal, const v1::SeriesReport& series) {
  if (goal.figure == Goal::Figure::kSeconds) return series.seconds();
  const v1::FactionSeries& faction = series.factions().at(goal.faction);
  if (goal.figure == Goal::Figure::kDeaths) return faction.deaths();
  v1::Mean wins;
  wins.set_value(faction.win_rate().value());
  wins.set_low(faction.win_rate().low());
  wins.set_high(faction.win_rate().high());
  return wins;
}

}  // namespace

double Goal::Tolerance() const {
  constexpr double kShare = 0.05;
  constexpr double kLeastDeaths = 0.25;
  constexpr double kLeastSeconds = 1;
  if (aim != Aim::kValue) return 0;
  if (figure == Figure::kWins) return kShare;
  return std::max(kShare * value, figure == Figure::kDeaths ? kLeastDeaths : kLeastSeconds);
}

double Goal::Measure(const v1::SeriesRecord& series, const v1::Bout& bout) const {
  if (figure == Figure::kSeconds) return static_cast<double>(bout.ticks()) / series.tick_rate();
  if (figure == Figure::kWins) return bout.winner() == faction ? 1 : 0;
  const auto index = std::ranges::find(series.factions(), faction) - series.factions().begin();
  return bout.deaths(static_cast<int>(index));
}

v1::GoalReport Goal::Judge(const v1::SeriesReport& series) const {
  constexpr double kRounding = 1e-9;
  v1::GoalReport report;
  report.set_goal(text);
  report.set_tolerance(Tolerance());
  const v1::Mean& found = *report.mutable_figure() = FigureIn(*this, series);
  if (aim != Aim::kValue) {
    report.set_verdict(kBestFound);
  } else if (std::abs(found.value() - value) <= Tolerance() + kRounding) {
    report.set_verdict(kReached);
  } else if (found.low() > value + Tolerance() || found.high() < value - Tolerance()) {
    report.set_verdict(kOutOfReach);
  } else {
    report.set_verdict(kUnsure);
  }
  return report;
}

absl::StatusOr<std::vector<Goal>> ParseGoals(const std::vector<std::string>& flags) {
  std::vector<Goal> goals;
  for (const std::string& flag : flags) {
    const std::string text = DecodeText(flag);
    absl::StatusOr<Goal> goal = ParseGoal(text);
    RETURN_IF_ERROR(Within("--goal " + text, goal.status()));
    for (const Goal& earlier : goals) {
      if (earlier.figure == goal->figure && earlier.faction == goal->faction)
        return BadInput("--goal: %s and %s are about the same figure", earlier.text, text);
    }
    goals.push_back(*std::move(goal));
  }
  return goals;
}

absl::Status CheckGoalFactions(std::span<const Goal> goals, std::span<const std::string> factions) {
  for (const Goal& goal : goals) {
    if (goal.faction.empty() || std::ranges::count(factions, goal.faction) > 0) continue;
    return BadInput("--goal %s: there is no faction '%s'; the scenario has %s", goal.text,
                    goal.faction, factions.empty() ? "none" : absl::StrJoin(factions, ", "));
  }
  return absl::OkStatus();
}

bool IsMet(const v1::GoalReport& report) {
  return report.verdict() == kReached || report.verdict() == kBestFound;
}

std::string GoalText(const Goal& goal, const v1::GoalReport& report) {
  const bool is_share = goal.figure == Goal::Figure::kWins;
  const double scale = is_share ? 100 : 1;
  const char* unit = goal.figure == Goal::Figure::kSeconds ? " s" : "";
  const char* advice = "";
  if (report.verdict() == kUnsure) advice = "; try more --fights";
  if (report.verdict() == kOutOfReach) advice = "; try wider ranges, or vary something else";
  const v1::Mean& found = report.figure();
  return absl::StrFormat("%s: %.1f%s (%.1f to %.1f), %s%s", report.goal(), scale * found.value(),
                         is_share ? "%" : unit, scale * found.low(), scale * found.high(),
                         report.verdict(), advice);
}

}  // namespace enfilade
