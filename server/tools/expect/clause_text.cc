#include "server/tools/expect/clause_text.h"

#include <algorithm>
#include <vector>

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include "core/defs/schema/schema.h"

namespace enfilade {
namespace {

// For an Expectation or a FieldPattern.
template <typename Bounded>
std::string BoundsText(const Bounded& bounds) {
  if (!bounds.has_at_most()) return absl::StrCat("at least ", bounds.at_least());
  if (!bounds.has_at_least()) return absl::StrCat("at most ", bounds.at_most());
  if (bounds.at_least() == bounds.at_most()) return absl::StrCat("exactly ", bounds.at_most());
  return absl::StrCat(bounds.at_least(), " to ", bounds.at_most());
}

std::string PatternText(const v1::EventPattern& pattern) {
  std::vector<std::string> parts;
  if (pattern.has_actor()) parts.push_back("actor: " + pattern.actor());
  for (const std::string& name : KeysOf(pattern.where())) {
    const v1::FieldPattern& wanted = pattern.where().at(name);
    parts.push_back(name + ": " + (wanted.has_equal_to() ? wanted.equal_to() : BoundsText(wanted)));
  }
  if (parts.empty()) return pattern.event();
  return absl::StrCat(pattern.event(), " (", absl::StrJoin(parts, ", "), ")");
}

std::string ClaimText(const v1::Expectation& claim) {
  const bool bounded = claim.has_at_least() || claim.has_at_most();
  if (claim.has_winner()) return claim.winner() + " wins";
  if (claim.has_ends_within()) return absl::StrCat("it ends within ", claim.ends_within(), " s");
  if (claim.has_never()) return PatternText(claim.never()) + " never happens";
  if (claim.has_stays_in())
    return claim.stays_in().actor() + " stays in " + claim.stays_in().zone();
  if (claim.has_alive()) {
    return absl::StrCat(bounded ? BoundsText(claim) : "at least 1", " of ", claim.alive(),
                        " alive at the end");
  }
  return absl::StrCat(PatternText(claim.happens()), " happens",
                      bounded ? " " + BoundsText(claim) + " times" : "");
}

std::string SeedListText(const v1::ClauseResult& clause) {
  constexpr int kMostShown = 20;
  const auto& seeds = clause.failing_seeds();
  const int shown = std::min(seeds.size(), kMostShown);
  std::string text = absl::StrJoin(seeds.begin(), seeds.begin() + shown, ", ");
  if (shown < seeds.size()) absl::StrAppend(&text, " and ", seeds.size() - shown, " more");
  return text;
}

}  // namespace

std::string ClauseName(const v1::Expectation& claim) {
  if (claim.has_name()) return claim.name();
  std::string text = ClaimText(claim);
  if (claim.has_after_seconds()) absl::StrAppend(&text, " after ", claim.after_seconds(), " s");
  if (claim.has_after_seconds() && claim.has_before_seconds()) text += " and";
  if (claim.has_before_seconds()) absl::StrAppend(&text, " before ", claim.before_seconds(), " s");
  return text;
}

std::string TallyText(const v1::ClauseResult& clause, uint32_t seeds) {
  const std::string held = absl::StrFormat("held in %d of %d seeds", clause.held(), seeds);
  if (clause.least_share() == 1) return clause.passed() ? held : held + ", expected all";
  return absl::StrFormat("%s (%.3g%%), expected %g%% to %g%%", held, 100.0 * clause.held() / seeds,
                         100 * clause.least_share(), 100 * clause.most_share());
}

std::string FailureText(const v1::ClauseResult& clause) {
  return absl::StrFormat("%s\nfailing seeds: %s\nseed %d: %s\n%s", clause.origin(),
                         SeedListText(clause), clause.failing_seeds(0), clause.evidence(),
                         clause.reproduce());
}

std::string ScenarioResultText(const v1::ScenarioResult& scenario) {
  std::string text = scenario.input() + "\n";
  for (const v1::ClauseResult& clause : scenario.clauses()) {
    absl::StrAppendFormat(&text, "  %s  %s: %s\n", clause.passed() ? "pass" : "FAIL", clause.name(),
                          TallyText(clause, scenario.seeds()));
    if (clause.passed()) continue;
    const std::string failure = FailureText(clause);
    for (const absl::string_view line : absl::StrSplit(failure, '\n')) {
      absl::StrAppend(&text, "        ", line, "\n");
    }
  }
  return text;
}

}  // namespace enfilade
