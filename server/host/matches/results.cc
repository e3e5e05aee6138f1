#include "server/host/matches/results.h"

#include "core/sim/views/mode_views.h"
#include "core/sim/views/views.h"

namespace enfilade {

v1::Results ResultsOf(const Model& model, const State& state) {
  const Rules& rules = model.rules;
  const MatchView match = ViewMatch(model, state);
  v1::Results results;
  results.set_seed(match.seed);
  results.set_winner(std::string(match.winner));
  results.set_seconds(static_cast<double>(match.tick) / rules.rate.hertz);
  for (size_t faction = 0; faction < match.scores.size(); ++faction) {
    v1::FactionResult& out = *results.add_factions();
    out.set_faction(rules.factions[faction].name);
    out.set_score(match.scores[faction].points);
    out.set_kills(match.scores[faction].kills);
    out.set_deaths(match.scores[faction].deaths);
  }
  if (!rules.mode) return results;
  results.set_mode(rules.mode->kind);
  *results.mutable_scoreboard() = ViewScoreboard(model, state, /*with_absent=*/true).lines();
  return results;
}

}  // namespace enfilade
