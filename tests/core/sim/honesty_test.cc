// Two matches differ only in what an unperceived enemy does. No other mind may differ.
#include <optional>
#include <string>

#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "core/base/serial/field_diff.h"
#include "tests/support/battle.h"
#include "tests/support/lua_skills.h"

namespace enfilade {
namespace {

std::optional<std::string> FirstMindToDiffer(const State& a, const State& b, Slot except) {
  for (Slot slot = 0; slot < a.slots(); ++slot) {
    if (slot == except || a.world.bodies[slot].is_player) continue;
    std::optional<std::string> field = FirstDifference(a.minds[slot], b.minds[slot]);
    if (!field) field = FirstDifference(a.activities[slot], b.activities[slot]);
    if (!field) field = FirstDifference(a.intents[slot], b.intents[slot]);
    if (field) return absl::StrFormat("tick %d, slot %d: %s", a.tick, slot, *field);
  }
  if (const auto field = FirstDifference(a.squads, b.squads))
    return absl::StrFormat("tick %d, squads: %s", a.tick, *field);
  return std::nullopt;
}

bool JustPerceivedSomething(const Battle& battle) {
  const Beliefs& beliefs = battle.MindOf("a").beliefs;
  return std::max(beliefs.news_tick, beliefs.disturbed_tick) == battle.state().tick;
}

// A sealed cell in the middle of a battle, near enough to be sampled by everyone.
Mesh FieldWithCell() {
  return GroundWith({{{-4, 0, -4}, {4, 4, -3.7}},
                     {{-4, 0, 3.7}, {4, 4, 4}},
                     {{-4, 0, -4}, {-3.7, 4, 4}},
                     {{3.7, 0, -4}, {4, 4, 4}}});
}

TEST(Honesty, MovingOrKillingAnUnperceivedEnemyChangesNoMind) {
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    const auto begin = [&] {
      return Battle(ModelFromYaml(FieldWithCell(), R"(
factions: {red: {hostile_to: [blue]}, blue: {}, green: {hostile_to: [red, blue]}}
spawns:
  - {name: hidden, faction: green, archetype: dummy, at: [0, 0, 0], respawn_seconds: 6}
  - {faction: red, at: [-25, 0, 0], radius: 8, count: 20, squad_size: 4, advance_to: [8, 0, 0], respawn_seconds: 2}
  - {faction: blue, at: [25, 0, 0], radius: 8, count: 20, squad_size: 4, advance_to: [-8, 0, 0], respawn_seconds: 2})"),
                    seed);
    };
    Battle control = begin();
    Battle meddled = begin();
    Random dice(seed, 0, 0, "meddling");
    for (int tick = 0; tick < 900; ++tick) {
      const Vec2 place = dice.InDisc(3.2F);
      if (tick % 7 == 0)
        meddled.Send(
            absl::StrFormat("teleport {who: 'hidden' to {x: %f z: %f}}", place.x, place.y));
      if (tick == 300) meddled.Send("set_health {who: 'hidden' health: 0}");
      control.Step();
      meddled.Step();
      ASSERT_EQ(FirstMindToDiffer(control.state(), meddled.state(), 0), std::nullopt)
          << "seed " << seed;
    }
    EXPECT_GT(control.Count(v1::Event::kKilled), 10);
    EXPECT_GE(meddled.Count(v1::Event::kSpawned, "hidden"), 1);  // A stray grenade may add one.
  }
}

TEST(Honesty, ASkillInLuaLearnsNothingOfAnUnperceivedEnemy) {
  const auto model = ModelWithSkill(FieldWithCell(), R"(
skills: {nosy: {script: skill.lua}}
factions: {red: {hostile_to: [blue]}, blue: {}, green: {hostile_to: [red, blue]}}
archetypes: {rifleman: {skills: [idle, open_combat, hunting, dodge, nosy]}}
spawns:
  - {name: hidden, faction: green, archetype: dummy, at: [0, 0, 0]}
  - {faction: red, at: [-20, 0, 8], radius: 6, count: 8, advance_to: [8, 0, 8], respawn_seconds: 2}
  - {faction: blue, at: [20, 0, 8], radius: 6, count: 8, advance_to: [-8, 0, 8], respawn_seconds: 2})",
                                    kNosySkill)
                         .value();
  int kills = 0;
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    Battle control(model, seed);
    Battle meddled(model, seed);
    Random dice(seed, 0, 0, "meddling");
    for (int tick = 0; tick < 450; ++tick) {
      const Vec2 place = dice.InDisc(3.2F);
      meddled.Send(absl::StrFormat("teleport {who: 'hidden' to {x: %f z: %f}}", place.x, place.y));
      control.Step();
      meddled.Step();
      ASSERT_EQ(FirstMindToDiffer(control.state(), meddled.state(), 0), std::nullopt)
          << "seed " << seed;
    }
    EXPECT_THAT(control.ScriptErrors(), testing::IsEmpty());
    kills += control.Count(v1::Event::kKilled);
    EXPECT_FALSE(control.TicksOfSkill("rifleman-2.1", "nosy").empty());
  }
  EXPECT_GT(kills, 3 * TestSeeds());
}

