#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "core/sim/commands/commands.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

using testing::HasSubstr;

constexpr const char* kStandOff = R"(
archetypes: {hardy: {extends: rifleman}}
targeting_params: {blind: {max_distance: 1}}
player_spawns: [{faction: blue, at: [90, 0, 90]}]
spawns:
  - {name: a, faction: red, archetype: hardy, at: [0, 0, 0]}
  - {name: b, faction: blue, archetype: dummy, at: [0, 0, 10], health: 1000000})";

int ShotsIn(Battle& battle, double seconds) {
  const int before = battle.Count(v1::Event::kShot);
  battle.RunSeconds(seconds);
  return battle.Count(v1::Event::kShot) - before;
}

TEST(MissionCommands, EachOfTheseStopsAFightAndItsOppositeBeginsItAgain) {
  const std::vector<std::pair<std::string, std::string>> pairs = {
      {"take_over {who: 'a'}", "release {who: 'a'}"},
      {"set_hostility {faction: 'red' other: 'blue'}",
       "set_hostility {faction: 'blue' other: 'red' hostile: true}"},
      {"set_targeting {who: 'a' targeting: 'blind'}", "set_targeting {who: 'a'}"},
      {"patch {sets: 'archetypes.rifleman.weapon_skill=none'}",
       "give_weapon {who: 'a' weapon: 'pistol'}"},
      {"patch {sets: 'archetypes.hardy.skills=[idle]'}", "add_skill {who: 'a' skill: 'charge'}"}};
  for (const auto& [stop, resume] : pairs) {
    SCOPED_TRACE(stop);
    Battle battle = Battle::OnFlatGround(kStandOff);
    EXPECT_GT(ShotsIn(battle, 3), 0);
    battle.Send(stop);
    battle.RunSeconds(1.1);
    EXPECT_EQ(ShotsIn(battle, 3), 0);
    battle.Send(resume);
    EXPECT_GT(ShotsIn(battle, 15), 0);
    EXPECT_EQ(battle.Count(v1::Event::kCommandRejected), 0);
  }
}

TEST(MissionCommands, APatchSpreadsThroughExtendsAndSurvivesASave) {
  const auto model = ModelFromYaml(
      std::string("level: range\nfactions: {red: {hostile_to: [blue]}, blue: {}}") + kStandOff);
  SerialExecutor executor;
  Match first(model, 1);
  first.Step(std::array{ParseCommand("patch {sets: 'archetypes.rifleman.health=40' sets: "
                                     "'weapons.assault-rifle-b.magazine=3'}")},
             executor);
  EXPECT_EQ(first.state().world.bodies[0].health, 40);
  Match second(model, LoadState(SaveState(first.state())).value());
  for (int tick = 0; tick < 300; ++tick) {
    first.Step({}, executor);
    second.Step({}, executor);
  }
  EXPECT_EQ(DiffStates(first.state(), second.state()), std::nullopt);
  EXPECT_LE(second.state().world.guns[0].magazine().loaded, 3);
}

TEST(MissionCommands, BadOnesAreRefusedWithTheirCause) {
  Battle battle = Battle::OnFlatGround(kStandOff);
  battle.Send("join_player {name: 'p' faction: 'blue'}");
  battle.Step();
  const std::vector<std::pair<std::string, std::string>> refusals = {
      {"patch {sets: 'archetypes.hardy.helth=1'}", "did you mean 'health'?"},
      {"patch {sets: 'archetypes.hardy.health=0'}", "too small"},
      {"patch {sets: 'spawns.a.count=5'}", "spawns cannot be changed in mid-match"},
      {"patch {sets: 'level=town'}", "cannot be changed in mid-match"},
      {"add_skill {who: 'a' skill: 'mele'}", "did you mean 'melee'?"},
      {"move_to {who: 'p' to {x: 1}}", "is a player"},
      {"move_to {who: 'a'}", "missing"},
      {"face {who: 'a' towards {x: nan}}", "NaN"},
      {"sequence {who: 'a' steps {wait: -1}}", "step 1: -1 is not a time"},
      {"sequence {who: 'a' steps {wait: 1 watchful: true}}", "watchful goes with"},
      {"sequence {who: 'a' steps {wait: 1} break_on: 'damage'}", "did you mean 'damaged'?"},
      {"after {timer: 'x'}", "defines no timer.x"},
      {"signal {name: 'cheat' sender: 'p'}", "not among the scenario's player_signals"},
      {"emit {name: 'x' data {fields {key: 'n' value {number_value: nan}}}}", "NaN"},
      {"give_ammunition {who: 'p'}", "rounds is 0"}};
  for (const auto& [command, cause] : refusals)
    EXPECT_THAT(MessageOf(CheckCommand(battle.model(), battle.state(), ParseCommand(command))),
                HasSubstr(cause));
}

