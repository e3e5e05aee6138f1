#include "server/tools/expect/trial.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <utility>
#include <vector>

#include "core/api/match.h"
#include "core/base/status.h"
#include "core/base/text.h"
#include "core/defs/compile/expectations.h"
#include "server/tools/expect/clause_text.h"
#include "server/tools/expect/clause_watch.h"

namespace enfilade {
namespace {

// What turned up in one or more matches.
struct Sightings {
  std::set<std::string> actors;
  std::set<std::string> zones;
  std::set<std::string> script_errors;

  bool Has(const PromisedName& promised) const {
    return (promised.is_zone ? zones : actors).contains(promised.name);
  }

  void NoteNames(const State& state) {
    for (const Zone& zone : state.zones) zones.insert(zone.name);
    for (const Character& character : state.roster.characters) {
      actors.insert(character.name);
      if (!character.group.empty()) actors.insert(character.group);
      if (character.counts_as_player()) actors.emplace(kPlayersGroup);
    }
  }

  void Add(Sightings other) {
    actors.merge(other.actors);
    zones.merge(other.zones);
    script_errors.merge(other.script_errors);
  }
};

// By clause. The match stops as soon as nothing more can be learnt from it.
std::vector<Verdict> JudgeMatch(const std::shared_ptr<const Model>& model, uint32_t seed,
                                double seconds, Sightings& seen) {
  const Expectations& expected = *model->rules.expectations;
  std::vector<ClauseWatch> watches;
  watches.reserve(expected.clauses.size());
  for (const Clause& clause : expected.clauses) watches.emplace_back(clause.claim, model->rules);

  SerialExecutor executor;
  Match simulation(model, seed);
  const State& state = simulation.state();
  const auto has_seen_all = [&] {
    return std::ranges::all_of(expected.promised, [&](const auto& name) { return seen.Has(name); });
  };
  const auto is_settled = [&](const ClauseWatch& watch) { return watch.IsSettled(state.tick); };

  std::vector<v1::Command> commands = simulation.OpeningCommands();
  std::vector<v1::Event> events;
  while (!state.outcome.ended && state.tick < model->rules.rate.Ticks(seconds)) {
    events.clear();
    for (const Event& event : simulation.Step(std::exchange(commands, {}), executor)) {
      const v1::Event& message = events.emplace_back(simulation.Describe(event));
      if (message.has_script_error()) seen.script_errors.insert(message.script_error().message());
    }
    for (ClauseWatch& watch : watches) watch.Observe(state, events);
    if (!has_seen_all()) {
      seen.NoteNames(state);
    } else if (std::ranges::all_of(watches, is_settled)) {
      break;
    }
  }

  std::vector<Verdict> verdicts;
  verdicts.reserve(watches.size());
  for (const ClauseWatch& watch : watches) verdicts.push_back(watch.Judge(state));
  return verdicts;
}

absl::Status CheckPromises(const Expectations& expected, const Sightings& seen) {
  Faults faults;
  for (const PromisedName& promised : expected.promised) {
    if (seen.Has(promised)) continue;
    const std::set<std::string>& names = promised.is_zone ? seen.zones : seen.actors;
    const std::string hint =
        promised.name == kPlayersGroup
            ? "; give a player spawn a stand_in"
            : Suggestion(promised.name, std::vector(names.begin(), names.end()));
    faults.AddLocated(absl::StrFormat("%s: no match had the %s %s%s", promised.where,
                                      promised.is_zone ? "zone" : "actor", Quoted(promised.name),
                                      hint));
  }
  return faults.status();
}

// `matches` has the verdicts of each seed, and `index` picks this clause's.
v1::ClauseResult TallyClause(const Clause& clause, size_t index,
                             const std::vector<std::vector<Verdict>>& matches,
                             uint32_t first_seed) {
  const auto held =
      std::ranges::count_if(matches, [&](const auto& all) { return all[index].held; });
  const double share = static_cast<double>(held) / static_cast<double>(matches.size());
  v1::ClauseResult result;
  result.set_name(ClauseName(clause.claim));
  result.set_origin(clause.origin);
  result.set_held(held);
  result.set_least_share(clause.claim.in_seeds().min());
  result.set_most_share(clause.claim.in_seeds().max());
  const bool too_often = share > result.most_share();
  result.set_passed(!too_often && share >= result.least_share());
  if (result.passed()) return result;

  for (size_t match = 0; match < matches.size(); ++match) {
    const Verdict& verdict = matches[match][index];
    if (verdict.held != too_often) continue;
    if (result.failing_seeds().empty()) result.set_evidence(verdict.evidence);
    result.add_failing_seeds(first_seed + match);
  }
  return result;
}

}  // namespace

absl::Status CheckTrial(const Model& model, const TrialOptions& options) {
  for (const auto& [claim, origin] : model.rules.expectations->clauses) {
    const double latest =
        std::max({claim.after_seconds(), claim.before_seconds(), claim.ends_within()});
    if (latest > options.seconds || claim.after_seconds() >= options.seconds) {
      return BadInput("%s: '%s' cannot be judged in matches of %g s; raise --seconds", origin,
                      ClauseName(claim), options.seconds);
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<Trial> RunTrial(const std::shared_ptr<const Model>& model,
                               const TrialOptions& options, Executor& executor,
                               Observer* observer) {
  std::vector<std::vector<Verdict>> matches(options.seeds);
  Sightings seen;
  std::mutex seen_mutex;
  std::atomic<int> done = 0;
  executor.Run(options.seeds, [&](int job, int /*worker*/) {
    Sightings seen_here;
    matches[job] = JudgeMatch(model, options.first_seed + job, options.seconds, seen_here);
    if (observer != nullptr) observer->OnProgress(++done, options.seeds);
    const std::lock_guard lock(seen_mutex);
    seen.Add(std::move(seen_here));
  });

  const Expectations& expected = *model->rules.expectations;
  RETURN_IF_ERROR(CheckPromises(expected, seen));
  Trial trial{.script_errors = std::move(seen.script_errors)};
  trial.result.set_seeds(options.seeds);
  for (size_t i = 0; i < expected.clauses.size(); ++i) {
    *trial.result.add_clauses() = TallyClause(expected.clauses[i], i, matches, options.first_seed);
  }
  return trial;
}

}  // namespace enfilade