TEST(Honesty, BehindAHutLeftOrRightMakesNoDifferenceUntilItIsSeenAgain) {
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    const auto go_behind = [&] {
      Battle battle = Battle::On(GroundWith({{{-6, 0, 14}, {6, 3, 20}}}), R"(
archetypes: {player: {invulnerable: true}}
spawns: [{name: a, faction: red, at: [0, 0, 0], facing: 25}]
player_spawns: [{faction: blue, at: [12, 0, 22]}])",
                                 seed);
      battle.Send("join_player {name: 'p' faction: 'blue'}");
      EXPECT_TRUE(battle.RunUntil([&] { return battle.TargetOf("a") == "p"; }, 3));
      battle.Send("set_input {player: 'p' input {move_x: -1}}");
      battle.RunUntil([&] { return battle["p"].position.x < 3; }, 5);
      return battle;
    };
    Battle left = go_behind();
    Battle right = go_behind();
    left.Send("set_input {player: 'p' input {move_x: -0.2}}");
    right.Send("set_input {player: 'p' input {move_x: 0.1 move_z: 0.1}}");

    const double hidden_since = left.seconds();
    const Slot player = left.SlotOf("p");
    while (left.seconds() < 30) {
      left.Step();
      right.Step();
      if (JustPerceivedSomething(left) || JustPerceivedSomething(right)) break;
      ASSERT_EQ(FirstMindToDiffer(left.state(), right.state(), player), std::nullopt);
    }
    EXPECT_GT(left.seconds(), hidden_since + 2);
    EXPECT_LT(left.seconds(), 30);
  }
}

TEST(Honesty, APickupThatAnUnseenEnemyTakesIsMissedOnlyOnSeeingItsPlace) {
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    const auto begin = [&](const char* thief_at) {
      Battle battle = Battle::On(GroundWith({{{-10, 0, 14}, {10, 3, 15}}}),
                                 absl::StrFormat(R"(
archetypes: {dummy: {dropped_weapon_time: 60}}
pickups: {medkit: {at: [0, 0, 17], health: 50}}
spawns:
  - {name: thief, faction: blue, archetype: dummy, weapon_skill: pistol, at: %s}
  - {name: a, faction: red, at: [0, 0, 0]})",
                                                 thief_at),
                                 seed);
      battle.Send("set_health {who: 'thief' health: 10}");
      battle.Send("set_health {who: 'a' health: 40}");
      battle.Step();
      battle.Send("set_health {who: 'thief' health: 0}");
      battle.Send("remove {who: 'thief'}");
      return battle;
    };
    Battle control = begin("[0, 0, 19]");
    Battle robbed = begin("[0, 0, 17]");
    ASSERT_EQ(robbed.Count(v1::Event::kPickedUp, "thief"), 1);
    const FactionId red = control["a"].faction;
    while (!robbed.IsClear(robbed.BodyOf("a").eye(), {0, 0.3, 19}) &&
           !robbed.IsClear(robbed.BodyOf("a").eye(), {0, 0.3, 17})) {
      control.Step();
      robbed.Step();
      ASSERT_EQ(FirstMindToDiffer(control.state(), robbed.state(), 0), std::nullopt);
      ASSERT_EQ(FirstDifference(control.state().factions[red], robbed.state().factions[red]),
                std::nullopt);
      ASSERT_LT(robbed.seconds(), 10);
    }
    EXPECT_EQ(robbed.SkillOf("a"), "resupply");
    EXPECT_TRUE(robbed.RunUntil(
        [&] { return !robbed.state().factions[red].items[0].IsThere(robbed.state().tick); }, 3));
    EXPECT_TRUE(control.RunUntil([&] { return control["a"].health == 90; }, 6));
  }
}

// Walls and huts at random, round a roofed vault that no bullet, blast or look can enter.
Mesh RandomFieldWithVault(Random& dice) {
  std::vector<Box> boxes = {{{-7, 0, -7}, {7, 4, -4}},
                            {{-7, 0, 4}, {7, 4, 7}},
                            {{-7, 0, -7}, {-4, 4, 7}},
                            {{4, 0, -7}, {7, 4, 7}},
                            {{-7, 4, -7}, {7, 7, 7}}};
  for (int i = 0; i < 30; ++i) {
    const Vec2 direction = dice.Direction();
    const Vec3 middle = Lift(direction * dice.Between(14, 30));
    const Vec3 half =
        dice.Chance(0.5F) ? Vec3(dice.Between(1, 3), 0, 0.2) : Vec3(0.2, 0, dice.Between(1, 3));
    boxes.push_back({middle - half, Raised(middle + half, dice.Chance(0.6F) ? 1.2F : 3)});
  }
  return GroundWith(boxes);
}