TEST(MissionCommands, APlayerGetsWeaponsAndRounds) {
  Battle battle = Battle::OnFlatGround(kStandOff);
  battle.Send("join_player {name: 'p' faction: 'blue'}");
  battle.Send("give_weapon {who: 'players' weapon: 'shotgun-pump-a'}");
  battle.Send("give_ammunition {who: 'p' rounds: 7 weapon: 'shotgun-pump-a'}");
  battle.Step();
  const PlayerView view = ViewPlayer(battle.model(), battle.state(), battle.SlotOf("p"));
  EXPECT_EQ(view.ammunition.at(2).reserve, 48 + 7);
  EXPECT_EQ(view.ammunition.at(1).reserve, 120);
}

TEST(MissionCommands, RevealTellsOfOneMomentAndIsLogged) {
  Battle battle = Battle::OnFlatGround(kStandOff);
  battle.Send("teleport {who: 'b' to {x: -90 z: -90}}");
  battle.Send("reveal {who: 'a' target: 'b'}");
  battle.Send("teleport {who: 'b' to {x: 90 z: -90}}");
  battle.RunSeconds(4);
  EXPECT_EQ(battle.Events(v1::Event::kRevealed, "a").at(0).revealed().contact(), "b");
  EXPECT_LT(battle["a"].position.x, -5);
}

TEST(MissionCommands, AChangeOfHostilityHoldsAtOnce) {
  Battle battle = Battle::Scripted(R"(
spawns: [{name: a, faction: red, at: [0, 0, 0]}, {name: b, faction: blue, at: [0, 0, 40]}])",
                                   R"(
function on.start()
  set_hostility("red", "blue", false)
  print(are_enemies("a", "b"))
  after(1, "war")
end
function timer.war()
  set_hostility("red", "blue", true)
  print(are_enemies("a", "b"))
  reveal("a", "b")
end)");
  battle.RunSeconds(2);
  EXPECT_THAT(battle.Printed(), testing::ElementsAre("false", "true"));
  EXPECT_EQ(battle.Count(v1::Event::kRevealed, "a"), 1);
}

TEST(MissionCommands, AsAPointAZoneIsWithWhomItFollows) {
  Battle battle = Battle::Scripted(R"(
zones: {escort: {at: [0, 0, 0], radius: 3, follow: a}}
spawns: [{name: a, faction: red, at: [30, 0, 0]}])",
                                   R"(function on.start() print(distance("a", "escort") < 1) end)");
  battle.RunSeconds(0.1);
  EXPECT_THAT(battle.Printed(), testing::ElementsAre("true"));
}

TEST(MissionCommands, ACancelledOrderLeavesTheSoldierWhereItIs) {
  Battle battle = Battle::OnFlatGround(
      "spawns: [{name: a, faction: red, at: [0, 0, 0], advance_to: [0, 0, 90]}]");
  battle.RunSeconds(3);
  battle.Send("cancel_order {who: 'a'}");
  const Vec3 stopped = battle["a"].position;
  battle.RunSeconds(5);
  EXPECT_LT(Distance(battle["a"].position, stopped), 1);
}

