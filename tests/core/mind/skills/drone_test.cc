#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "tests/core/mind/squad/squad_fixtures.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

Battle DronesAmongWalls(const std::string& fields, uint32_t seed = 1) {
  return Battle::On(FieldOfWalls(),
                    absl::StrFormat(R"(
zones: {home: {at: [0, 0, -15], radius: 7}}
visions: {standard: {ambient: {direct: {horizontal_angle: 120, acquire_time: 0.1}}}}
spawns:
  - {name: d, faction: red, archetype: drone, at: [0, 0, -15], radius: 2, count: 4, %s}
  - {name: e, faction: blue, archetype: dummy, at: [0, 0, 15], invulnerable: true})",
                                    fields),
                    seed);
}

TEST(Drone, TurtlesUntilItsTurnAndTurnsComeOneAtATime) {
  Battle battle = DronesAmongWalls("thinks_per_second: 1");
  battle.RunSeconds(0.9);
  for (const char* name : {"d.1", "d.2", "d.3", "d.4"}) {
    EXPECT_EQ(battle.SkillOf(name), "turtle");
    EXPECT_EQ(battle[name].velocity, Vec3(0));
  }
  EXPECT_EQ(battle.Count(v1::Event::kShot), 0);
  battle.RunSeconds(4);
  std::vector<Tick> turns;
  for (const char* name : {"d.1", "d.2", "d.3", "d.4"})
    turns.push_back(battle.TicksOfSkill(name, "attack").at(0));
  EXPECT_THAT(turns, testing::UnorderedElementsAre(30, 60, 90, 120));
}

TEST(Drone, AttacksFromNodeToNodeAndEachHasItsOwn) {
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    Battle battle = DronesAmongWalls("", seed);
    battle.RunSeconds(25);
    std::set<std::pair<float, float>> nodes;
    for (const char* name : {"d.1", "d.2", "d.3", "d.4"}) {
      const Vec3 node = battle.MindOf(name).position.at.position;
      EXPECT_EQ(std::ranges::count(battle.model().ai.nodes.points, node, &NavPoint::position), 1);
      EXPECT_LT(Distance(battle[name].position, battle["e"].position), 15);
      nodes.emplace(node.x, node.z);
    }
    EXPECT_EQ(nodes.size(), 4);
  }
}

TEST(Drone, DefendsFromInsideItsZone) {
  Battle battle = DronesAmongWalls("zone: home");
  EXPECT_FALSE(
      battle.RunUntil([&] { return Distance(battle["d.1"].position, Vec3(0, 0, -15)) > 7; }, 15));
  EXPECT_EQ(battle.SkillOf("d.1"), "defend");
  EXPECT_GT(battle.Count(v1::Event::kShot, "d.1"), 10);
}

TEST(Drone, RetreatsFromAnEnemyWhoIsTooNear) {
  Battle battle = DronesAmongWalls("");
  battle.Send("teleport {who: 'd.1' to {z: 13}}");
  EXPECT_TRUE(battle.RunUntil(
      [&] { return Distance(battle["d.1"].position, battle["e"].position) > 12; }, 8));
}

TEST(Drone, GoesRoundACornerForAHiddenTargetAndGivesUpAtAnEmptyPlace) {
  Battle battle = Battle::On(GroundWith({{{-8, 0, 0}, {8, 3, 6}}}), R"(
spawns:
  - {name: d, faction: red, archetype: drone, at: [0, 0, -5]}
  - {name: e, faction: blue, archetype: dummy, at: [0, 0, 8]})");
  battle.Send("reveal {who: 'd' target: 'e'}");
  battle.Send("remove {who: 'e'}");
  EXPECT_TRUE(
      battle.RunUntil([&] { return battle.IsClear(battle.BodyOf("d").eye(), {0, 1.6, 8}); }, 10));
  EXPECT_EQ(battle.SkillOf("d"), "attack");
  EXPECT_TRUE(battle.RunUntil([&] { return battle.SkillOf("d") == "idle"; }, 12));
}

}  // namespace
}  // namespace enfilade
