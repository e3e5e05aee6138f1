// What libenfilade's arrays add to a bare Step, on one thread.
//
// Both play the very same match, and take turns at a second of it, so that the machine's mood
// affects them alike. Bare Step is handed its puppets as commands that are ready made.
//
// `library_bench INPUT MODE MATCHES TICKS` prints the ticks a second of five a side in bare Step,
// with a player who runs in circles and fires. scripts/checks/learning.py holds the vector
// environment to that.
#include <algorithm>
#include <array>
#include <ctime>
#include <string>
#include <vector>

#include <absl/strings/str_format.h>

#include "core/api/match.h"
#include "core/base/hash.h"
#include "core/base/trig.h"
#include "server/library/enfilade.h"
#include "tests/bench/timing.h"

namespace enfilade {
namespace {

constexpr double kMostRatio = 1.05;
constexpr int kTicksInTurn = 30;

// On the demo level, where the dead come back.
std::string BattleYaml(int soldiers) {
  std::string yaml = "{level: demo, factions: {red: {hostile_to: [blue]}, blue: {}}, spawns: [";
  for (const auto& [side, x] : {std::pair("red", -50), std::pair("blue", 50)}) {
    absl::StrAppendFormat(&yaml,
                          "{name: %s, faction: %s, at: [%d, 0, 0], radius: %d, count: %d, "
                          "squad_size: 4, advance_to: [%d, 0, 0], respawn_seconds: 1},",
                          side, side, x, std::min(5 + soldiers / 4, 70), soldiers / 2, -x);
  }
  return yaml + "]}";
}

struct Puppets {
  explicit Puppets(int count) : names(count), plain(count), commands(count) {
    for (int index = 0; index < count; ++index) {
      names[index] = absl::StrFormat("puppet-%d", index);
      const float z = index - count / 2.0F;
      plain[index] = {.name = names[index].c_str(),
                      .faction = "blue",
                      .at = {45, 0, z},
                      .health = 100,
                      .sets_health = true};
      v1::Puppet& puppet = *commands[index].mutable_set_puppet();
      puppet.set_name(names[index]);
      puppet.set_faction("blue");
      puppet.mutable_at()->set_x(45);
      puppet.mutable_at()->set_z(z);
      puppet.set_health(100);
    }
  }

  std::vector<std::string> names;
  std::vector<enfilade_puppet> plain;
  std::vector<v1::Command> commands;
};

template <typename Tick>
double MicrosecondsOfTurn(Tick tick) {
  const double ms = MillisecondsOf([&] {
    for (int count = 0; count < kTicksInTurn; ++count) tick();
  });
  return 1000 * ms;
}

// Prints a row, and returns whether it meets the target.
bool Compare(int soldiers, int puppet_count, int turns) {
  const std::string yaml = BattleYaml(soldiers);
  SerialExecutor executor;
  Match bare =
      Match::Load({.scenario_yaml = yaml, .cache_dir = DefaultCacheDir()}, 1, executor).value();
  enfilade_host* host = enfilade_host_create();
  const char* reply = nullptr;
  const std::string create = absl::StrFormat(R"({"stepped": true, "scenario_yaml": "%s"})", yaml);
  enfilade_call_json(host, "CreateMatch", create.c_str(), &reply);

  const Puppets puppets(puppet_count);
  enfilade_frame frame;
  const auto step = [&] { bare.Step(puppets.commands, executor); };
  const auto step_arrays = [&] {
    enfilade_step(host, "", puppets.plain.data(), puppet_count, &frame);
  };
  double bare_total = 0;
  std::vector<double> ratios;
  for (int turn = 0; turn < turns; turn += 2) {
    // Whoever goes second finds the branches learnt, so each does so once.
    double of_bare = MicrosecondsOfTurn(step);
    const double of_arrays = MicrosecondsOfTurn(step_arrays) + MicrosecondsOfTurn(step_arrays);
    of_bare += MicrosecondsOfTurn(step);
    bare_total += of_bare;
    ratios.push_back(of_arrays / of_bare);
  }
  std::ranges::sort(ratios);
  const double ratio = ratios[ratios.size() / 2];

  enfilade_call_json(host, "GetState", R"({"query": {"hash": true}})", &reply);
  const bool is_same = std::string(reply).find(HashText(bare.Hash())) != std::string::npos;
  enfilade_host_destroy(host);
  absl::PrintF("%8d %7d %10.1f %+9.1f%%%s\n", soldiers, puppet_count,
               bare_total / turns / kTicksInTurn, (ratio - 1) * 100,
               is_same ? "" : "  but the hashes differ");
  return is_same && ratio < kMostRatio;
}

double BareTicksPerSecond(const LoadRequest& request, int matches, int ticks) {
  SerialExecutor executor;
  const std::shared_ptr<const Model> model = LoadModel(request, executor, nullptr).value();
  v1::Command join;
  join.mutable_join_player()->set_name("agent");
  join.mutable_join_player()->set_faction(model->rules.factions.front().name);
  v1::Command set;
  set.mutable_set_input()->set_player("agent");
  v1::PlayerInput& input = *set.mutable_set_input()->mutable_input();
  input.set_fire(true);

  const std::clock_t began = std::clock();
  int64_t ran = 0;
  for (int seed = 0; seed < matches; ++seed) {
    Match match(model, seed);
    match.Step({&join, 1}, executor);
    for (int tick = 0; tick < ticks && !match.state().outcome.ended; ++tick, ++ran) {
      const bool acts = tick % 3 == 0;
      if (acts) {
        input.set_facing(1.2F * tick);
        input.set_move_x(SinDegrees(input.facing()));
        input.set_move_z(CosDegrees(input.facing()));
      }
      match.Step({&set, acts ? 1U : 0U}, executor);
    }
  }
  return static_cast<double>(ran) * CLOCKS_PER_SEC / static_cast<double>(std::clock() - began);
}

}  // namespace
}  // namespace enfilade

int main(int argc, char** argv) {
  if (argc == 5) {
    const enfilade::LoadRequest request{.input = argv[1],
                                        .mode = argv[2],
                                        .soldiers = 10,
                                        .cache_dir = enfilade::DefaultCacheDir()};
    absl::PrintF("%.0f\n",
                 enfilade::BareTicksPerSecond(request, std::stoi(argv[3]), std::stoi(argv[4])));
    return 0;
  }
  absl::PrintF("soldiers puppets Step in µs     arrays\n");
  bool passed = true;
  for (const auto& [soldiers, puppets, turns] :
       {std::array{10, 1, 2000}, {24, 1, 2000}, {100, 8, 600}, {1000, 64, 100}})
    passed &= enfilade::Compare(soldiers, puppets, turns);
  return passed ? 0 : 1;
}
