// A scripted player goes through each built-in mission.
#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "core/sim/commands/commands.h"
#include "tests/support/battle.h"
#include "tests/support/scripted_player.h"

namespace enfilade {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::IsEmpty;

class Missions : public testing::Test {
 protected:
  void Begin(const std::string& scenario, const std::vector<std::string>& sets = {}) {
    battle.emplace(BuiltInModel(scenario, sets));
    hero.emplace(*battle);
  }

  void TearDown() override { EXPECT_THAT(battle->ScriptErrors(), IsEmpty()); }

  int Count(v1::Event::KindCase kind, const std::string& actor = "") const {
    return battle->Count(kind, actor);
  }

  bool Await(v1::Event::KindCase kind, int count, double seconds) {
    return hero->WaitUntil([&] { return Count(kind) >= count; }, seconds);
  }

  std::vector<std::string> Endings() const {
    std::vector<std::string> endings;
    for (const v1::Event& event : battle->Events(v1::Event::kSequenceEnded))
      endings.push_back(event.sequence_ended().how());
    return endings;
  }

  std::vector<std::string> Lines() const {
    std::vector<std::string> lines;
    for (const v1::Event& event : battle->Events(v1::Event::kSaid))
      lines.push_back(event.said().line());
    return lines;
  }

  bool HasSaid(const std::string& line) const { return std::ranges::count(Lines(), line) > 0; }
  std::string Caption(const std::string& name) const {
    for (const auto& caption : battle->state().mission.captions) {
      if (caption.name == name) return caption.text;
    }
    return "";
  }
  std::string Winner() const {
    return std::string(ViewMatch(battle->model(), battle->state()).winner);
  }
  Vec3 PositionOf(const std::string& name) const { return (*battle)[name].position; }

  void FightToTheEnd(double seconds) {
    hero->fights = true;
    hero->WaitUntil([&] { return battle->state().outcome.ended; }, seconds);
  }

  std::optional<Battle> battle;
  std::optional<ScriptedPlayer> hero;
};

const std::vector<std::string> kHardyHero = {"archetypes.player.health=5000"};

class Ambush : public Missions {
 protected:
  void SpringIt() {
    Begin("ambush", kHardyHero);
    hero->WaitUntil([] { return false; }, 2);
    EXPECT_FALSE(FindCharacter(battle->state(), "creatures.1"));
    ASSERT_TRUE(hero->GoTo({-36, 0, -33}));
    EXPECT_TRUE(FindCharacter(battle->state(), "creatures.3"));
  }
};

TEST_F(Ambush, UndisturbedTheCreaturesRunTheWholeWall) {
  SpringIt();
  hero->GoTo({-49, 0, -27});
  ASSERT_TRUE(Await(v1::Event::kSequenceEnded, 3, 25));
  EXPECT_THAT(Endings(), Each("finished"));
  const std::vector<v1::Event> links = battle->Events(v1::Event::kLinkTaken, "creatures.2");
  EXPECT_EQ(links.at(0).link_taken().action(), "leap");
  EXPECT_EQ(links.at(1).link_taken().action(), "pounce");
  EXPECT_TRUE(Await(v1::Event::kStruck, 1, 15));
  FightToTheEnd(30);
  EXPECT_EQ(Winner(), "blue");
}

TEST_F(Ambush, ACreatureBreaksOffWhenItSeesThePlayer) {
  SpringIt();
  hero->GoTo({-39, 0, -35.5});
  ASSERT_TRUE(Await(v1::Event::kSequenceEnded, 1, 20));
  EXPECT_THAT(Endings(), ElementsAre("identified"));
  EXPECT_TRUE(Await(v1::Event::kStruck, 1, 15));
}

TEST_F(Ambush, ACreatureBreaksOffWhenHurtAndTheOthersRunOn) {
  SpringIt();
  hero->GoTo({-28, 0, -26});
  hero->fights = true;
  ASSERT_TRUE(Await(v1::Event::kSequenceEnded, 1, 20));
  EXPECT_THAT(Endings(), ElementsAre("damaged"));
  EXPECT_EQ(battle->state().mission.sequences.size(), 2);
}

class CatAndMouse : public Missions {
 protected:
  void EnterAndSeeItPlay() {
    Begin("cat_and_mouse", kHardyHero);
    hero->WaitUntil([] { return false; }, 3);
    EXPECT_EQ(Count(v1::Event::kStruck), 0);
    ASSERT_TRUE(hero->GoTo({-39.5, 0, -22.5}));
    ASSERT_TRUE(Await(v1::Event::kPropBroken, 1, 8));
    EXPECT_EQ(Count(v1::Event::kPropDamaged, "creature"), 3);
    for (const Vec3 corner :
         {Vec3(-39.2, 0, -28.8), Vec3(-51.8, 0, -28.8), Vec3(-44.3, 0, -20.2)}) {
      const auto lurks_there = [&] {
        return Distance(PositionOf("creature"), corner) < 1 &&
               (*battle)["creature"].action == Action::kPlay;
      };
      ASSERT_TRUE(hero->WaitUntil(lurks_there, 6));
    }
    EXPECT_EQ(Count(v1::Event::kDamaged), 0);
  }

