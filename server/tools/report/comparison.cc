#include "server/tools/report/comparison.h"

#include <algorithm>

#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

#include "core/defs/schema/schema.h"
#include "server/tools/report/conduct.h"
#include "server/tools/report/death_account.h"
#include "server/tools/report/run_report.h"
#include "server/tools/report/series.h"
#include "server/tools/report/statistics.h"
#include "server/tools/report/sweep.h"
#include "server/tools/report/tick_profile.h"

namespace enfilade {
namespace {

std::vector<double> DeathsOf(const v1::SeriesRecord& record, const std::string& faction) {
  const auto index = std::ranges::find(record.factions(), faction) - record.factions().begin();
  std::vector<double> deaths;
  for (const v1::Bout& bout : record.bouts())
    deaths.push_back(bout.deaths(static_cast<int>(index)));
  return deaths;
}

// For what cannot be negative.
v1::Mean MeanAmount(const std::vector<double>& values) {
  v1::Mean mean = MeanOf(values);
  if (mean.low() < 0) mean.set_low(0);
  return mean;
}

// The two series have the same seeds, so their matches are taken in pairs.
v1::Mean MeanChange(const std::vector<double>& before, std::vector<double> after) {
  for (size_t i = 0; i < after.size(); ++i) after[i] -= before[i];
  return MeanOf(after);
}

v1::CompareReport SummarizePoint(const v1::CompareShard& matches, int point) {
  v1::CompareReport report;
  const v1::SeriesRecord& a = matches.series(matches.paired() ? 2 * point : point);
  *report.mutable_a() = SummarizeSeries(a);
  if (!matches.paired()) return report;

  const v1::SeriesRecord& b = matches.series(2 * point + 1);
  *report.mutable_b() = SummarizeSeries(b);
  *report.mutable_seconds_change() = MeanChange(SecondsOf(a), SecondsOf(b));
  for (const auto& [name, faction] : report.b().factions()) {
    if (!report.a().factions().contains(name)) continue;
    (*report.mutable_win_rate_changes())[name] =
        DifferenceOf(report.a().factions().at(name).win_rate(), faction.win_rate());
    (*report.mutable_death_changes())[name] = MeanChange(DeathsOf(a, name), DeathsOf(b, name));
  }
  return report;
}

// One match gives no interval.
std::string RateText(const v1::Rate& rate, int seeds) {
  if (seeds == 1) return absl::StrFormat("%5.1f%%", 100 * rate.value());
  return absl::StrFormat("%5.1f%% (%.1f to %.1f)", 100 * rate.value(), 100 * rate.low(),
                         100 * rate.high());
}

std::string MeanText(const v1::Mean& mean, const char* unit) {
  std::string value = absl::StrFormat("%.1f%s", mean.value(), unit);
  if (!mean.has_low()) return value;
  return absl::StrFormat("%s (%.1f to %.1f)", value, mean.low(), mean.high());
}

std::string SeriesText(const v1::SeriesReport& series) {
  std::string text = series.input();
  if (!series.settings().empty()) text += " with " + absl::StrJoin(series.settings(), " ");
  text += series.seeds() == 1 ? ", one seed\n"
                              : absl::StrFormat(", %d seeds%s\n", series.seeds(),
                                                series.sides_swapped() ? ", sides swapped" : "");
  for (const std::string& name : KeysOf(series.factions())) {
    const v1::FactionSeries& faction = series.factions().at(name);
    absl::StrAppendFormat(&text, "  %-12s wins %s, and loses %s a fight\n", name,
                          RateText(faction.win_rate(), series.seeds()),
                          MeanText(faction.deaths(), ""));
  }
  absl::StrAppendFormat(&text, "  %-12s      %s\n", "ended",
                        RateText(series.ended(), series.seeds()));
  absl::StrAppendFormat(&text, "  %-12s mean %s, median %.0f s, p95 %.0f s\n  %s\n", "length",
                        MeanText(series.seconds(), " s"), series.seconds_p50(),
                        series.seconds_p95(), ConductText(series.conduct()));
  for (const v1::SeriesError& error : series.script_errors())
    text += "  " + ScriptErrorText(error) + "\n";
  return text;
}

std::string ChangesText(const v1::CompareReport& report) {
  std::string text = "change from the first to the second\n";
  const auto add = [&](const std::string& name, const std::string& change, bool clear) {
    absl::StrAppendFormat(&text, "  %-12s %s%s\n", name, change,
                          clear ? "" : ", which may be chance");
  };
  for (const std::string& name : KeysOf(report.win_rate_changes())) {
    const v1::Rate& wins = report.win_rate_changes().at(name);
    const v1::Mean& deaths = report.death_changes().at(name);
    add(name, "wins " + RateText(wins, report.a().seeds()), IsClear(wins));
    add("", "loses " + MeanText(deaths, ""), IsClear(deaths));
  }
  add("length", MeanText(report.seconds_change(), " s"), IsClear(report.seconds_change()));
  return text;
}

std::string PointText(const v1::CompareReport& report, const v1::DeathAccounts& deaths, int point) {
  const auto text_of = [&](const v1::SeriesReport& series, int index) {
    if (deaths.death_accounts().empty()) return SeriesText(series);
    return SeriesText(series) + DeathsText(deaths.death_accounts(index));
  };
  if (!report.has_b()) return text_of(report.a(), point);
  return text_of(report.a(), 2 * point) + text_of(report.b(), 2 * point + 1) + ChangesText(report);
}

}  // namespace

std::vector<double> SecondsOf(const v1::SeriesRecord& record) {
  std::vector<double> seconds;
  for (const v1::Bout& bout : record.bouts()) {
    seconds.push_back(static_cast<double>(bout.ticks()) / record.tick_rate());
  }
  return seconds;
}

std::vector<v1::SeriesError> ScriptErrorsOf(const v1::SeriesRecord& record) {
  std::vector<v1::SeriesError> errors;
  for (const v1::Bout& bout : record.bouts()) {
    for (const std::string& message : bout.script_errors()) {
      auto error = std::ranges::find(errors, message, &v1::SeriesError::message);
      if (error == errors.end()) {
        if (errors.size() == kMostScriptErrors) continue;
        error = errors.emplace(errors.end());
        error->set_message(message);
        error->set_first_seed(bout.seed());
      }
      error->set_matches(error->matches() + 1);
    }
  }
  return errors;
}

std::string ScriptErrorText(const v1::SeriesError& error) {
  return absl::StrFormat("script error in %d of the matches, first with seed %d: %s",
                         error.matches(), error.first_seed(), error.message());
}

v1::SeriesReport SummarizeSeries(const v1::SeriesRecord& record) {
  const int seeds = record.bouts_size();
  const auto count = [&](const auto& value, auto field) {
    return static_cast<int>(std::ranges::count(record.bouts(), value, field));
  };
  v1::SeriesReport report;
  report.set_input(record.input());
  *report.mutable_settings() = record.settings();
  report.set_seeds(seeds);
  for (const v1::SeriesError& error : ScriptErrorsOf(record)) *report.add_script_errors() = error;
  report.set_sides_swapped(record.sides_swapped());
  *report.mutable_ended() = RateOf(count(true, &v1::Bout::ended), seeds);

  const std::vector<double> seconds = SecondsOf(record);
  *report.mutable_seconds() = MeanAmount(seconds);
  report.set_seconds_p50(Percentile(seconds, 0.5));
  report.set_seconds_p95(Percentile(seconds, 0.95));

  ConductCounts conduct;
  for (const v1::Bout& bout : record.bouts()) conduct.Add(bout.conduct());
  *report.mutable_conduct() = conduct.Report({.hertz = static_cast<int>(record.tick_rate())});

  for (const std::string& name : record.factions()) {
    const int wins = count(name, &v1::Bout::winner);
    v1::FactionSeries& faction = (*report.mutable_factions())[name];
    faction.set_wins(wins);
    *faction.mutable_win_rate() = RateOf(wins, seeds);
    *faction.mutable_deaths() = MeanAmount(DeathsOf(record, name));
    faction.set_mean_deaths(faction.deaths().value());
  }
  return report;
}

v1::CompareReport SummarizeComparison(const v1::CompareShard& matches) {
  if (matches.sweeps().empty()) return SummarizePoint(matches, 0);
  v1::CompareReport report;
  for (const std::vector<std::string>& settings : SweepSettings(matches.sweeps())) {
    v1::SweepPoint& point = *report.add_sweep();
    point.mutable_settings()->Add(settings.begin(), settings.end());
    *point.mutable_result() = SummarizePoint(matches, report.sweep_size() - 1);
  }
  return report;
}

std::string ComparisonText(const v1::CompareReport& report, const v1::DeathAccounts& deaths) {
  if (report.sweep().empty()) return PointText(report, deaths, 0);
  std::vector<std::string> points;
  for (const v1::SweepPoint& point : report.sweep()) {
    points.push_back("== " + absl::StrJoin(point.settings(), " ") + "\n" +
                     PointText(point.result(), deaths, static_cast<int>(points.size())));
  }
  return absl::StrJoin(points, "\n");
}

}  // namespace enfilade
