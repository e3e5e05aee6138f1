// A soldier notices what a person would, and stops doing what is not working.
#include <string>

#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "core/base/serial/field_diff.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

TEST(Noticing, FireThatGlassStopsIsGivenUpForAShotFromElsewhere) {
  for (const int width : {8, 40}) {
    for (uint32_t seed = 1; seed <= (TestSeeds() + 1) / 2; ++seed) {
      Battle battle = Battle::On(GroundWith({}),
                                 absl::StrFormat(R"(
blockers: {pane: {at: [0, 0, 0], size: [%d, 3, 0.2], stops_sight: false}}
spawns:
  - {name: a, faction: red, at: [0, 0, -8]}
  - {name: b, faction: blue, archetype: dummy, at: [0, 0, 4]})",
                                                 width),
                                 seed);
      EXPECT_TRUE(battle.RunUntil([&] { return battle.Count(v1::Event::kKilled) == 1; }, 30))
          << width << " m, seed " << seed;
      EXPECT_LT(battle.Count(v1::Event::kShot), 40);
    }
  }
}

TEST(Noticing, ASquadSilencesTheGunBeforeOneGoesToTheCasualty) {
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    Battle battle = Battle::On(GroundWith({{{-12, 0, 0}, {-3, 1.2, 0.4}}}), R"(
archetypes: {medic: {extends: rifleman, downed_time: 60}, casualty: {extends: dummy, downed_time: 60}}
spawns:
  - {name: hurt, faction: red, archetype: casualty, at: [6, 0, 0], health: 20}
  - {name: gun, faction: blue, at: [6, 0, 14], facing: 180, health: 300, combat_behavior: standing,
     skills: [idle, open_combat]}
  - {name: squad, faction: red, archetype: medic, at: [-8, 0, -3], radius: 1.5, facing: 45, count: 4, squad_size: 4})",
                               seed);
    battle.RunSeconds(1.5);
    battle.Send("damage {who: 'hurt' amount: 30}");
    ASSERT_TRUE(
        battle.RunUntil([&] { return battle.Count(v1::Event::kRevived, "hurt") == 1; }, 50));
    EXPECT_EQ(battle.Count(v1::Event::kKilled, "gun"), 1) << seed;
    EXPECT_LE(battle.Count(v1::Event::kDowned), 2) << seed;
  }
}

// A wall at x = 0 ends at z = 10. The guard is west of it, and looks east.
Battle GuardAndFriend(const char* friend_at) {
  return Battle::On(GroundWith({{{-0.2, 0, -30}, {0.2, 3, 10}}}), absl::StrFormat(R"(
spawns:
  - {name: guard, faction: red, at: [-10, 0, 0], facing: 90, skill_params: {idle: {look_angle: 0}}}
  - {name: friend, faction: red, archetype: dummy, at: %s})",
                                                                                  friend_at));
}

TEST(Noticing, AGuardWhoSeesAFriendFallIsAlarmed) {
  Battle battle = GuardAndFriend("[-5, 0, 0]");
  battle.RunSeconds(1);
  battle.Send("set_health {who: 'friend' health: 0}");
  battle.RunSeconds(1.5);
  EXPECT_EQ(battle.SkillOf("guard"), "react");
}

TEST(Noticing, ABodyAlarmsOnlyOneWhoComesUponItAndOnlyIfItIsStillThere) {
  for (const bool removed : {false, true}) {
    Battle battle = GuardAndFriend("[6, 0, 0]");
    battle.Send("set_health {who: 'friend' health: 0}");
    if (removed) battle.Send("remove {who: 'friend'}");
    battle.RunSeconds(20);
    EXPECT_EQ(battle.SkillOf("guard"), "idle");
    battle.Send("advance_to {who: 'guard' to {x: 6 z: -10}}");
    EXPECT_EQ(battle.RunUntil([&] { return battle.SkillOf("guard") == "alert"; }, 10), !removed);
  }
}

Battle WithAHostageAt(const std::string& at, uint32_t seed) {
  return Battle(ModelFromYaml(GroundWith({{{20, 0, 5}, {30, 3, 5.3}}}), R"(
end_when: script
factions: {red: {hostile_to: [blue]}, blue: {}, white: {}}
spawns:
  - {name: a, faction: red, at: [0, 0, 0]}
  - {name: b, faction: blue, archetype: dummy, invulnerable: true, at: [0, 0, 15]}
  - {name: hostage, faction: white, archetype: dummy, at: )" + at + "}"),
                seed);
}

TEST(Noticing, ANeutralInViewGetsTheCareThatAFriendDoes) {
  for (const char* at : {"[0, 0, 10]", "[0.7, 0, 14]", "[-0.5, 0, 20]"}) {
    for (uint32_t seed = 1; seed <= (TestSeeds() + 1) / 2; ++seed) {
      Battle battle = WithAHostageAt(at, seed);
      battle.RunSeconds(20);
      EXPECT_EQ(battle.DamageTo("hostage"), 0) << at << ", seed " << seed;
      EXPECT_GT(battle.Count(v1::Event::kShot), 10) << at << ", seed " << seed;
    }
  }
}

TEST(Honesty, ANeutralWhoIsOutOfViewChangesNoMind) {
  Battle here = WithAHostageAt("[29, 0, 6]", 1);
  Battle there = WithAHostageAt("[45, 0, -45]", 1);
  while (here.seconds() < 10) {
    here.Step();
    there.Step();
    ASSERT_EQ(FirstDifference(here.MindOf("a"), there.MindOf("a")), std::nullopt);
  }
  EXPECT_GT(here.Count(v1::Event::kShot), 10);
}

}  // namespace
}  // namespace enfilade
