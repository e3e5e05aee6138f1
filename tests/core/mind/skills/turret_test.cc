#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "tests/support/battle.h"

namespace enfilade {
namespace {

TEST(Turret, OneOfTwoMansItFiresItsGunAndLeavesWhenFlanked) {
  Battle battle = Battle::OnFlatGround(R"(
turrets: {gun: {at: [0, 0, 0], facing: 0, arc: 90}}
spawns:
  - {name: crew, faction: red, at: [0, 0, -6], radius: 1, count: 2, skills: [idle, open_combat, turret], combat_behavior: standing}
  - {name: e, faction: blue, archetype: dummy, at: [0, 0, 20], health: 1000000})");
  battle.RunSeconds(8);
  const std::vector<Body>& bodies = battle.state().world.bodies;
  ASSERT_EQ(std::ranges::count(bodies, 0, &Body::turret), 1);
  const std::string gunner = battle.BodyOf("crew.1").turret == 0 ? "crew.1" : "crew.2";
  const auto weapon = [&] { return battle.model().rules.weapons[*battle[gunner].weapon].name; };
  EXPECT_EQ(weapon(), "mounted-gun-a");
  EXPECT_GT(battle.Count(v1::Event::kShot, gunner), 20);

  battle.Send("teleport {who: 'e' to {x: 8 z: 1}}");
  battle.RunSeconds(4);
  EXPECT_EQ(std::ranges::count(bodies, 0, &Body::turret), 0);
  EXPECT_EQ(weapon(), "assault-rifle-b");
}

TEST(FiringPoints, DrawASoldierWhoWouldOtherwiseStay) {
  for (const int weight : {30, 0}) {
    Battle battle = Battle::OnFlatGround(absl::StrFormat(R"(
firing_points: {mound: [9, 0, 3]}
combat_behaviors: {mid_range: {firing_point_weight: %d}}
spawns:
  - {name: a, faction: red, at: [0, 0, 0]}
  - {name: e, faction: blue, archetype: dummy, at: [0, 0, 13], invulnerable: true})",
                                                         weight));
    battle.RunSeconds(15);
    EXPECT_EQ(Distance(battle["a"].position, Vec3(9, 0, 3)) < 1.7, weight > 0);
  }
}

}  // namespace
}  // namespace enfilade
