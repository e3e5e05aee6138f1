// Times `enfilade run` from outside, beside DetourCrowd. docs/performance.md gives the method.
//
//   run_bench ENFILADE [SOLDIERS...]
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include <absl/strings/str_format.h>
#include <google/protobuf/util/json_util.h>
#include <sys/resource.h>
#include <unistd.h>

#include "core/api/match.h"
#include "enfilade/v1/reports.pb.h"
#include "tests/bench/crowd_baseline.h"
#include "tests/bench/timing.h"
#include "tests/bench/town_scenario.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

constexpr uint32_t kLayout = 7;
constexpr int kRounds = 3;
constexpr int kRunSeconds = 30;
constexpr int kCrowdTicks = 150;

double ChildrenCpuSeconds() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  const auto seconds = [](timeval time) {
    return static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec);
  };
  return seconds(usage.ru_utime) + seconds(usage.ru_stime);
}

// Returns the CPU time of the whole process.
double Run(const std::string& program, const std::string& scenario, double seconds,
           v1::RunReport& report) {
  const std::string output = scenario + ".json";
  const double before = ChildrenCpuSeconds();
  const std::string command =
      absl::StrFormat("'%s' run '%s' --seed 7 --threads 1 --seconds %f --json > '%s'", program,
                      scenario, seconds, output);
  // NOLINTNEXTLINE(cert-env33-c, concurrency-mt-unsafe)
  if (std::system(command.c_str()) != 0) std::exit(1);
  const double cpu_seconds = ChildrenCpuSeconds() - before;
  std::stringstream json;
  json << std::ifstream(output).rdbuf();
  std::filesystem::remove(output);
  report.Clear();
  if (!google::protobuf::util::JsonStringToMessage(json.str(), &report).ok()) std::abort();
  return cpu_seconds;
}

// For each agent and tick.
double CrowdMicroseconds(CrowdBaseline& crowd, int agents) {
  double ms = 0;
  for (int tick = 0; tick < kCrowdTicks; ++tick) {
    crowd.Direct();
    ms += MillisecondsOf([&] { crowd.Update(1.0F / 30); });
  }
  return 1000 * ms / kCrowdTicks / agents;
}

void Compare(const std::string& program, int soldiers) {
  const std::string yaml = TownBattleYaml(soldiers, kHalfTownMeters, kLayout);
  const std::string path =
      std::filesystem::temp_directory_path() / absl::StrFormat("enfilade-town-%d.yaml", getpid());
  std::ofstream(path) << yaml;
  const Match match(ModelFromYaml(yaml), 1);
  std::vector<Vec3> starts;
  for (const Body& body : match.state().world.bodies) starts.push_back(body.position());
  CrowdBaseline crowd(*match.model().level, starts);

  v1::RunReport report;
  Run(program, path, 0.1, report);  // So that the level is baked and cached.
  CrowdMicroseconds(crowd, soldiers);
  double loading = 0;
  double whole = 0;
  double agent = 0;
  for (int round = 0; round < kRounds; ++round) {
    loading += Run(program, path, 0.04, report) / kRounds;
    whole += Run(program, path, kRunSeconds, report) / kRounds;
    agent += CrowdMicroseconds(crowd, soldiers) / kRounds;
  }
  std::filesystem::remove(path);

  const double soldier =
      1e6 * (whole - loading) / static_cast<double>(report.perf().soldier_ticks());
  absl::PrintF("%d soldiers: %.2f s of CPU, of which %.2f s is loading; engaged %.2f\n", soldiers,
               whole, loading, report.perf().engaged_share());
  absl::PrintF(
      "  %.2f us a living soldier, and %.2f an agent: ratio %.2f, or %.2f with the loading\n",
      soldier, agent, soldier / agent, soldier / agent * whole / (whole - loading));
}

}  // namespace
}  // namespace enfilade

int main(int argc, char** argv) {
  if (argc < 2) {
    absl::FPrintF(stderr, "usage: run_bench ENFILADE [SOLDIERS...]\n");
    return 2;
  }
  std::vector<std::string> sizes(argv + 2, argv + argc);
  if (sizes.empty()) sizes = {"2000", "10000"};
  for (const std::string& soldiers : sizes) enfilade::Compare(argv[1], std::stoi(soldiers));
}
