#include "server/tools/html/comparison_page.h"

#include <algorithm>
#include <map>
#include <vector>

#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

#include "core/defs/schema/schema.h"
#include "server/tools/html/charts.h"
#include "server/tools/html/death_map.h"
#include "server/tools/html/death_tables.h"
#include "server/tools/html/markup.h"
#include "server/tools/report/comparison.h"
#include "server/tools/report/series.h"

namespace enfilade {
namespace {

// Empty if it has none.
std::string IntervalText(const Estimate& estimate) {
  if (estimate.low == estimate.high) return "";
  return absl::StrFormat("%.1f to %.1f", estimate.low, estimate.high);
}

std::string EstimateCell(const Estimate& estimate, const char* unit) {
  return absl::StrFormat("%.1f%s\n%s", estimate.value, unit, IntervalText(estimate));
}

// One series.
struct PageEntry {
  std::string label;
  const v1::SeriesRecord* record;
  const v1::SeriesReport* report;

  // A faction that this series lacks has no wins and no deaths.
  const v1::FactionSeries& Faction(const std::string& name) const {
    const auto found = report->factions().find(name);
    return found == report->factions().end() ? v1::FactionSeries::default_instance()
                                             : found->second;
  }
};

class PageWriter {
 public:
  PageWriter(const v1::CompareShard& matches, const v1::CompareReport& report,
             const v1::DeathAccounts& deaths)
      : matches_(matches), report_(report), deaths_(deaths), palette_(PaletteFor(matches)) {
    if (report.sweep().empty()) AddEntries(report, "");
    for (const v1::SweepPoint& point : report.sweep()) {
      AddEntries(point.result(), absl::StrJoin(point.settings(), ", "));
    }
  }

  std::string Write() const {
    const DeathMaps maps(matches_, palette_);
    const std::string outcome = report_.sweep().empty() ? Outcome() + Lengths() : Sweeps();
    return HtmlPage(Title(), Subtitle(),
                    maps.Definitions() + ScriptErrors() + outcome + Deaths(maps) + Accounts() +
                        Figures() + Conduct());
  }

 private:
  int sides() const { return matches_.paired() ? 2 : 1; }

  // Of a Rate, in per cent, or of a Mean. One match gives no interval.
  template <typename Figure>
  Estimate EstimateOf(const Figure& figure) const {
    const double scale = std::is_same_v<Figure, v1::Rate> ? 100 : 1;
    const double value = scale * figure.value();
    if (matches_.seeds() == 1) return {value, value, value};
    return {value, scale * figure.low(), scale * figure.high()};
  }

  std::string ChangeTile(const std::string& label, const auto& change, const char* unit,
                         const std::string& color) const {
    const Estimate estimate = EstimateOf(change);
    return HtmlTile(
        label, absl::StrFormat("%+.1f%s", estimate.value, unit),
        IntervalText(estimate) + (IsClear(change) ? "\nA clear change" : "\nMay be chance"), color);
  }

  void AddEntries(const v1::CompareReport& point, const std::string& swept) {
    for (int side = 0; side < sides(); ++side) {
      const v1::SeriesReport& series = side == 0 ? point.a() : point.b();
      std::string label = swept.empty() ? series.input() : swept;
      if (matches_.paired()) label = (side == 0 ? "A" : "B") + (swept.empty() ? "" : ": " + swept);
      entries_.push_back({label, &matches_.series(static_cast<int>(entries_.size())), &series});
    }
  }

  std::string Title() const {
    const std::string& a = matches_.series(0).input();
    const std::string& b = matches_.series(sides() - 1).input();
    return a == b ? a : a + " against " + b;
  }

  std::string Subtitle() const {
    if (matches_.seeds() == 1) {
      return absl::StrFormat(
          "One match a series, with seed %d, of at most %g s. One is too few to give a rate.",
          matches_.first_seed(), matches_.seconds());
    }
    return absl::StrFormat(
        "%d matches a series, from seed %d, of at most %g s. %sIntervals are 95%%.",
        matches_.seeds(), matches_.first_seed(), matches_.seconds(),
        matches_.series(0).sides_swapped() ? "The sides change places on even seeds. " : "");
  }

  std::string ScriptErrors() const {
    std::vector<std::vector<std::string>> rows = {{"Series", "Error", "Matches", "First seed"}};
    for (const PageEntry& entry : entries_) {
      for (const v1::SeriesError& error : entry.report->script_errors()) {
        rows.push_back({entry.label, error.message(), std::to_string(error.matches()),
                        std::to_string(error.first_seed())});
      }
    }
    if (rows.size() == 1) return "";
    return HtmlSection("Script errors", "Mend these before you trust any figure below.",
                       HtmlTable(rows));
  }