  bool Attacks(double seconds) {
    return hero->WaitUntil([&] { return Count(v1::Event::kDamaged, ScriptedPlayer::kName) > 0; },
                           seconds);
  }
};

TEST_F(CatAndMouse, ItPlaysUntilItsTimerEnds) {
  EnterAndSeeItPlay();
  ASSERT_TRUE(Attacks(25));
  EXPECT_GT(
      battle->seconds() - battle->SecondsAt(battle->Events(v1::Event::kPropBroken).at(0).tick()),
      20);
  FightToTheEnd(20);
  EXPECT_EQ(Winner(), "blue");
}

TEST_F(CatAndMouse, ItPlaysUntilItIsHurt) {
  EnterAndSeeItPlay();
  while (Count(v1::Event::kDamaged) == 0) {
    ASSERT_LT(battle->seconds(), 120);
    hero->Step(Vec2(0), Raised(PositionOf("creature"), 0.7F));
  }
  EXPECT_TRUE(Attacks(4));
  EXPECT_THAT(Endings(), ElementsAre("finished", "damaged"));
}

using SniperPerch = Missions;

TEST_F(SniperPerch, TheyHideWhileHeIsUpAndAttackWhenHeComesDown) {
  Begin("sniper_perch", {"archetypes.sniper.health=5000"});
  const auto all_hide = [&] {
    return std::ranges::all_of(
        std::array{"creatures.1", "creatures.2", "creatures.3"}, [&](const char* name) {
          return battle->SkillOf(name) == "flee" && (*battle)[name].stance == Stance::kCrouching &&
                 !battle->IsClear(battle->BodyOf(ScriptedPlayer::kName).eye(),
                                  battle->BodyOf(name).eye());
        });
  };
  const auto take_ladder = [&](Vec3 from, float facing) {
    hero->GoTo(from, 5);
    hero->Face(facing);
    hero->uses = true;
    const bool took = Await(v1::Event::kLinkTaken, Count(v1::Event::kLinkTaken) + 1, 1);
    hero->uses = false;
    return took;
  };
  ASSERT_TRUE(hero->WaitUntil(all_hide, 10));
  EXPECT_FALSE(hero->WaitUntil([&] { return !all_hide(); }, 30));

  ASSERT_TRUE(take_ladder({-36.2, 2.6, 31.2}, 270));
  ASSERT_TRUE(Await(v1::Event::kDamaged, 1, 15));
  ASSERT_TRUE(take_ladder({-37.9, 0, 31.2}, 90));
  EXPECT_TRUE(hero->WaitUntil(all_hide, 20));

  ASSERT_TRUE(take_ladder({-36.2, 2.6, 31.2}, 270));
  hero->weapon_slot = 1;
  FightToTheEnd(60);
  EXPECT_EQ(Winner(), "blue");
}

class Companion : public Missions {
 protected:
  bool FollowUntil(const std::function<bool()>& done, double seconds) {
    for (const double last = battle->seconds() + seconds;
         !done() && battle->seconds() < last && !battle->state().outcome.ended;) {
      if (Distance(PositionOf("mara"), PositionOf(ScriptedPlayer::kName)) > 5)
        hero->GoTo(PositionOf("mara"), 0.5, done);
      hero->Step();
    }
    return done();
  }

