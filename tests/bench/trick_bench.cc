// Plays each cheap trick against five soldiers whose bullets hurt as much as the player's rifle,
// and prints a line of JSON for each: trick_bench FIGHTS [TRICK | KEY.PATH=VALUE | FILE.csv]...
// With no TRICK it plays them all. FILE.csv gets the trace of the last fight.
#include <algorithm>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

#include <absl/strings/numbers.h>
#include <absl/strings/str_format.h>

#include "core/base/status.h"
#include "core/base/system/output_file.h"
#include "core/base/system/thread_pool.h"
#include "core/base/trig.h"
#include "core/defs/load.h"
#include "server/tools/report/trace.h"
#include "tests/bench/tricks.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

constexpr double kMostFightSeconds = 180;

struct TrickOptions {
  int fights = 0;
  std::vector<std::string> names;
  std::vector<std::string> sets;
  std::string trace_path;
};

struct TrickFight {
  bool won = false;
  bool lost = false;
  int kills = 0;
  double seconds = 0;
  std::string trace;
};

std::string YamlOfPoint(Vec3 at) { return absl::StrFormat("[%g, %g, %g]", at.x, at.y, at.z); }

// The player's rifle does 20 to a rifleman. It never runs out of rounds, so that the squad cannot
// win just by waiting.
std::string TrickScenario(const Trick& trick) {
  const Vec2 line = Flat(trick.player_at - trick.squad_at);
  return absl::StrFormat(
      R"(
find_links: true
factions: {red: {hostile_to: [blue]}, blue: {}}
weapon_skills: {assault_rifle: {character_shot_damage: 20}}
weapons: {endless: {extends: %s, reserve_rounds: 10000}}
archetypes: {player: {weapons: [endless], grenades: []}}
player_spawns: [{faction: blue, at: %s, facing: %g, lives: 1}]
spawns: [{name: squad, faction: red, count: 5, squad_size: 5, radius: 3, at: %s, facing: %g%s}])",
      trick.weapon, YamlOfPoint(trick.player_at), FacingOf(-line), YamlOfPoint(trick.squad_at),
      FacingOf(line), trick.squad_goal ? ", advance_to: " + YamlOfPoint(*trick.squad_goal) : "");
}

TrickFight PlayTrick(const Trick& trick, const std::shared_ptr<const Model>& model, uint32_t seed,
                     bool traces) {
  SerialExecutor executor;
  Match match(model, seed);
  const State& state = match.state();
  std::vector commands = {ParseCommand("join_player {name: 'hero' faction: 'blue'}")};
  match.Step(commands, executor);
  const Slot slot = FindCharacter(state, "hero").value();
  TrickPlayer player(slot, trick.habit);
  commands = {ParseCommand("set_input {player: 'hero'}")};

  TrickFight fight;
  while (!state.outcome.ended && state.tick < model->rules.rate.Ticks(kMostFightSeconds)) {
    *commands[0].mutable_set_input()->mutable_input() = player.Decide(*model, state);
    match.Step(commands, executor);
    if (traces) fight.trace += TraceRows(*model, state);
  }
  const Body& body = state.world.bodies[slot];
  fight.won = state.outcome.ended && body.alive();
  fight.lost = !body.alive();
  fight.kills = state.scores[body.faction].kills;
  fight.seconds = model->rules.rate.Seconds(state.tick);
  return fight;
}

absl::Status ReportTrick(const Trick& trick, const TrickOptions& options, Executor& executor) {
  const auto plain = ModelFromYaml(trick.level(), TrickScenario(trick));
  ASSIGN_OR_RETURN(Rules rules, PatchRules(plain->rules, options.sets));
  ASSIGN_OR_RETURN(const auto model, BuildModel(std::move(rules), plain->level));
  std::vector<TrickFight> fights(options.fights);
  executor.Run(options.fights, [&](int job, int /*worker*/) {
    const bool traces = !options.trace_path.empty() && job + 1 == options.fights;
    fights[job] = PlayTrick(trick, model, job + 1, traces);
  });
  double kills = 0;
  double seconds = 0;
  for (const TrickFight& fight : fights) {
    kills += fight.kills;
    seconds += fight.seconds;
  }
  std::cout << absl::StrFormat(
      "{\"trick\": \"%s\", \"wins\": %d, \"losses\": %d, \"kills\": %.2f, \"seconds\": %.1f}\n",
      trick.name, std::ranges::count_if(fights, &TrickFight::won),
      std::ranges::count_if(fights, &TrickFight::lost), kills / options.fights,
      seconds / options.fights);
  if (options.trace_path.empty()) return absl::OkStatus();
  return WriteWholeFile(options.trace_path, std::string(kTraceHeader) + fights.back().trace);
}

absl::Status RunTricks(const std::vector<std::string>& arguments) {
  const std::vector<Trick> tricks = AllTricks();
  TrickOptions options;
  if (arguments.empty() || !absl::SimpleAtoi(arguments[0], &options.fights) || options.fights < 1)
    return BadInput("expected FIGHTS [TRICK | KEY.PATH=VALUE | FILE.csv]...");
  for (const std::string& word : std::span(arguments).subspan(1)) {
    if (word.find('=') != std::string::npos) {
      options.sets.push_back(word);
    } else if (word.ends_with(".csv")) {
      options.trace_path = word;
    } else if (std::ranges::count(tricks, word, &Trick::name) > 0) {
      options.names.push_back(word);
    } else {
      return BadInput("there is no trick '%s'", word);
    }
  }
  ThreadPool pool(0);
  for (const Trick& trick : tricks) {
    if (options.names.empty() || std::ranges::count(options.names, trick.name) > 0)
      RETURN_IF_ERROR(ReportTrick(trick, options, pool));
  }
  return absl::OkStatus();
}

}  // namespace
}  // namespace enfilade

int main(int argc, char** argv) {
  const absl::Status status = enfilade::RunTricks({argv + 1, argv + argc});
  if (!status.ok()) std::cerr << "error: " << status.message() << '\n';
  return status.ok() ? 0 : 2;
}
