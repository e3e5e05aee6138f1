// Our occlusion rays beside Embree's, on the same lines of sight in the town, on one thread.
// The two take turns, so that a busy machine slows both alike.

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <vector>

#include "content/levels/built_in_levels.h"
#include "core/base/random.h"
#include "tests/support/embree_scene.h"
#include "tests/support/test_levels.h"

namespace enfilade {
namespace {

constexpr size_t kSightLines = 200'000;
constexpr int kRayRounds = 15;

struct SightLine {
  Vec3 eye;
  Vec3 head;
  Vec3 chest;
};

// Between soldiers who stand on the town's ground, 10 to 80 m apart.
std::vector<SightLine> SightLinesIn(const Level& town) {
  Random random(1, 0, 0, "ray bench");
  const auto ground = [&](Vec2 point) { return town.navmesh().Nearest(Lift(point), 0.1F, 0); };
  std::vector<SightLine> lines;
  while (lines.size() < kSightLines) {
    const Vec2 from{random.Between(-250, 250), random.Between(-250, 250)};
    const Vec2 direction = random.Direction();
    const Vec2 to = from + direction * random.Between(10, 80);
    if (!ground(from) || !ground(to)) continue;
    lines.push_back({Lift(from, 1.6F), Lift(to, 1.65F), Lift(to, 1.15F)});
  }
  return lines;
}

double RayThreadSeconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

struct RayRates {
  std::vector<double> millions_a_second;
  size_t blocked = 0;

  template <typename IsBlocked>
  void Measure(const std::vector<SightLine>& lines, IsBlocked is_blocked) {
    const double start = RayThreadSeconds();
    blocked = std::ranges::count_if(lines, is_blocked);
    millions_a_second.push_back(1e-6 * kSightLines / (RayThreadSeconds() - start));
  }

  double Median() {
    std::ranges::sort(millions_a_second);
    return millions_a_second[millions_a_second.size() / 2];
  }
};

template <typename Ours, typename Theirs>
void CompareRays(const char* name, const std::vector<SightLine>& lines, Ours ours, Theirs theirs) {
  RayRates our_rates;
  RayRates their_rates;
  for (int round = 0; round < kRayRounds; ++round) {
    our_rates.Measure(lines, ours);
    their_rates.Measure(lines, theirs);
  }
  std::printf("%-14s %10.2f %10.2f %7.2f %9zu %9zu\n", name, our_rates.Median(),
              their_rates.Median(), our_rates.Median() / their_rates.Median(), our_rates.blocked,
              their_rates.blocked);
}

void RunRayBench() {
  const std::shared_ptr<const Level> town = BakeForTest(*BuiltInLevel("town"));
  const Bvh& bvh = town->bvh();
  const EmbreeScene embree(town->mesh());
  const std::vector<SightLine> lines = SightLinesIn(*town);

  std::printf("%zu lines of sight in the town; the median of %d rounds\n", kSightLines, kRayRounds);
  std::printf("%-14s %10s %10s %7s %9s %9s\n", "", "ours M/s", "Embree M/s", "ratio", "we block",
              "it blocks");
  CompareRays(
      "one ray", lines, [&](const SightLine& line) { return bvh.Occluded(line.eye, line.head); },
      [&](const SightLine& line) { return embree.Occluded(line.eye, line.head); });
  CompareRays(
      "head or chest", lines,
      [&](const SightLine& line) { return !bvh.EitherClear(line.eye, line.head, line.chest); },
      [&](const SightLine& line) {
        return embree.Occluded(line.eye, line.head) && embree.Occluded(line.eye, line.chest);
      });
}

}  // namespace
}  // namespace enfilade

int main() { enfilade::RunRayBench(); }