TEST(MissionCommands, ARemovedSkillFreesItsClaimInMidFight) {
  Battle battle = Battle::On(GroundWith({{{-2, 0, 0}, {2, 1.2, 0.4}}}), R"(
turrets: {gun: {at: [8, 0, -3], facing: 0}}
spawns:
  - {name: a, faction: red, at: [0, 0, -2], grenades: []}
  - {name: c, faction: red, at: [9, 0, -6], skills: [idle, open_combat], combat_behavior: standing}
  - {name: b, faction: blue, archetype: dummy, at: [0, 0, 14], invulnerable: true})");
  ASSERT_TRUE(battle.RunUntil([&] { return battle.MindOf("a").position.cover != kNoCover; }, 5));
  battle.Send("remove_skill {who: 'a' skill: 'cover'}");
  battle.RunSeconds(0.1);
  EXPECT_EQ(battle.SkillOf("a"), "open_combat");
  EXPECT_EQ(battle.MindOf("a").position.cover, kNoCover);

  battle.Send("add_skill {who: 'a' skill: 'turret'}");
  ASSERT_TRUE(battle.RunUntil([&] { return battle.BodyOf("a").turret == 0; }, 6));
  battle.Send("add_skill {who: 'c' skill: 'turret'}");
  battle.RunSeconds(3);
  EXPECT_NE(battle.SkillOf("c"), "turret");
  battle.Send("remove_skill {who: 'a' skill: 'turret'}");
  battle.Send("add_skill {who: 'a' skill: 'cover'}");
  EXPECT_TRUE(battle.RunUntil([&] { return battle.BodyOf("c").turret == 0; }, 15));
}

TEST(MissionCommands, AnySkillCanComeAndGoAtAnyMoment) {
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    Battle battle(
        BuiltInModel("duel", {"spawns.red.respawn_seconds=1", "spawns.blue.respawn_seconds=1",
                              "turrets.gun={at: [10, 0, 8], facing: 270}"}),
        seed);
    Random dice(seed, 0, 0, "skills");
    while (battle.seconds() < 60) {
      const std::vector<SkillRules>& skills = battle.model().rules.skills;
      const std::string skill = skills[dice.Below(skills.size())].name;
      const char* verb = dice.Chance(0.6F) ? "add_skill" : "remove_skill";
      const std::string who = absl::StrFormat("red.%d", 1 + dice.Below(8));
      battle.Send(absl::StrFormat("%s {who: '%s' skill: '%s'}", verb, who, skill));
      battle.RunSeconds(0.1);
      // One who is on a link changes nothing until it lands.
      if (verb[0] == 'r' && battle[who].alive && !battle.BodyOf(who).traversal.active()) {
        ASSERT_NE(battle.SkillOf(who), skill);
      }
    }
    EXPECT_GT(battle.Count(v1::Event::kKilled), 0);
  }
}

TEST(Appearances, ALookIsPickedFromTheSeedAndKeepsToItsCollections) {
  const auto parts_by_seed = [](uint32_t seed) {
    Battle battle = Battle::OnFlatGround(R"(
looks:
  armed: {collections: [[axe, club]]}
  crowd: {parts: [body], collections: [{parts: [basket], looks: [armed]}, {parts: [hat], chance: 0.5}]}
spawns: [{name: folk, faction: red, archetype: dummy, look: crowd, at: [0, 0, 0], count: 60, radius: 9}])",
                                         seed);
    std::vector<std::string> outfits;
    for (const Character& character : battle.state().roster.characters) {
      outfits.emplace_back();
      for (const uint32_t part : character.parts)
        outfits.back() += battle.model().rules.mission.parts[part] + " ";
    }
    return outfits;
  };
  const std::vector<std::string> outfits = parts_by_seed(1);
  EXPECT_THAT(std::set(outfits.begin(), outfits.end()),
              testing::ElementsAre("axe body ", "axe body hat ", "basket body ", "basket body hat ",
                                   "body club ", "body club hat "));
  EXPECT_EQ(outfits, parts_by_seed(1));
  EXPECT_NE(outfits, parts_by_seed(2));
}

TEST(Appearances, ActionsGoThroughTheRemapOfTheClassOrOfTheCharacter) {
  Battle battle = Battle::OnFlatGround(R"(
animation_remaps: {limping: {extends: brute, actions: {run: hobble}}}
spawns: [{name: a, faction: red, archetype: brute, at: [0, 0, 0], advance_to: [0, 0, 90]}])");
  for (const auto& [remap, animation] :
       {std::pair{"", "lope"}, {"limping", "hobble"}, {"light", "run"}}) {
    battle.Send(absl::StrFormat("set_remap {who: 'a' animation_remap: '%s'}", remap));
    battle.RunSeconds(1);
    EXPECT_EQ(battle.model().animations.names[battle["a"].animation], animation);
  }
  EXPECT_THAT(
      MessageOf(ScriptedModel(GroundWith({}), "animation_remaps: {odd: {actions: {fier: x}}}", "")
                    .status()),
      HasSubstr("did you mean 'fire'?"));
}

}  // namespace
}  // namespace enfilade
