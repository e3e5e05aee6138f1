#include <string>

#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "tests/support/battle.h"

namespace enfilade {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Battle SentryAndPuppet() {
  Battle battle = Battle::OnFlatGround("spawns: [{name: a, faction: red, at: [0, 0, 0]}]");
  battle.Send("set_puppet {name: 'hero' faction: 'blue' at {z: -25} health: 100}");
  battle.Send("set_puppet {name: 'hero' at {z: -25} health: 100}");
  battle.RunSeconds(1);
  return battle;
}

TEST(Harm, AReportedHitIsFeltAnsweredAndCredited) {
  Battle battle = SentryAndPuppet();
  battle.Send("damage {who: 'a' amount: 30 by: 'hero' zone: 'legs'}");
  battle.Step();
  EXPECT_EQ(battle["a"].health, 70);
  EXPECT_GT(battle.BodyOf("a").under_fire.suppression, 0);
  EXPECT_TRUE(battle.RunUntil([&] { return battle.Count(v1::Event::kShot, "a") > 0; }, 10));
  battle.Send("damage {who: 'a' amount: 500 by: 'hero' zone: 'head'}");
  battle.Step();
  const v1::Killed killed = battle.Events(v1::Event::kKilled, "a").at(0).killed();
  EXPECT_EQ(killed.by() + " " + killed.zone(), "hero head");
  EXPECT_EQ(ViewMatch(battle.model(), battle.state()).scores[battle["hero"].faction].kills, 1);
}

TEST(Harm, AHitOrABurstFromNobodyAlarmsAndKills) {
  Battle hit = SentryAndPuppet();
  hit.Send("damage {who: 'a' amount: 1}");
  EXPECT_TRUE(hit.RunUntil([&] { return hit.SkillOf("a") == "react"; }, 1));

  Battle blast = SentryAndPuppet();
  blast.Send("burst {at {x: 20} grenade: 'frag'}");
  EXPECT_TRUE(blast.RunUntil([&] { return blast.MindOf("a").beliefs.gunfire_tick > 0; }, 0.5));
  blast.Send("burst {at {x: 1} grenade: 'frag' harmless: true}");
  blast.Step();
  EXPECT_EQ(blast["a"].health, 100);
  blast.Send("burst {at {x: 1} grenade: 'frag'}");
  blast.Send("burst {at {x: 9} grenade: 'smoke'}");
  blast.Step();
  EXPECT_EQ(blast.Events(v1::Event::kKilled, "a").at(0).killed().by(), "");
  EXPECT_EQ(blast.state().world.smoke.size(), 1);
}

TEST(Harm, ASoldierRunsFromAShownGrenadeWhereverItsHostMovesIt) {
  Battle battle = SentryAndPuppet();
  const auto show_at = [&](Vec3 at, double seconds) {
    for (Tick left = battle.model().rules.rate.Ticks(seconds); left > 0; --left) {
      battle.Send(absl::StrFormat(
          "show_grenade {name: 'g' grenade: 'frag' by: 'hero' at {x: %f z: %f}}", at.x, at.z));
      battle.Step();
    }
  };
  show_at({0, 0, 12}, 0.8);
  EXPECT_EQ(battle.MindOf("a").projectiles.known.size(), 1);
  EXPECT_EQ(battle.SkillOf("a"), "idle");
  show_at({0, 0, 1.5}, 2.4);
  EXPECT_EQ(battle.Count(v1::Event::kGrenadeBurst), 0);
  battle.Send("burst {name: 'g' at {z: 1.5} grenade: 'frag' by: 'hero'}");
  battle.Step();
  EXPECT_EQ(battle.Count(v1::Event::kGrenadeBurst, "hero"), 1);
  EXPECT_EQ(battle["a"].health, 100);
  EXPECT_TRUE(battle.MindOf("a").projectiles.known.empty());
  EXPECT_TRUE(battle.state().world.projectiles.empty());
}

TEST(Harm, AShownGrenadeThatIsForgottenNeverBursts) {
  Battle battle = SentryAndPuppet();
  battle.Send("show_grenade {name: 'g' grenade: 'frag' at {x: 9 y: 2}}");
  battle.RunSeconds(5);
  EXPECT_EQ(battle.Count(v1::Event::kGrenadeBurst), 0);
  EXPECT_TRUE(battle.state().world.projectiles.empty());
}

TEST(Harm, APuppetsHarmlessShotIsFeltAndHurtsNobody) {
  Battle battle = SentryAndPuppet();
  battle.Send("set_puppet {name: 'hero' at {z: -25} fire_at {y: 1} harmless: true}");
  battle.RunSeconds(0.2);
  EXPECT_EQ(battle["a"].health, 100);
  EXPECT_GT(battle.MindOf("a").beliefs.shot_at_tick, 0);
}

TEST(Harm, BadValuesAreRefused) {
  for (const auto& [command, reason] :
       {std::pair("damage {who: 'a'}", "amount is 0"),
        {"damage {who: 'b' amount: 1}", "'b'"},
        {"damage {who: 'a' amount: 1 by: 'her'}", "by: "},
        {"damage {who: 'a' amount: 1 zone: 'arm'}", "zone is 'arm'"},
        {"burst {grenade: 'frag'}", "at is missing"},
        {"burst {at {x: nan} grenade: 'frag'}", "within 10000 m"},
        {"burst {at {} grenade: 'frg'}", "did you mean 'frag'?"},
        {"show_grenade {at {} grenade: 'frag'}", "a name has"},
        {"show_grenade {name: 'g' at {} velocity {y: inf} grenade: 'frag'}", "velocity"},
        {"set_difficulty {who: 'a' difficulty: 'elit'}", "did you mean 'elite'?"}}) {
    Battle battle = SentryAndPuppet();
    battle.Send(command);
    battle.Step();
    EXPECT_THAT(battle.Events(v1::Event::kCommandRejected).at(0).command_rejected().reason(),
                HasSubstr(reason));
  }
}

TEST(Harm, AScriptDealsItAndReadsWhatACharacterCarries) {
  Battle battle = Battle::Scripted(R"(
pickups: {medkit: {at: [20, 0, 0], health: 5}}
spawns:
  - {name: a, faction: red, at: [0, 0, 0], facing: 90, health: 80, finite_rounds: true, skills: []}
  - {name: b, faction: blue, archetype: dummy, at: [0, 0, -30]})",
                                   R"(
function on.start()
  print(facing_of("a"), weapon_of("a"), rounds("a"), spare_rounds("a"), max_health("a"))
  print(weapon_of("b"), difficulty_of("b"), is_stocked("medkit"))
  damage("a", 30, "b", "head")
  burst("b", "frag", "a")
end
function on.damaged(who, by, amount, zone) print(who, by, zone) end)");
  battle.RunSeconds(0.2);
  EXPECT_THAT(battle.ScriptErrors(), ElementsAre());
  EXPECT_THAT(battle.Printed(),
              ElementsAre("90 assault-rifle-b 30 300 80", "nil regular true", "a b head", "b a "));
}

}  // namespace
}  // namespace enfilade
