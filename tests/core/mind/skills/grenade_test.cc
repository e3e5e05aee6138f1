#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "content/levels/builder.h"
#include "core/sim/views/explain.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

// The thrower cannot shoot or move, so only a grenade can shift the camper, who fights from cover.
std::shared_ptr<const Model> SiegeOf(Mesh mesh, const std::string& more = "",
                                     const std::string& skills = "grenade") {
  return ModelFromYaml(std::move(mesh), absl::StrFormat(R"(
end_when: script
factions: {red: {hostile_to: [blue]}, blue: {}}
weapon_skills: {assault_rifle: {accuracy_curve: blanks, master_accuracy_additive: 0}}
accuracy_curves: {blanks: {points: [{meters: 1, chance_to_hit: 0}]}}
weapons: {assault-rifle-b: {range: 16}}
archetypes: {thrower: {skills: [%s], grenades: [frag]}}
zones: {post: {at: [0, 0, 14], radius: 2}}
spawns:
  - {name: a, faction: red, archetype: thrower, at: [0, 0, 0]}
  - {name: camper, faction: blue, at: [0, 0, 14], facing: 180, zone: post, combat_behavior: defender,
     skills: [idle, cover, grenade_avoidance], skill_params: {cover: {hide_time: [3, 4]}}}
%s)",
                                                        skills, more));
}

Mesh LowWallAhead() { return GroundWith({{{-4, 0, 13}, {4, 1.2, 13.3}}}); }

// The door is at the back, so the window is the only way in for a grenade.
Mesh RoomWithWindow() {
  LevelBuilder builder;
  builder.Floor({-50, 50, -50, 50});
  builder.House({-4, 4, 13, 19}, {.north = {Window(0)}, .south = {Door(2)}});
  return builder.Take();
}

void ExpectCamperToBeFlushed(const std::shared_ptr<const Model>& model) {
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    Battle battle(model, seed);
    ASSERT_TRUE(battle.RunUntil([&] { return battle.Count(v1::Event::kGrenadeBurst) == 1; }, 40))
        << "seed " << seed;
    const v1::Vec3 burst = battle.Events(v1::Event::kGrenadeBurst)[0].grenade_burst().at();
    EXPECT_GT(burst.z(), 13.3) << "seed " << seed;
    EXPECT_LT(burst.y(), 1.3) << "seed " << seed;
    const bool left = FlatDistance(battle["camper"].position, {0, 0, 14}) > 2;
    EXPECT_TRUE(left || !battle["camper"].alive) << "seed " << seed;
    EXPECT_EQ(battle.Count(v1::Event::kDamaged, "a"), 0);
  }
}

TEST(GrenadeSkill, FlushesACamperFromBehindAWall) {
  ExpectCamperToBeFlushed(SiegeOf(LowWallAhead()));

  Battle control(SiegeOf(LowWallAhead(), "", ""));
  const auto leaves = [&] { return FlatDistance(control["camper"].position, {0, 0, 14}) > 2; };
  EXPECT_FALSE(control.RunUntil(leaves, 40));
}

TEST(GrenadeSkill, FlushesACamperFromARoomWithAWindow) {
  ExpectCamperToBeFlushed(SiegeOf(RoomWithWindow()));
}

TEST(GrenadeSkill, UnderALintelFindsAnotherArcOrNoneAndHurtsNoFriend) {
  // A metre ahead of the thrower, it stops all arcs, most of them, or the steepest.
  int thrown = 0;
  for (const float height : {2.0F, 2.7F, 3.2F}) {
    const auto model =
        SiegeOf(GroundWith({{{-4, 0, 13}, {4, 1.2, 13.3}}, {{-6, height, 1}, {6, 6, 1.3}}}),
                "  - {name: friend, faction: red, archetype: dummy, at: [1.5, 0, -1]}");
    for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
      Battle battle(model, seed);
      battle.RunSeconds(25);
      thrown += battle.Count(v1::Event::kGrenadeThrown);
      for (const v1::Event& event : battle.Events(v1::Event::kDamaged))
        ASSERT_FALSE(event.damaged().by() == "a" && event.actor() != "camper") << "seed " << seed;
      for (const v1::Event& event : battle.Events(v1::Event::kGrenadeBurst))
        ASSERT_GT(event.grenade_burst().at().z(), 7.5) << "seed " << seed;
    }
  }
  EXPECT_GT(thrown, 0);
}

