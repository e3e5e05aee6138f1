#include "core/world/bodies/damage.h"

#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "tests/support/battle.h"

namespace enfilade {
namespace {

TEST(Damage, APistolKillsLightInThreeShotsAndMediumInSix) {
  for (const auto& [receiver, hits] : {std::pair("light-class", 3), {"medium-class", 6}}) {
    Battle battle = Battle::OnFlatGround(absl::StrFormat(R"(
spawns:
  - {faction: red, at: [0, 0, 0], weapon_skill: pistol}
  - {name: b, faction: blue, archetype: dummy, damage_receiver_class: %s, at: [0, 0, 8]})",
                                                         receiver));
    battle.RunSeconds(30);
    EXPECT_FALSE(battle["b"].alive);
    ASSERT_EQ(battle.Count(v1::Event::kDamaged, "b"), hits);
    EXPECT_EQ(battle.Events(v1::Event::kDamaged)[0].damaged().amount(), hits == 3 ? 34 : 17);
  }
}

TEST(Damage, TwoSoldiersCanKillEachOtherInOneTick) {
  const Battle battle = Battle::OnFlatGround(R"(
spawns: [{faction: red, at: [0, 0, 0]}, {faction: blue, at: [0, 0, 8]}])");
  State state = battle.state();
  const BodyIndex index;
  const WorldContext context{
      battle.model().rules, *battle.model().level, battle.model().covers, state.world, index, 1, 1};
  std::vector<Hit> hits = {{0, 1, 100}, {1, 0, 100}};
  ApplyHits(context, hits, state.world.bodies, state.events);
  EXPECT_FALSE(state.world.bodies[0].alive());
  EXPECT_FALSE(state.world.bodies[1].alive());
}

TEST(Damage, TheAiDoesItsOwnDamageToAPlayerWhoThenRegenerates) {
  Battle battle = Battle::OnFlatGround(R"(
spawns: [{name: a, faction: red, at: [0, 0, 0]}]
player_spawns: [{faction: blue, at: [0, 0, 8]}])");
  battle.Send("join_player {name: 'p' faction: 'blue'}");
  ASSERT_TRUE(battle.RunUntil([&] { return battle["p"].health <= 80; }, 10));
  EXPECT_EQ(battle.Events(v1::Event::kDamaged)[0].damaged().amount(), 5);
  battle.Send("remove {who: 'a'}");
  battle.RunSeconds(2);
  EXPECT_LE(battle["p"].health, 80);
  battle.RunSeconds(20);
  EXPECT_EQ(battle["p"].health, 100);
}

TEST(Damage, AHarmlessHitNeverGetsTheKill) {
  const Battle battle = Battle::OnFlatGround(R"(
spawns: [{faction: red, at: [0, 0, 0]}, {faction: blue, at: [0, 0, 8], count: 3, radius: 3}])");
  const BodyIndex index;
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    State state = battle.state();
    const WorldContext context{battle.model().rules,
                               *battle.model().level,
                               battle.model().covers,
                               state.world,
                               index,
                               seed,
                               seed};
    std::vector<Hit> hits = {{1, 0, 0}, {2, 0, 100}, {3, 0, 0}};
    ApplyHits(context, hits, state.world.bodies, state.events);
    EXPECT_EQ(LastToWound(state.world.bodies[0], state.world.bodies), 2);
  }
}

}  // namespace
}  // namespace enfilade
