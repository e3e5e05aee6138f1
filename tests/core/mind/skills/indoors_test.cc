// Clearing, holding and searching buildings.
#include <string>

#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "content/levels/builder.h"
#include "content/levels/built_in_levels.h"
#include "tests/support/battle.h"
#include "tests/support/random_house.h"

namespace enfilade {
namespace {

std::string YamlOf(Vec3 point) {
  return absl::StrFormat("[%f, %f, %f]", point.x, point.y, point.z);
}

int DeathsOf(const Battle& battle, std::string_view faction) {
  const auto& factions = battle.model().rules.factions;
  const auto found = std::ranges::find(factions, faction, &FactionRules::name);
  return battle.state().scores.at(found - factions.begin()).deaths;
}

struct Assaults {
  uint32_t wins = 0;
  int losses = 0;
};

// Four riflemen are sent into a house with shut doors, two of whose rooms are held.
Assaults AssaultRandomHouses(uint32_t fights, bool clear_rooms) {
  Assaults assaults;
  for (uint32_t seed = 1; seed <= fights; ++seed) {
    const RandomHouse house(1 + seed % 4, 1);
    std::string yaml = "doors:\n";
    for (const PlannedOpening& opening : house.openings) {
      if (!opening.is_door) continue;
      absl::StrAppendFormat(&yaml, "  d%d: {at: %s, size: [%f, 2.2, 0.1], facing: %f}\n",
                            yaml.size(), YamlOf(opening.at), opening.width_meters,
                            opening.facing_degrees);
    }
    const std::string first = YamlOf(house.rooms[1 + seed / 4 % 2]);
    const std::string second = YamlOf(house.rooms[3 + seed / 8 % 2]);
    absl::StrAppendFormat(&yaml, R"(
archetypes: {rifleman: {skill_params: {squad_combat: {clear_rooms: %s}}}}
zones: {first: {at: %s, radius: 3}, second: {at: %s, radius: 3}}
spawns:
  - {faction: red, at: %s, radius: 2, count: 4, squad_size: 4, advance_to: %s}
  - {faction: blue, at: %s, zone: first}
  - {faction: blue, at: %s, zone: second})",
                          clear_rooms ? "true" : "false", first, second, YamlOf(house.approach),
                          first, first, second);
    Battle battle = Battle::On(house.mesh, yaml, seed);
    battle.RunUntil([&] { return DeathsOf(battle, "red") == 4 || DeathsOf(battle, "blue") == 2; },
                    240);
    assaults.wins += DeathsOf(battle, "blue") == 2 && DeathsOf(battle, "red") < 4 ? 1 : 0;
    assaults.losses += DeathsOf(battle, "red");
  }
  return assaults;
}

TEST(ClearRoom, FourTakeAHouseFromTwoAndLoseAThirdFewerThanWithoutTheDrill) {
  const uint32_t fights = 5 * TestSeeds();
  const Assaults drilled = AssaultRandomHouses(fights, true);
  const Assaults plain = AssaultRandomHouses(fights, false);
  EXPECT_GE(drilled.wins * 100, fights * 85);
  EXPECT_LE(drilled.losses * 3, plain.losses * 2);
  RecordProperty("wins", drilled.wins);
  RecordProperty("losses", drilled.losses);
  RecordProperty("losses_without_the_drill", plain.losses);
}

// One room, whose only way in is at (0, 4).
Mesh HutWithOneDoor() {
  LevelBuilder level;
  level.Floor({-30, 30, -30, 30});
  level.House({-5, 5, -4, 4}, {.south = {Door(0, 1.2F)}});
  return level.Take();
}

TEST(WaryEntry, NoMoreThanTwoDieInADoorwayThatIsCamped) {
  for (const int squad_size : {4, 1}) {
    const uint32_t fights = 3 * TestSeeds();
    uint32_t prudent = 0;
    for (uint32_t seed = 1; seed <= fights; ++seed) {
      Battle battle = Battle::On(HutWithOneDoor(),
                                 absl::StrFormat(R"(
spawns:
  - {faction: red, at: [14, 0, 20], radius: 2, count: 4, squad_size: %d, advance_to: [0, 0, -2]}
  - {name: camper, faction: blue, at: [-3, 0, -2], facing: 25, combat_behavior: standing,
     skills: [idle, open_combat], skill_params: {idle: {look_angle: 0}}})",
                                                 squad_size),
                                 seed);
      battle.RunUntil([&] { return DeathsOf(battle, "blue") == 1; }, 90);
      prudent += DeathsOf(battle, "red") <= 2 ? 1 : 0;
    }
    EXPECT_GE(prudent * 100, fights * 90) << "in squads of " << squad_size;
  }
}