  // What A and B are.
  std::string Contenders() const {
    std::vector<std::string> lines;
    for (int side = 0; side < sides(); ++side) {
      const v1::SeriesRecord& series = matches_.series(side);
      std::string line = series.input();
      if (!series.settings().empty()) line += " with " + absl::StrJoin(series.settings(), ", ");
      lines.push_back(matches_.paired() ? (side == 0 ? "A is " : "B is ") + line : line);
    }
    return absl::StrJoin(lines, "\n");
  }

  std::string Tiles() const {
    std::string tiles;
    for (const std::string& name : KeysOf(report_.win_rate_changes())) {
      const std::string& color = palette_.at(name);
      tiles +=
          ChangeTile(name + " wins, A to B", report_.win_rate_changes().at(name), " pts", color);
      tiles += ChangeTile(name + " deaths, A to B", report_.death_changes().at(name), "", color);
    }
    if (report_.has_b()) {
      return tiles + ChangeTile("Length, A to B", report_.seconds_change(), " s", kNobodysColor);
    }
    const auto add = [&](const std::string& label, const Estimate& estimate, const char* unit,
                         const std::string& color) {
      tiles += HtmlTile(label, absl::StrFormat("%.0f%s", estimate.value, unit),
                        IntervalText(estimate), color);
    };
    for (const auto& [name, color] : palette_) {
      add(name + " wins", EstimateOf(entries_[0].Faction(name).win_rate()), "%", color);
    }
    add("Mean length", EstimateOf(report_.a().seconds()), " s", kNobodysColor);
    add("Ended in time", EstimateOf(report_.a().ended()), "%", kNobodysColor);
    return tiles;
  }

  std::string Outcome() const {
    std::vector<Bar> wins;
    std::vector<Bar> deaths;
    for (const auto& [name, color] : palette_) {
      for (const PageEntry& entry : entries_) {
        if (!entry.report->factions().contains(name)) continue;
        const std::string label = matches_.paired() ? name + " in " + entry.label : name;
        wins.push_back({label, color, EstimateOf(entry.Faction(name).win_rate())});
        deaths.push_back({label, color, EstimateOf(entry.Faction(name).deaths())});
      }
    }
    return HtmlSection(
        "Outcome", Contenders(),
        HtmlGrid(Tiles()) + HtmlGrid(HtmlCard("Win rate", BarChart(wins, {"%", 100})) +
                                     HtmlCard("Deaths a match", BarChart(deaths, {}))));
  }

  std::string Lengths() const {
    double longest = 0;
    for (const PageEntry& entry : entries_) {
      longest = std::max(longest, std::ranges::max(SecondsOf(*entry.record)));
    }
    std::string cards;
    for (const PageEntry& entry : entries_) {
      const std::vector<double> seconds = SecondsOf(*entry.record);
      std::map<std::string, std::vector<double>> by_winner;
      for (int i = 0; i < entry.record->bouts_size(); ++i) {
        by_winner[entry.record->bouts(i).winner()].push_back(seconds[i]);
      }
      std::vector<Sample> samples;
      samples.reserve(by_winner.size());
      for (const auto& [winner, values] : by_winner) {
        samples.push_back({winner.empty() ? kNobodysColor : palette_.at(winner), values});
      }
      cards += HtmlCard(absl::StrFormat("%s: median %.0f s, 95th percentile %.0f s", entry.label,
                                        entry.report->seconds_p50(), entry.report->seconds_p95()),
                        Histogram(samples, longest, " s"));
    }
    return HtmlSection("Fight length", "Matches by length and winner. Grey ones had no winner.",
                       HtmlLegend(palette_) + HtmlGrid(cards));
  }

  // The curves along the last axis, from the point that is at entries_[first].
  std::string SweepCharts(size_t first, const std::string& fixed) const {
    const v1::SweepAxis& axis = *matches_.sweeps().rbegin();
    const std::vector<std::string> steps(axis.values().begin(), axis.values().end());
    std::vector<Curve> wins;
    std::vector<Curve> deaths;
    std::vector<Curve> lengths;
    for (int side = 0; side < sides(); ++side) {
      const auto curve_of = [&](const std::string& color, const auto& measure) {
        Curve curve{.color = color, .dashed = side == 1};
        for (size_t step = 0; step < steps.size(); ++step) {
          curve.points.push_back(EstimateOf(measure(entries_[first + step * sides() + side])));
        }
        return curve;
      };
      for (const auto& faction : palette_) {
        const auto of = [&](const PageEntry& entry) { return entry.Faction(faction.first); };
        wins.push_back(curve_of(faction.second, [&](const auto& at) { return of(at).win_rate(); }));
        deaths.push_back(curve_of(faction.second, [&](const auto& at) { return of(at).deaths(); }));
      }
      lengths.push_back(curve_of("#4b5563", [](const auto& at) { return at.report->seconds(); }));
    }
    return HtmlGrid(HtmlCard("Win rate" + fixed, CurveChart(steps, wins, {"%", 100})) +
                    HtmlCard("Deaths a match" + fixed, CurveChart(steps, deaths, {})) +
                    HtmlCard("Mean length" + fixed, CurveChart(steps, lengths, {" s"})));
  }

