#include "server/tools/report/death_meter.h"

#include <string>

#include <gmock/gmock.h>

#include "server/tools/report/death_account.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

using ::testing::ElementsAre;
using ::testing::Pair;

// `shooter` stands and fires, and `walker` and `prey` never fire back.
constexpr const char* kDeathKinds = R"(
archetypes:
  shooter: {extends: rifleman, skills: [idle, open_combat], combat_behavior: standing, grenades: []}
  prey: {extends: dummy, health: 20}
  walker: {extends: prey, skills: [patrol]}
)";

class MeteredBattle {
 public:
  explicit MeteredBattle(const std::string& yaml, const std::vector<Box>& boxes = {})
      : battle(Battle::On(GroundWith(boxes), kDeathKinds + yaml)) {}

  void Run(double seconds) {
    for (const double end = battle.seconds() + seconds; battle.seconds() < end;) {
      battle.Step();
      meter_.Observe(battle.model(), battle.state());
    }
  }

  v1::DeathAccount Blue() const {
    const auto& factions = meter_.deaths().factions();
    return factions.contains("blue") ? factions.at("blue") : v1::DeathAccount();
  }

  Battle battle;

 private:
  DeathMeter meter_;
};

TEST(DeathMeter, TellsOfOneWhoIsShotFromBehindByTwo) {
  MeteredBattle match(R"(
spawns:
  - {faction: red, archetype: shooter, at: [0, 0, 0]}
  - {faction: red, archetype: shooter, at: [3, 0, 0]}
  - {faction: blue, archetype: prey, at: [0, 0, 15], health: 100})");
  match.Run(30);
  const v1::DeathAccount account = match.Blue();
  EXPECT_EQ(account.by_enemies(), 1);
  EXPECT_TRUE(AddsUp(account));
  EXPECT_THAT(account.stance(), ElementsAre(Pair("standing", 1)));
  EXPECT_THAT(account.motion(), ElementsAre(Pair("still", 1)));
  EXPECT_THAT(account.awareness(), ElementsAre(Pair("unaware", 1)));
  EXPECT_THAT(account.range(), ElementsAre(Pair("10 to 20 m", 1)));
  EXPECT_THAT(account.weapon(), ElementsAre(Pair("assault-rifle-b", 1)));
  EXPECT_THAT(account.guns_on_victim(), ElementsAre(Pair(2, 1)));
  EXPECT_THAT(account.guns_on_killer(), ElementsAre(Pair(0, 1)));
  EXPECT_THAT(account.guns_of_killers(), ElementsAre(Pair(2, 1)));
}

TEST(DeathMeter, TellsOfOneWhoDiesOnTheMove) {
  MeteredBattle match(R"(
patrol_paths: {away: {points: [[0, 0, 6], [0, 0, 48]]}}
spawns:
  - {faction: red, archetype: shooter, at: [0, 0, 0]}
  - {faction: blue, archetype: walker, at: [0, 0, 5], patrol_path: away})");
  match.Run(15);
  const v1::DeathAccount account = match.Blue();
  EXPECT_THAT(account.motion(), ElementsAre(Pair("moving", 1)));
  EXPECT_THAT(account.skill(), ElementsAre(Pair("patrol", 1)));
}

TEST(DeathMeter, CountsTheGunOfAVictimWhoFightsBack) {
  MeteredBattle match(R"(
weapons: {assault-rifle-b: {magazine: 1000}}
spawns:
  - {faction: red, archetype: shooter, at: [0, 0, 0], invulnerable: true}
  - {faction: blue, archetype: shooter, at: [0, 0, 8], facing: 180})");
  match.Run(30);
  const v1::DeathAccount account = match.Blue();
  EXPECT_THAT(account.awareness(), ElementsAre(Pair("aiming at it", 1)));
  EXPECT_THAT(account.guns_on_killer(), ElementsAre(Pair(1, 1)));
  EXPECT_THAT(account.guns_of_victims(), ElementsAre(Pair(1, 1)));
}

// The shooter is unarmed, and the test deals the blow.
constexpr const char* kWatcherAndPrey = R"(
spawns:
  - {name: red, faction: red, archetype: shooter, weapon_skill: none, at: [0, 0, 0]}
  - {name: blue, faction: blue, archetype: prey, at: [0, 0, 10]})";
constexpr const char* kDeathBlow = "damage {who: 'blue' amount: 500 by: 'red'}";

TEST(DeathMeter, TimesTheKillersViewFromItsLastBreak) {
  const auto view_after = [](const std::vector<std::pair<const char*, double>>& stays) {
    MeteredBattle match(kWatcherAndPrey, {{{5, 0, 8}, {15, 3, 9}}});
    for (const auto& [x, seconds] : stays) {
      match.battle.Send(std::string("teleport {who: 'blue' to {z: 10 x: ") + x + "}}");
      match.Run(seconds);
    }
    match.battle.Send(kDeathBlow);
    match.Run(0.1);
    const v1::DeathAccount account = match.Blue();
    EXPECT_THAT(account.weapon(), ElementsAre(Pair("other", 1)));
    return account.time_in_view().empty() ? "" : account.time_in_view().begin()->first;
  };
  EXPECT_EQ(view_after({{"0", 12}}), "8 s or more");
  EXPECT_EQ(view_after({{"0", 12}, {"10", 1}}), "unseen");
  EXPECT_EQ(view_after({{"0", 12}, {"10", 1}, {"0", 3.5}}), "2 to 4 s");
}

TEST(DeathMeter, JudgesTheDownedAsTheyFellAndOnlyIfTheyDie) {
  MeteredBattle match(std::string("  frail: {extends: prey, downed_time: 5}") + R"(
spawns:
  - {name: red, faction: red, archetype: dummy, at: [0, 0, 0]}
  - {name: blue, faction: blue, archetype: frail, at: [0, 0, 5]})");
  match.battle.Send(kDeathBlow);
  match.Run(1);
  EXPECT_EQ(match.Blue().deaths(), 0);
  match.battle.Send("teleport {who: 'red' to {z: -40}}");
  match.Run(6);
  const v1::DeathAccount account = match.Blue();
  EXPECT_EQ(account.deaths(), 1);
  EXPECT_THAT(account.range(), ElementsAre(Pair("under 10 m", 1)));
}

TEST(DeathMeter, BlamesNoEnemyForADeathByCommand) {
  MeteredBattle match(kWatcherAndPrey);
  match.battle.Send("set_health {who: 'blue' health: 0}");
  match.Run(0.1);
  EXPECT_EQ(match.Blue().deaths(), 1);
  EXPECT_EQ(match.Blue().by_enemies(), 0);
}

TEST(DeathMeter, NamesABlowAndAGrenade) {
  MeteredBattle brawl(R"(
spawns:
  - {faction: red, archetype: brute, at: [0, 0, 0]}
  - {faction: blue, archetype: prey, at: [0, 0, 6]})");
  brawl.Run(15);
  EXPECT_THAT(brawl.Blue().weapon(), ElementsAre(Pair("melee", 1)));

  MeteredBattle blast(R"(
player_spawns: [{faction: red, at: [0, 0, 0]}]
spawns: [{faction: blue, archetype: prey, at: [0, 0, 1.5]}])");
  blast.battle.Send("join_player {name: 'hero' faction: 'red'}");
  blast.Run(0.1);
  blast.battle.Send("set_input {player: 'hero' input {pitch: -89 throw_grenade: true}}");
  blast.Run(8);
  EXPECT_THAT(blast.Blue().weapon(), ElementsAre(Pair("frag", 1)));
}

}  // namespace
}  // namespace enfilade
