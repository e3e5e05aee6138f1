// What sets each standard archetype apart.
#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "tests/support/battle.h"

namespace enfilade {
namespace {

// In 40 s against a dummy that cannot die.
struct Drill {
  int shots = 0;
  double hit_share = 0;
  int longest_burst = 0;
  double shown_share = 0;  // Of its time at cover.
  int cover_ticks = 0;
  float top_speed = 0;
};

Drill DrillOf(const std::string& fields) {
  Battle battle = Battle::On(GroundWith({{{-2, 0, 0}, {2, 1.2, 0.4}}}), absl::StrFormat(R"(
spawns:
  - {name: a, faction: red, at: [0, 0, -4], grenades: [], combat_behavior: defender, %s}
  - {name: b, faction: blue, archetype: dummy, at: [0, 0, 14], invulnerable: true})",
                                                                                        fields));
  Drill drill;
  int shown_ticks = 0;
  while (battle.seconds() < 40) {
    battle.Step();
    const Body& body = battle.BodyOf("a");
    drill.cover_ticks += battle.SkillOf("a") == "cover" ? 1 : 0;
    shown_ticks += body.shelter.use == CoverUse::kPeeking ? 1 : 0;
    drill.top_speed = std::max(drill.top_speed, Length(body.velocity));
  }
  uint32_t last_tick = 0;
  int burst = 0;
  for (const v1::Event& event : battle.Events(v1::Event::kShot)) {
    burst = event.tick() - std::exchange(last_tick, event.tick()) <= 7 ? burst + 1 : 1;
    drill.longest_burst = std::max(drill.longest_burst, burst);
    drill.hit_share += event.shot().hit().empty() ? 0 : 1;
    ++drill.shots;
  }
  drill.hit_share /= drill.shots;
  drill.shown_share = static_cast<double>(shown_ticks) / drill.cover_ticks;
  return drill;
}

// What a player's two seconds of fire from there take from one who faces +Z and does not move.
int DamageTakenBy(const std::string& archetype, int shooter_z) {
  Battle battle = Battle::OnFlatGround(absl::StrFormat(R"(
player_spawns: [{faction: blue, at: [0, 0, %d]}]
spawns: [{name: a, faction: red, archetype: %s, at: [0, 0, 0], skills: [], health: 10000}])",
                                                       shooter_z, archetype));
  battle.Send("join_player {name: 'p' faction: 'blue'}");
  battle.Step();
  battle.FireAt("p", {0, 1, 0});
  battle.RunSeconds(2);
  return 10000 - battle["a"].health;
}

TEST(Roster, LightFiresSlowerAndShowsMoreOfItselfThanMedium) {
  const Drill light = DrillOf("archetype: light");
  const Drill medium = DrillOf("archetype: medium");
  EXPECT_LT(light.shots, 0.8 * medium.shots);
  EXPECT_GT(light.shown_share, medium.shown_share + 0.05);
  EXPECT_GT(medium.hit_share, light.hit_share);
}

TEST(Roster, MediumHasTheShorterCoverRampAndTheGreaterAdditive) {
  const Battle battle = Battle::OnFlatGround("");
  const auto accuracy_of = [&](const std::string& name) {
    const Rules& rules = battle.model().rules;
    const auto archetype = std::ranges::find(rules.archetypes, name, &ArchetypeRules::name);
    return rules.weapon_skills[archetype->weapon_skills.at(0)].accuracy;
  };
  EXPECT_FLOAT_EQ(accuracy_of("medium").additive, accuracy_of("light").additive + 0.1F);
  EXPECT_LT(accuracy_of("medium").cover_ramp.seconds_to_best,
            accuracy_of("rifleman").cover_ramp.seconds_to_best);
  EXPECT_GT(accuracy_of("light").cover_ramp.seconds_to_best,
            accuracy_of("rifleman").cover_ramp.seconds_to_best);
}

TEST(Roster, HeavyWalksAndNeverTakesCover) {
  const Drill heavy = DrillOf("archetype: heavy");
  EXPECT_EQ(heavy.cover_ticks, 0);
  EXPECT_LT(heavy.top_speed, 1.8);
  EXPECT_GT(heavy.shots, 100);
}

TEST(Roster, WeaponsHaveTheirOwnPatterns) {
  const auto burst_of = [](const char* skill) {
    return DrillOf(absl::StrFormat("skills: [open_combat], weapon_skill: %s", skill)).longest_burst;
  };
  EXPECT_EQ(burst_of("sniper_rifle"), 1);
  EXPECT_EQ(burst_of("assault_rifle"), 5);
  EXPECT_EQ(burst_of("smg"), 8);
  EXPECT_GE(burst_of("machine_gun"), 15);
}

TEST(Roster, ArmoredShrugsOffBullets) {
  EXPECT_EQ(4 * DamageTakenBy("armored", 5), DamageTakenBy("light", 5));
}

TEST(Roster, AShieldStopsShotsFromTheFrontOnly) {
  EXPECT_EQ(DamageTakenBy("shield", 5), 0);
  EXPECT_GT(DamageTakenBy("shield", -5), 200);
}

TEST(Roster, AVillagerRunsFromAFightThatIsNotItsOwn) {
  Battle battle(ModelFromYaml(GroundWith({{{10, 0, -10}, {11, 3, 10}}}), R"(
factions: {red: {hostile_to: [blue]}, blue: {}, folk: {}}
spawns:
  - {name: v, faction: folk, archetype: villager, at: [4, 0, 0]}
  - {faction: red, at: [-6, 0, -5], combat_behavior: standing}
  - {faction: blue, archetype: dummy, at: [-6, 0, 5], invulnerable: true})"));
  battle.RunSeconds(10);
  EXPECT_EQ(battle.SkillOf("v"), "flee");
  EXPECT_FALSE(battle.IsClear({-6, 1.6, -5}, battle.BodyOf("v").eye()));
  EXPECT_EQ(battle.Count(v1::Event::kShot, "v"), 0);
}

TEST(Roster, ABruteOutrunsAPlayerAndStrikes) {
  Battle battle = Battle::OnFlatGround(R"(
player_spawns: [{faction: blue, at: [0, 0, -70]}]
spawns: [{name: a, faction: red, archetype: brute, at: [0, 0, -80]}])");
  battle.Send("join_player {name: 'p' faction: 'blue'}");
  battle.RunSeconds(1);
  battle.Send("set_input {player: 'p' input {move_z: 1}}");
  EXPECT_TRUE(battle.RunUntil([&] { return battle.Count(v1::Event::kStruck) > 0; }, 15));
}

}  // namespace
}  // namespace enfilade