  std::string Sweeps() const {
    const v1::SweepAxis& axis = *matches_.sweeps().rbegin();
    std::string html = HtmlLegend(palette_);
    for (int point = 0; point < report_.sweep_size(); point += axis.values_size()) {
      const auto& settings = report_.sweep(point).settings();
      const std::string fixed = absl::StrJoin(settings.begin(), settings.end() - 1, ", ");
      html += SweepCharts(static_cast<size_t>(point) * sides(), fixed.empty() ? "" : ", " + fixed);
    }
    return HtmlSection("By " + axis.key(),
                       Contenders() + (matches_.paired() ? "\nB is dashed." : ""),
                       "<div class='sweep'>" + html + "</div>");
  }

  std::string Deaths(const DeathMaps& maps) const {
    std::string cards;
    for (const PageEntry& entry : entries_) {
      cards += HtmlCard(entry.label, maps.Draw(*entry.record, false));
      if (!entry.record->sides_swapped()) continue;
      cards += HtmlCard(entry.label + ", sides swapped", maps.Draw(*entry.record, true));
    }
    std::string note = "A dot for each death, in the victim's colour. X runs right, and Z down.";
    if (matches_.seeds() > kMostMappedMatches) {
      absl::StrAppendFormat(&note, " From the first %d matches.", kMostMappedMatches);
    }
    return HtmlSection("Where they died", note, HtmlLegend(palette_) + HtmlGrid(cards));
  }

  // The series of one point of a sweep share their tables.
  std::string Accounts() const {
    std::string html;
    for (int first = 0; first < deaths_.death_accounts_size(); first += sides()) {
      std::vector<DeathColumn> columns;
      for (const auto& [name, color] : palette_) {
        for (int index = first; index < first + sides(); ++index) {
          const auto& accounts = deaths_.death_accounts(index).factions();
          if (!accounts.contains(name)) continue;
          const std::string series = entries_.size() > 1 ? "\n" + entries_[index].label : "";
          columns.push_back({name + series, &accounts.at(name)});
        }
      }
      html += DeathTables(columns);
    }
    if (html.empty()) return "";
    return HtmlSection("How they died",
                       "Shares of each faction's deaths by enemies, as of the hit that felled the "
                       "victim. A gun counts while its soldier sees its target and aims at it.",
                       html);
  }

  std::string Figures() const {
    std::vector<std::vector<std::string>> rows = {{"Series"}};
    for (const auto& [name, color] : palette_) {
      rows[0].insert(rows[0].end(), {name + " wins", name + " deaths"});
    }
    rows[0].insert(rows[0].end(), {"Ended", "Mean length"});
    for (const PageEntry& entry : entries_) {
      std::vector<std::string>& row = rows.emplace_back(1, entry.label);
      for (const auto& [name, color] : palette_) {
        row.push_back(EstimateCell(EstimateOf(entry.Faction(name).win_rate()), "%"));
        row.push_back(EstimateCell(EstimateOf(entry.Faction(name).deaths()), ""));
      }
      row.push_back(EstimateCell(EstimateOf(entry.report->ended()), "%"));
      row.push_back(EstimateCell(EstimateOf(entry.report->seconds()), " s"));
    }
    return HtmlSection("Figures", matches_.seeds() == 1 ? "" : "Each with its interval beneath it.",
                       HtmlTable(rows));
  }

  std::string Conduct() const {
    std::vector<std::vector<std::string>> rows = {{"Series", "In cover under fire",
                                                   "Idle under fire", "Stuck", "Overlapping",
                                                   "Friendly fire", "Reversals a minute"}};
    const auto share = [](double value) { return absl::StrFormat("%.1f%%", 100 * value); };
    for (const PageEntry& entry : entries_) {
      const v1::ConductReport& conduct = entry.report->conduct();
      rows.push_back({entry.label, share(conduct.in_cover_under_fire_share()),
                      share(conduct.idle_under_fire_share()), share(conduct.stuck_share()),
                      share(conduct.overlapping_share()), share(conduct.friendly_fire_share()),
                      absl::StrFormat("%.2f", conduct.reversals_per_minute())});
    }
    return HtmlSection("Conduct of the AI", "Measured from bodies and bullets.", HtmlTable(rows));
  }

  const v1::CompareShard& matches_;
  const v1::CompareReport& report_;
  const v1::DeathAccounts& deaths_;
  const Palette palette_;
  std::vector<PageEntry> entries_;  // In the order of the series.
};

}  // namespace

std::string ComparisonPage(const v1::CompareShard& matches, const v1::CompareReport& report,
                           const v1::DeathAccounts& deaths) {
  return PageWriter(matches, report, deaths).Write();
}

}  // namespace enfilade
