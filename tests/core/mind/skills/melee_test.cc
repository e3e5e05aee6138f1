#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "tests/support/battle.h"

namespace enfilade {
namespace {

Battle BrutesAndPlayer(int count, const std::string& more = "", uint32_t seed = 1) {
  Battle battle = Battle::On(GroundWith({{{-23, 0, 7}, {-17, 3, 13}}, {{5, 0, -20}, {6, 4, -5}}}),
                             absl::StrFormat(R"(
archetypes: {player: {health: 100000}}
player_spawns: [{faction: blue, at: [0, 0, 10]}]
spawns: [{name: b, faction: red, archetype: brute, at: [0, 0, 0], radius: 2, count: %d}]
%s)",
                                             count, more),
                             seed);
  battle.Send("join_player {name: 'p' faction: 'blue'}");
  return battle;
}

TEST(Melee, ItWindsUpBeforeItStrikesAndCanBeDodged) {
  Battle battle = BrutesAndPlayer(1);
  ASSERT_TRUE(battle.RunUntil([&] { return battle["b.1"].action == Action::kMelee; }, 6));
  const double began = battle.seconds();
  ASSERT_TRUE(battle.RunUntil([&] { return battle.Count(v1::Event::kDamaged) == 1; }, 1));
  EXPECT_NEAR(battle.seconds() - began, 0.5, 0.04);
  EXPECT_EQ(battle.Events(v1::Event::kDamaged).at(0).damaged().amount(), 30);

  battle.RunSeconds(0.3);
  ASSERT_TRUE(battle.RunUntil([&] { return battle["b.1"].action == Action::kMelee; }, 2));
  battle.Send("set_input {player: 'p' input {move_z: 1}}");
  battle.RunSeconds(0.6);
  EXPECT_EQ(battle.Events(v1::Event::kStruck).at(1).struck().hit(), "");
}

TEST(Melee, AttackersTakeTurnsAtAPlayer) {
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    Battle battle = BrutesAndPlayer(4, "", seed);
    while (battle.seconds() < 20) {
      battle.Step();
      ASSERT_LE(std::ranges::count(battle.state().world.bodies, Action::kMelee, &Body::action), 1)
          << seed;
    }
    std::set<std::string> attackers;
    for (const v1::Event& event : battle.Events(v1::Event::kStruck))
      attackers.insert(event.actor());
    EXPECT_GE(attackers.size(), 2) << seed;
    EXPECT_GE(battle.Count(v1::Event::kDamaged), 7) << seed;
  }
}

TEST(Melee, ItFleesFromOneItCannotReachAndComesBackWhenItCan) {
  Battle battle = BrutesAndPlayer(1);
  ASSERT_TRUE(battle.RunUntil([&] { return battle.SkillOf("b.1") == "melee"; }, 5));
  battle.Send("teleport {who: 'p' to {x: -18 y: 3 z: 12}}");
  ASSERT_TRUE(battle.RunUntil([&] { return battle.SkillOf("b.1") == "flee"; }, 20));
  EXPECT_EQ(battle.MindOf("b.1").arbiter.reason, "it cannot reach its attacker");
  battle.RunSeconds(8);
  EXPECT_FALSE(battle.IsClear(battle.BodyOf("p").eye(), battle.BodyOf("b.1").eye()));
  const Vec3 near = battle["b.1"].position + Lift(battle.BodyOf("b.1").heading * -4.0F);
  battle.Send(absl::StrFormat("teleport {who: 'p' to {x: %f z: %f}}", near.x, near.z));
  battle.Send("set_input {player: 'p' input {pitch: 80 fire: true}}");
  const int blows = battle.Count(v1::Event::kStruck);
  EXPECT_TRUE(battle.RunUntil([&] { return battle.Count(v1::Event::kStruck) > blows; }, 15));
}

TEST(Melee, ItFollowsByALinkThatItMayUse) {
  Battle battle =
      BrutesAndPlayer(1, "links: {up: {kind: climb, from: [-16, 0, 10], to: [-18, 3, 10]}}");
  ASSERT_TRUE(battle.RunUntil([&] { return battle.SkillOf("b.1") == "melee"; }, 5));
  battle.Send("teleport {who: 'p' to {x: -18 y: 3 z: 12}}");
  battle.Send("reveal {who: 'b' target: 'p'}");
  EXPECT_TRUE(battle.RunUntil([&] { return battle.Count(v1::Event::kDamaged) > 0; }, 25));
}

TEST(Melee, ABrawlCountsInTargeting) {
  for (const int bonus : {100, -100}) {
    Battle battle = Battle::OnFlatGround(absl::StrFormat(R"(
targeting_params: {picky: {in_melee_bonus: %d}}
spawns:
  - {name: a, faction: red, at: [0, 0, -10], targeting: picky, skills: [idle], skill_params: {idle: {look_angle: 0}}}
  - {faction: red, archetype: dummy, at: [1, 0, 12], invulnerable: true}
  - {name: brute, faction: blue, archetype: brute, at: [1, 0, 9]}
  - {name: other, faction: blue, archetype: dummy, at: [-2, 0, 9]})",
                                                         bonus));
    battle.RunSeconds(5);
    EXPECT_EQ(battle.TargetOf("a"), bonus > 0 ? "brute" : "other");
  }
}

}  // namespace
}  // namespace enfilade
