#include "server/tools/report/run_report.h"

#include <absl/strings/str_format.h>

#include "core/base/hash.h"
#include "core/sim/views/views.h"

namespace enfilade {
namespace {

std::string Verdict(const v1::RunReport& report) {
  if (!report.ended()) return "undecided";
  return report.winner().empty() ? "a draw" : report.winner() + " won";
}

}  // namespace

v1::RunReport ReportOnMatch(const Model& model, const State& state) {
  const MatchView match = ViewMatch(model, state);
  v1::RunReport report;
  report.set_ticks(match.tick);
  report.set_seed(match.seed);
  report.set_hash(HashText(HashState(state)));
  report.set_winner(std::string(match.winner));
  report.set_ended(match.ended);
  for (size_t faction = 0; faction < match.scores.size(); ++faction) {
    const ScoreView& score = match.scores[faction];
    v1::FactionReport& out = (*report.mutable_factions())[model.rules.factions[faction].name];
    out.set_alive(score.alive);
    out.set_deaths(score.deaths);
    out.set_shots(score.shots);
    out.set_hits(score.hits);
    out.set_kills(score.kills);
    out.set_score(score.points);
  }
  return report;
}

std::string ConductText(const v1::ConductReport& conduct) {
  return absl::StrFormat(
      "stuck %.2f%%, overlapping %.2f%%, friendly fire %.1f%%, %.2f reversals a minute; under "
      "fire: in cover %.0f%%, idle %.0f%%",
      100 * conduct.stuck_share(), 100 * conduct.overlapping_share(),
      100 * conduct.friendly_fire_share(), conduct.reversals_per_minute(),
      100 * conduct.in_cover_under_fire_share(), 100 * conduct.idle_under_fire_share());
}

std::string RunReportText(const Model& model, const v1::RunReport& report) {
  std::string text = absl::StrFormat("%s after %.1f s (%d ticks, seed %d, hash %s)\n\n",
                                     Verdict(report), model.rules.rate.Seconds(report.ticks()),
                                     report.ticks(), report.seed(), report.hash());
  absl::StrAppendFormat(&text, "%-16s %7s %7s %7s %9s %9s%s\n", "faction", "alive", "deaths",
                        "kills", "shots", "hits", model.rules.mode ? "     score" : "");
  for (const FactionRules& faction : model.rules.factions) {
    const v1::FactionReport& row = report.factions().at(faction.name);
    absl::StrAppendFormat(&text, "%-16s %7d %7d %7d %9d %9d%s\n", faction.name, row.alive(),
                          row.deaths(), row.kills(), row.shots(), row.hits(),
                          model.rules.mode ? absl::StrFormat(" %9d", row.score()) : "");
  }
  const v1::Performance& perf = report.perf();
  absl::StrAppendFormat(
      &text, "\ntick %.3f ms (p99 %.3f ms), engaged %.0f%% of the time, route wait p99 %.0f ms\n",
      perf.tick_ms_p50(), perf.tick_ms_p99(), 100 * perf.engaged_share(), perf.route_wait_ms_p99());
  return text + ConductText(report.conduct()) + "\n";
}

}  // namespace enfilade