std::string ReasonOfGrenadeBid(const v1::Explanation& why) {
  return std::ranges::find(why.bids(), "grenade", &v1::SkillBid::skill)->reason();
}

TEST(GrenadeSkill, HoldsWithAFriendInTheBlastAndSaysWhy) {
  Battle battle(SiegeOf(LowWallAhead(),
                        "  - {faction: red, archetype: dummy, invulnerable: true, at: [5, 0, 9]}"));
  std::set<std::string> reasons;
  SerialExecutor executor;
  for (int second = 0; second < 30; ++second) {
    battle.RunSeconds(1);
    reasons.insert(
        ReasonOfGrenadeBid(Explain(battle.model(), battle.state(), "a", executor).value()));
  }
  EXPECT_EQ(battle.Count(v1::Event::kGrenadeThrown), 0);
  EXPECT_THAT(reasons, testing::Contains("it or a friend is too near its target"));
}

TEST(GrenadeSkill, ExplainsTheArcThatIsThenFlown) {
  Battle battle(SiegeOf(LowWallAhead()));
  ASSERT_TRUE(battle.RunUntil([&] { return battle["a"].skill == "grenade"; }, 30));
  SerialExecutor executor;
  const v1::Explanation why = Explain(battle.model(), battle.state(), "a", executor).value();
  EXPECT_EQ(why.reason(), "its target is hiding within a throw");
  ASSERT_EQ(why.arcs_size(), 1);
  EXPECT_EQ(why.arcs(0).rejection(), "");
  ASSERT_TRUE(battle.RunUntil([&] { return battle.Count(v1::Event::kGrenadeBurst) == 1; }, 4));
  EXPECT_EQ(why.arcs(0).points().rbegin()->z(),
            battle.Events(v1::Event::kGrenadeBurst)[0].grenade_burst().at().z());
}

TEST(GrenadeSkill, ASquadTakesTurns) {
  const auto model = SiegeOf(LowWallAhead(), R"(
  - {name: s, faction: red, archetype: thrower, at: [0, 0, 0], radius: 3, count: 6, squad_size: 6,
     invulnerable: true}
grenades: {frag: {damage: 0, blast_radius: 0.5, fuse_time: 2}})");
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    Battle battle(model, seed);
    battle.Send("remove {who: 'a'}");
    battle.RunSeconds(40);
    const std::vector<v1::Event> throws = battle.Events(v1::Event::kGrenadeThrown);
    EXPECT_GE(throws.size(), 2) << "seed " << seed;
    for (size_t i = 1; i < throws.size(); ++i)
      EXPECT_GE(battle.SecondsAt(throws[i].tick() - throws[i - 1].tick()), 6) << "seed " << seed;
  }
}

TEST(GrenadeSkill, SmokeSavesASoldierWhoIsOutgunnedInTheOpen) {
  const auto damage_taken = [](const std::string& grenades) {
    int damage = 0;
    for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
      Battle battle = Battle::OnFlatGround(absl::StrFormat(R"(
archetypes: {rifleman: {skills: [open_combat, grenade], combat_behavior: standing, health: 10000}}
spawns:
  - {name: a, faction: red, at: [0, 0, 0], grenades: [%s]}
  - {faction: blue, at: [0, 0, 32], facing: 180, count: 3, radius: 3, grenades: []})",
                                                           grenades),
                                           seed);
      battle.RunSeconds(15);
      damage += 10000 - battle["a"].health;
    }
    return damage;
  };
  EXPECT_LT(damage_taken("smoke"), 0.7 * damage_taken(""));
}

TEST(GrenadeSkill, DoesItsPlayerDamageToAPlayer) {
  Battle battle = Battle::On(LowWallAhead(), R"(
grenades: {frag: {player_damage: 20}}
spawns: [{name: a, faction: red, at: [0, 0, 0], skills: [grenade]}]
player_spawns: [{faction: blue, at: [0, 0, 14]}])");
  battle.Send("join_player {name: 'p' faction: 'blue'}");
  battle.RunSeconds(2);
  battle.Send("set_input {player: 'p' input {crouch: true}}");
  ASSERT_TRUE(battle.RunUntil([&] { return battle.Count(v1::Event::kDamaged, "p") == 1; }, 12));
  EXPECT_THAT(battle.Events(v1::Event::kDamaged)[0].damaged().amount(),
              testing::AllOf(testing::Gt(3), testing::Le(20)));
}

}  // namespace
}  // namespace enfilade