  void FollowHerToTheSquare() {
    Begin("companion", kHardyHero);
    hero->fights = true;
    ASSERT_TRUE(FollowUntil([&] { return HasSaid("run"); }, 120));
    EXPECT_THAT(battle->TicksOfSkill("mara", "errand"), testing::Not(IsEmpty()));
    EXPECT_GT(Count(v1::Event::kShot, "mara"), 0);
    EXPECT_EQ(Count(v1::Event::kGroupWipedOut), 1);

    ASSERT_TRUE(FollowUntil([&] { return battle->SkillOf("mara") == "script"; }, 6));
    const int shots = Count(v1::Event::kShot, "mara");
    ASSERT_TRUE(FollowUntil([&] { return HasSaid("winch"); }, 20));
    EXPECT_EQ(Count(v1::Event::kShot, "mara"), shots) << "on this leg she is heedless";

    hero->fights = false;
    FollowUntil([] { return false; }, 30);
    EXPECT_GT(Count(v1::Event::kShot, "mara"), shots);
    EXPECT_LT(Distance(PositionOf("mara"), Vec3(-11, 0, 9)), 7.1);
    hero->fights = true;
  }

  void ExpectSheLeadsOut() {
    EXPECT_TRUE(FollowUntil([&] { return Winner() == "blue"; }, 30));
    EXPECT_THAT(Lines(), testing::IsSupersetOf({"follow_me", "clear_it", "run", "winch", "go"}));
  }
};

TEST_F(Companion, SheLeadsFightsAndHoldsUntilTheWinchIsUsed) {
  FollowHerToTheSquare();
  ASSERT_TRUE(hero->GoTo({-4, 0, 0}));
  EXPECT_FALSE(HasSaid("go"));
  hero->uses = true;
  ASSERT_TRUE(Await(v1::Event::kUsed, 1, 1));
  hero->uses = false;  // The same key vaults.
  ExpectSheLeadsOut();
}

TEST_F(Companion, TheGamesOwnSignalDoesAsWell) {
  FollowHerToTheSquare();
  battle->Send("signal {name: 'winch'}");
  ExpectSheLeadsOut();
}

class Stealth : public Missions {
 protected:
  void SneakToTheExit() {
    hero->crouches = true;
    for (const Vec3 point :
         {Vec3(-31, 0, -35.5), Vec3(-30, 0, -41), Vec3(-8, 0, -41.3), Vec3(3, 0, -40)})
      hero->GoTo(point);
  }

  const google::protobuf::Value& Result(const std::string& field) {
    result_ = battle->Events(v1::Event::kEmitted).at(0);
    return result_.emitted().data().fields().at(field);
  }

