#include "tests/bench/town_scenario.h"

#include <array>
#include <optional>
#include <string>

#include <absl/strings/str_format.h>

#include "content/levels/built_in_levels.h"
#include "core/base/random.h"
#include "tests/support/battle.h"
#include "tests/support/test_levels.h"

namespace enfilade {
namespace {

constexpr int kSquadSize = 5;

// The places depend on the town's geometry alone, and so not on how a release bakes it.
bool IsOpenGround(const Level& level, Vec3 point, float half_meters) {
  if (std::abs(point.x) > half_meters || std::abs(point.z) > half_meters) return false;
  const Vec3 knee = Raised(point, 0.3F);
  bool open = !level.bvh().Occluded(knee, Raised(point, 50));
  for (const Vec2 side : {Vec2(1, 0), Vec2(-1, 0), Vec2(0, 1), Vec2(0, -1)}) {
    open = open && !level.bvh().Occluded(knee, knee + Lift(side));
  }
  return open;
}

std::array<Vec3, 2> PlacePair(const Level& level, int pair, float half_meters, uint32_t layout) {
  Random dice(layout, pair, 0, "town battle");
  while (true) {
    const float x = dice.Between(-half_meters, half_meters);
    const Vec3 red(x, 0, dice.Between(-half_meters, half_meters));
    const Vec2 direction = dice.Direction();
    const Vec3 blue = red + Lift(direction * dice.Between(25, 40));
    if (!IsOpenGround(level, red, half_meters) || !IsOpenGround(level, blue, half_meters)) continue;
    if (!level.bvh().Occluded(Raised(red, 1.6F), Raised(blue, 1.6F))) return {red, blue};
  }
}

std::string SquadYaml(const char* faction, int pair, Vec3 at, Vec3 goal) {
  return absl::StrFormat(
      "  - {name: %s%d, faction: %s, archetype: rifleman, at: [%.2f, 0, %.2f], radius: 3, count: "
      "%d, "
      "squad_size: %d, advance_to: [%.2f, 0, %.2f], respawn_seconds: 1}\n",
      faction, pair, faction, at.x, at.z, kSquadSize, kSquadSize, goal.x, goal.z);
}

}  // namespace

std::string TownBattleYaml(int soldiers, float half_meters, uint32_t layout) {
  const std::shared_ptr<const Level> level = BakeForTest(BuiltInLevel("town").value());
  std::string yaml = "level: town\nfactions: {red: {hostile_to: [blue]}, blue: {}}\nspawns:\n";
  for (int pair = 0; pair < soldiers / (2 * kSquadSize); ++pair) {
    const auto [red, blue] = PlacePair(*level, pair, half_meters, layout);
    yaml += SquadYaml("red", pair, red, blue) + SquadYaml("blue", pair, blue, red);
  }
  return yaml;
}

std::shared_ptr<const Model> TownBattle(int soldiers, float half_meters) {
  return ModelFromYaml(TownBattleYaml(soldiers, half_meters, 0));
}

}  // namespace enfilade