std::string RandomArmies(Random& dice) {
  std::string yaml = R"(
factions: {red: {hostile_to: [blue]}, blue: {}, green: {hostile_to: [red, blue]}, grey: {hostile_to: [red, blue]}}
weapons: {silenced-rifle-a: {sound_radius: 2}}
archetypes:
  player: {invulnerable: true}
  ghost: {extends: player, weapons: [silenced-rifle-a]}
player_spawns: [{faction: green, at: [0, 0, 0]}, {faction: grey, archetype: ghost, at: [2, 0, 2]}]
spawns:
)";
  constexpr std::array kBehaviors = {"mid_range", "close_range", "long_range", "flanker",
                                     "defender"};
  for (const char* faction : {"red", "blue", "red"}) {
    const Vec2 at = dice.Direction() * 42.0F;
    const int count = dice.In(Range<int>{3, 8});
    const int squad_size = dice.In(Range<int>{2, 5});
    const char* behavior = kBehaviors.at(dice.Below(kBehaviors.size()));
    absl::StrAppendFormat(&yaml,
                          "  - {faction: %s, at: [%f, 0, %f], radius: 4, count: %d, squad_size: "
                          "%d, combat_behavior: %s, "
                          "advance_to: [%f, 0, %f], respawn_seconds: 4}\n",
                          faction, at.x, at.y, count, squad_size, behavior, -at.x, -at.y);
  }
  return yaml;
}

std::string TeleportCommand(const std::string& who, Vec2 to) {
  return absl::StrFormat("teleport {who: '%s' to {x: %f z: %f}}", who, to.x, to.y);
}

// Which of the ways of knowing the minds have really used.
struct Coverage {
  int heard = 0;
  int told = 0;
  int predicted = 0;
  int grenades = 0;

  void Observe(const State& state, FactionId faction, BodyId lure) {
    const Track track = state.tracks[faction].Find(lure);
    for (Slot slot = 0; slot < state.slots(); ++slot) {
      const Mind& mind = state.minds[slot];
      const Contact* contact = mind.beliefs.Find(track);
      if (state.world.bodies[slot].faction != faction || contact == nullptr) continue;
      told += contact->source == Source::kTold ? 1 : 0;
      predicted += mind.target.track == track && mind.prediction.points.size() > 1 ? 1 : 0;
    }
    for (const Mind& mind : state.minds) heard += mind.beliefs.gunfire_tick == state.tick ? 1 : 0;
  }
};

// A lure shows itself, vanishes into the vault, and later fires from the middle of it: the same in
// both matches. In one of them it also wanders about in there, and a ghost fires unheard.
TEST(Honesty, InRandomBattlesWhatIsNeitherSeenNorHeardChangesNoMind) {
  Coverage coverage;
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    Random dice(seed, 0, 0, "scenario");
    Mesh mesh = RandomFieldWithVault(dice);
    const auto model = ModelFromYaml(std::move(mesh), RandomArmies(dice));
    Battle control(model, seed);
    Battle meddled(model, seed);
    const auto in_both = [&](const std::string& command) {
      control.Send(command);
      meddled.Send(command);
    };
    in_both("join_player {name: 'lure' faction: 'green'}");
    in_both("join_player {name: 'ghost' faction: 'grey'}");
    control.Send(TeleportCommand("ghost", {3, 3}));
    meddled.Send(TeleportCommand("ghost", {-3, -3}));
    meddled.Send("set_input {player: 'ghost' input {pitch: 80 fire: true}}");

    for (int tick = 0; tick < 1200; ++tick) {
      const int moment = tick % 400;
      if (moment == 30) in_both(TeleportCommand("lure", dice.Direction() * 35.0F));
      if (moment == 110 || moment == 350) in_both(TeleportCommand("lure", {0, 0}));
      if (moment > 110 && moment < 340 && moment % 9 == 0)
        meddled.Send(TeleportCommand("lure", dice.InDisc(2)));
      if (moment == 360) in_both("set_input {player: 'lure' input {pitch: 80 fire: true}}");
      if (moment == 370) in_both("set_input {player: 'lure' input {}}");
      control.Step();
      meddled.Step();
      ASSERT_EQ(FirstMindToDiffer(control.state(), meddled.state(), control.SlotOf("ghost")),
                std::nullopt)
          << "seed " << seed;
      const FactionId red = control.state().world.bodies[0].faction;
      coverage.Observe(control.state(), red,
                       {control.SlotOf("lure"), control.BodyOf("lure").generation});
    }
    coverage.grenades += control.Count(v1::Event::kGrenadeBurst);
    EXPECT_GT(meddled.Count(v1::Event::kShot, "ghost"), 50);
  }
  EXPECT_GT(coverage.heard, 0);
  EXPECT_GT(coverage.told, 0);
  EXPECT_GT(coverage.predicted, 0);
  EXPECT_GT(coverage.grenades, 0);
}

}  // namespace
}  // namespace enfilade