TEST(ClearRoom, AGrenadeAtTheStackEndsTheDrill) {
  Battle battle = Battle::On(HutWithOneDoor(), R"(
spawns: [{name: a, faction: red, at: [6, 0, 16], radius: 2, count: 4, squad_size: 4, advance_to: [0, 0, -2]}])");
  const Plan& plan = battle.state().squads.front().plan;
  const auto is_stacking = [&] {
    return plan.maneuver == Maneuver::kClear && Distance(battle["a.1"].position, {0, 0, 4}) < 5;
  };
  ASSERT_TRUE(battle.RunUntil(is_stacking, 20));
  battle.Send("show_grenade {name: 'g' grenade: 'frag' at {z: 5.5}}");
  EXPECT_TRUE(battle.RunUntil([&] { return plan.reason == "a grenade has scattered it"; }, 2));
}

TEST(HoldRoom, ADefenderAimsAtTheDoorwayFromOffItsLine) {
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    Battle battle = Battle::On(HutWithOneDoor(), R"(
zones: {hut: {at: [0, 0, 0], radius: 5}}
spawns: [{name: a, faction: red, at: [0, 0, 0], facing: 180, zone: hut}])",
                               seed);
    battle.RunSeconds(8);
    EXPECT_EQ(battle.SkillOf("a"), "hold_room");
    EXPECT_GT(std::abs(battle["a"].position.x), 1.2);
    const Vec2 to_door = Normalized(Vec2(0, 4) - Flat(battle["a"].position));
    EXPECT_GT(Dot(battle.BodyOf("a").heading, to_door), 0.95);
  }
}

TEST(Search, ADummyIsFoundInAnyRoomAndOnAnyRoofOfTheCompound) {
  const Mesh mesh = BuiltInLevel("compound").value();
  const std::shared_ptr<const Level> level = BakeForTest(mesh);
  std::vector<Vec3> hides = {{-20, 6.4, -14}, {7, 6.4, -5}, {12, 3.2, 12}};
  for (const Region& region : level->regions().data().regions) {
    if (region.is_room() && region.area > 4) hides.push_back(region.middle.position);
  }
  ASSERT_GE(hides.size(), 18);
  for (uint32_t seed = 1; seed <= hides.size() * TestSeeds() / 8; ++seed) {
    const std::string hide = YamlOf(hides[seed % hides.size()]);
    Battle battle = Battle::On(mesh,
                               absl::StrFormat(R"(
find_links: true
spawns:
  - {faction: red, at: [-10, 0, 26], radius: 2, count: 4, squad_size: 4, advance_to: [0, 0, 0]}
  - {faction: blue, archetype: dummy, at: %s})",
                                               hide),
                               seed);
    EXPECT_TRUE(battle.RunUntil([&] { return DeathsOf(battle, "blue") == 1; }, 600))
        << "seed " << seed << " at " << hide;
  }
}

TEST(Search, ItClimbsALadderToGroundThatNothingElseLeadsTo) {
  for (uint32_t seed = 1; seed <= (TestSeeds() + 1) / 2; ++seed) {
    Battle battle = Battle::On(GroundWith({{{0, 0, -8}, {16, 5, 8}}}), R"(
links: {ladder: {kind: ladder, from: [-1, 0, 0], to: [1, 5, 0]}}
spawns:
  - {faction: red, at: [-15, 0, 0], radius: 2, count: 4, squad_size: 4, advance_to: [-5, 0, 0]}
  - {faction: blue, archetype: dummy, at: [8, 5, 0]})",
                               seed);
    EXPECT_TRUE(battle.RunUntil([&] { return DeathsOf(battle, "blue") == 1; }, 400)) << seed;
  }
}

TEST(FoundLinks, ASoldierOnACrateDropsOffIt) {
  Battle battle = Battle::On(GroundWith({{{-1.5, 0, -1.5}, {1.5, 1.5, 1.5}}}), R"(
find_links: true
spawns: [{name: a, faction: red, at: [0, 1.5, 0], advance_to: [20, 0, 0]}])");
  EXPECT_TRUE(battle.RunUntil([&] { return battle.Count(v1::Event::kArrived) == 1; }, 15));
}

}  // namespace
}  // namespace enfilade
