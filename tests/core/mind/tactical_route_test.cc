#include "core/mind/navigation/tactical_route.h"

#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "content/levels/built_in_levels.h"
#include "core/base/system/output_file.h"
#include "core/level/nav/funnel.h"
#include "core/mind/navigation/workspace.h"
#include "core/mind/soldier/soldier.h"
#include "server/tools/plan/svg_canvas.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

// A soldier who believes in one threat, outside any match.
class Planner {
 public:
  explicit Planner(Mesh mesh) : battle_(Battle::On(std::move(mesh), "spawns: []")) {}

  const Level& level() const { return *battle_.model().level; }
  NavPoint Ground(Vec3 point) const { return level().navmesh().Nearest(point, 30, 0).value(); }

  std::vector<Vec3> Tactical(Vec3 from, Vec3 to, Vec3 threat, RiskMode mode) {
    const Model& model = battle_.model();
    const MindContext context{model.rules, level(), model.covers, model.links, model.ai, {}, {},
                              1,           1};
    const ArchetypeRules& archetype =
        *std::ranges::find(model.rules.archetypes, "rifleman", &ArchetypeRules::name);
    BehaviorRules behavior = model.rules.behaviors[archetype.behavior];
    behavior.risk_mode = mode;
    const Self self{.position = Ground(from).position, .polygon = Ground(from).poly};
    const Blackboard blackboard;
    const FactionMind faction;
    Mind mind;
    mind.beliefs.contacts.push_back({.track = 1, .position = threat});
    const Activity activity;
    Intent intent;
    const Soldier soldier{context, archetype, behavior, self,   blackboard,
                          faction, mind,      activity, intent, workspace_};

    std::vector<Vec3> points = {self.position};
    for (const NavPoint& waypoint : FindTacticalRoute(soldier, Ground(to)).waypoints)
      points.push_back(waypoint.position);
    return points;
  }

  std::vector<Vec3> Shortest(Vec3 from, Vec3 to) const {
    const Route route =
        RouteSearch(level().navmesh()).Find(Ground(from), Ground(to), {}, kUnlimitedExpansions);
    return StraightPath(level().navmesh(), route.polys, Ground(from).position, route.end.position);
  }

  bool IsSeen(Vec3 feet, Vec3 threat) const {
    return !level().bvh().Occluded(Raised(threat, kBakedEyeMeters), Raised(feet, kBakedHeadMeters));
  }

  double ExposedMeters(const std::vector<Vec3>& route, Vec3 threat) const {
    const auto seen =
        std::ranges::count_if(Samples(route), [&](Vec3 feet) { return IsSeen(feet, threat); });
    return kSampleMeters * static_cast<double>(seen);
  }

  static constexpr float kSampleMeters = 0.25F;

  static std::vector<Vec3> Samples(const std::vector<Vec3>& route) {
    std::vector<Vec3> samples;
    for (size_t i = 1; i < route.size(); ++i) {
      const int count = static_cast<int>(Distance(route[i - 1], route[i]) / kSampleMeters);
      const Vec3 step = Normalized(route[i] - route[i - 1]) * kSampleMeters;
      for (int sample = 0; sample < count; ++sample)
        samples.push_back(route[i - 1] + step * static_cast<float>(sample));
    }
    return samples;
  }

 private:
  Battle battle_;
  Workspace workspace_;
};

// The mean distance from one route to the other.
double Drift(const std::vector<Vec3>& a, const std::vector<Vec3>& b) {
  const std::vector<Vec3> samples = Planner::Samples(a);
  double sum = 0;
  for (const Vec3 sample : samples) {
    float least = kInfinity;
    for (size_t i = 1; i < b.size(); ++i)
      least = std::min(least, Distance(sample, NearestOnSegment(b[i - 1], b[i], sample)));
    sum += least;
  }
  return sum / static_cast<double>(samples.size());
}