 private:
  v1::Event result_;
};

TEST_F(Stealth, TheGuardsCanBeSlippedPast) {
  Begin("stealth");
  SneakToTheExit();
  EXPECT_EQ(Winner(), "blue");
  EXPECT_EQ(Count(v1::Event::kIdentified), 0);
  EXPECT_EQ(battle->SkillOf("smoker"), "cap");
  EXPECT_EQ(battle->SkillOf("walker"), "patrol");
  EXPECT_FALSE(Result("alarm").bool_value());
}

TEST_F(Stealth, TheyCanBePickedOffInSilence) {
  Begin("stealth");
  hero->fights = true;
  for (const Vec3 point :
       {Vec3(-34, 0, -34), Vec3(-20, 0, -35), Vec3(-12, 0, -35), Vec3(3, 0, -40)})
    hero->GoTo(point);
  EXPECT_EQ(Winner(), "blue");
  EXPECT_EQ(Result("kills").number_value(), 3);
  EXPECT_FALSE(Result("alarm").bool_value());
}

TEST_F(Stealth, OneWhoIsSeenBringsTheReserve) {
  Begin("stealth");
  hero->GoTo({-20, 0, -27});
  ASSERT_TRUE(hero->WaitUntil([&] { return HasSaid("alarm"); }, 20));
  EXPECT_TRUE((*battle)["reserve.1"].alive);
  hero->WaitUntil([] { return false; }, 60);
  EXPECT_EQ(Winner(), "red");
}

using Courtyard = Missions;

TEST_F(Courtyard, ThreeWavesAreCountedOnScreenAndBeaten) {
  Begin("courtyard",
        {"archetypes.player.health=50000", "weapons.assault-rifle-b.reserve_rounds=5000"});
  hero->fights = true;
  EXPECT_EQ(Caption("wave"), "Wave 1 of 3 is coming");
  battle->Send("signal {name: 'ready' sender: 'hero'}");
  ASSERT_TRUE(Await(v1::Event::kEmitted, 1, 1));
  EXPECT_EQ(Caption("wave"), "Wave 1 of 3: 4 left");

  // He goes after them, and circles the last, which gets him round a shield.
  while (!battle->state().outcome.ended && battle->seconds() < 400) {
    const std::vector<Body>& bodies = battle->state().world.bodies;
    const auto enemy = std::ranges::find_if(bodies, [&](const Body& body) {
      return body.alive() && body.faction != (*battle)["mara"].faction;
    });
    const std::optional<NavPoint> behind =
        enemy == bodies.end() ? std::nullopt
                              : battle->model().level->navmesh().Nearest(
                                    enemy->position() - Lift(enemy->heading * 1.2F), 1);
    if (behind) hero->GoTo(behind->position, 0.2);
    hero->Step();
  }
  EXPECT_EQ(Winner(), "blue");
  EXPECT_THAT(Lines(), testing::IsSupersetOf({"wave1", "lull", "wave2", "wave3"}));
  EXPECT_THAT(battle->TicksOfSkill("mara", "turret"), testing::Not(IsEmpty()));
  EXPECT_EQ(Caption("wave"), "Wave 3 of 3: 0 left");
  EXPECT_EQ(Caption("outcome"), "All three waves are beaten");
}

TEST_F(Courtyard, MaraRevivesAPlayerAndTheLastLifeEndsIt) {
  Begin("courtyard", {"archetypes.companion.invulnerable=true"});
  battle->Send(
      "spawn {name: 'killer' faction: 'red' archetype: 'brute' at {x: 1 z: 9} facing: 135}");
  battle->Send("take_over {who: 'mara'}");
  battle->Send("set_health {who: 'hero' health: 1}");
  ASSERT_TRUE(Await(v1::Event::kDowned, 1, 5));
  battle->Send("remove {who: 'killer'}");
  battle->Send("release {who: 'mara'}");
  ASSERT_TRUE(Await(v1::Event::kRevived, 1, 8));
  for (int life = 0; life < 3; ++life) {
    EXPECT_EQ(Winner(), "");
    battle->Send("set_health {who: 'hero' health: 0}");
    battle->RunSeconds(5.1);
  }
  EXPECT_EQ(Winner(), "red");
}

class EveryMission : public testing::TestWithParam<const char*> {};

// Each new Match has a new Lua state.
TEST_P(EveryMission, GivesTheSameHashWhenSavedAndLoadedAtEveryTick) {
  const auto model = BuiltInModel(GetParam());
  EXPECT_THAT(Sandbox::Load(*model->rules.mission.script).value()->FindFaults(), IsEmpty());
  SerialExecutor executor;
  Match straight(model, 3);
  State saved = straight.state();
  for (std::vector<v1::Command> commands = StandInCommands(*model);
       saved.tick < 1200 && !saved.outcome.ended; commands.clear()) {
    straight.Step(commands, executor);
    Match loaded(model, LoadState(SaveState(saved)).value());
    loaded.Step(commands, executor);
    saved = loaded.state();
    ASSERT_EQ(HashState(saved), HashState(straight.state()))
        << DiffStates(saved, straight.state()).value_or("");
  }
}

INSTANTIATE_TEST_SUITE_P(BuiltIn, EveryMission,
                         testing::Values("ambush", "cat_and_mouse", "sniper_perch", "companion",
                                         "stealth", "courtyard"));

}  // namespace
}  // namespace enfilade