// The picture in docs/tactics.md, which ENFILADE_REFRESH=1 draws again.
void DrawRoutes(Planner& planner, const Box& wall, Vec3 from, Vec3 to, Vec3 threat) {
  SvgCanvas canvas({560, 380}, "#fafaf7");
  const auto on_page = [](Vec3 point) { return Vec2(280, 130) + Flat(point) * 10.0F; };
  SvgPath block;
  block.Rectangle(on_page(wall.min), on_page(wall.max) - on_page(wall.min));
  canvas.Draw(block, {.fill = "#1d2530"});

  for (const auto& route :
       {planner.Shortest(from, to), planner.Tactical(from, to, threat, RiskMode::kTable)}) {
    SvgPath seen;
    SvgPath hidden;
    for (const Vec3 feet : Planner::Samples(route))
      (planner.IsSeen(feet, threat) ? seen : hidden).Circle(on_page(feet), 1.8F);
    canvas.Draw(seen, {.fill = "#c8324b"});
    canvas.Draw(hidden, {.fill = "#1f9d55"});
  }
  SvgPath marker;
  marker.Circle(on_page(threat), 6);
  canvas.Draw(marker, {.fill = "#1d2530"});
  canvas.Text(on_page(threat) + Vec2(12, 4), "threat");
  canvas.Text(on_page((from + to) / 2.0F) + Vec2(0, 20), "shortest: in view all the way",
              {.anchor = "middle"});
  canvas.Text(on_page(wall.center()) - Vec2(0, 24), "tactical: hidden behind the wall",
              {.anchor = "middle"});
  ASSERT_TRUE(
      WriteWholeFile(ENFILADE_SOURCE_DIR "/docs/images/routes.svg", std::move(canvas).Finish())
          .ok());
}

TEST(TacticalRoute, TakesACoveredWayInBothModes) {
  const Box wall{{-15, 0, -8}, {15, 3, -7.6}};
  Planner planner(GroundWith({wall}));
  const Vec3 from(-22, 0, 0);
  const Vec3 to(22, 0, 0);
  const Vec3 threat(0, 0, 20);
  if (std::getenv("ENFILADE_REFRESH") != nullptr) DrawRoutes(planner, wall, from, to, threat);
  const double shortest = planner.ExposedMeters(planner.Shortest(from, to), threat);
  for (const RiskMode mode : {RiskMode::kTable, RiskMode::kExact}) {
    const std::vector<Vec3> route = planner.Tactical(from, to, threat, mode);
    ASSERT_LT(FlatDistance(route.back(), to), 0.01);
    const double exposed = planner.ExposedMeters(route, threat);
    std::cout << absl::StrFormat("exposed for %.1f m, against %.1f m\n", exposed, shortest);
    EXPECT_LE(exposed, shortest / 2);
  }
}

TEST(TacticalRoute, OnTheDemoLevelIsLessExposedAndTheTableIsSteadierThanRays) {
  Planner planner(BuiltInLevel("demo").value());
  constexpr int kTrials = 200;
  double shortest = 0;
  std::array<double, 2> exposed{};
  std::array<double, 2> drift{};
  for (int trial = 0; trial < kTrials; ++trial) {
    Random dice(1, trial, 0, "routes");
    const Vec3 from = Lift(Vec2(-30, 0) + dice.InDisc(20));
    const Vec3 to = Lift(Vec2(30, 0) + dice.InDisc(20));
    const NavPoint threat = planner.Ground(Lift(dice.InDisc(30)));
    const Vec3 shifted =
        planner.level().navmesh().Slide(threat, dice.Direction() * 2.0F, {}).position;
    shortest += planner.ExposedMeters(planner.Shortest(from, to), threat.position) / kTrials;
    for (const RiskMode mode : {RiskMode::kTable, RiskMode::kExact}) {
      const std::vector<Vec3> route = planner.Tactical(from, to, threat.position, mode);
      ASSERT_GT(route.size(), 1);
      exposed[static_cast<int>(mode)] += planner.ExposedMeters(route, threat.position) / kTrials;
      drift[static_cast<int>(mode)] +=
          Drift(route, planner.Tactical(from, to, shifted, mode)) / kTrials;
    }
  }
  std::cout << absl::StrFormat(
      "exposed: shortest %.1f m, table %.1f m, exact %.1f m; drift: table %.2f m, exact %.2f m\n",
      shortest, exposed[0], exposed[1], drift[0], drift[1]);
  // Many of these trips have no covered way at all.
  EXPECT_THAT(exposed, testing::Each(testing::Le(shortest * 2 / 3)));
  EXPECT_LT(drift[0], drift[1]);
}

}  // namespace
}  // namespace enfilade
