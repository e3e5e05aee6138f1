#include <set>
#include <string>

#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "content/levels/built_in_levels.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

Battle BehindAWall(const Box& wall, const std::string& red, uint32_t seed = 1) {
  return Battle::On(GroundWith({wall}),
                    absl::StrFormat(R"(
spawns:
  - {name: a, faction: red, %s}
  - {name: d, faction: blue, archetype: dummy, invulnerable: true, at: [0, 0, 15]})",
                                    red),
                    seed);
}

const Box kLowWall{{-5, 0, 1}, {5, 1.2, 1.4}};

bool IsHiddenByRay(const Battle& battle, Slot slot, Vec3 threat) {
  const Body& body = battle.state().world.bodies[slot];
  return !battle.model().level->bvh().EitherClear(
      Raised(threat, 1.6F), Raised(body.position(), body.height_meters * kHeadShare),
      Raised(body.position(), body.height_meters * kChestShare));
}

TEST(Cover, HidesFiresAndReloadsOutOfSightAtLowAndHighCover) {
  for (const Box& wall : {kLowWall, Box{{-9, 0, 1}, {0, 3, 1.4}}}) {
    Battle battle = BehindAWall(wall, "at: [3, 0, -3]");
    ASSERT_TRUE(battle.RunUntil([&] { return battle["a"].action == Action::kHide; }, 6));
    int hidden = 0;
    int reloading = 0;
    int reloading_in_view = 0;
    battle.RunUntil(
        [&] {
          const bool unseen = IsHiddenByRay(battle, battle.SlotOf("a"), {0, 0, 15});
          hidden += unseen ? 1 : 0;
          reloading += battle["a"].action == Action::kReload ? 1 : 0;
          reloading_in_view += battle["a"].action == Action::kReload && !unseen ? 1 : 0;
          return false;
        },
        18);
    EXPECT_EQ(battle["a"].skill, "cover");
    EXPECT_GT(hidden, 90);
    EXPECT_GT(battle.Count(v1::Event::kShot), 30);
    EXPECT_LT(reloading_in_view, reloading / 4);
  }
}

TEST(Cover, EveryCoverChosenOnTheDemoLevelHidesFromItsThreatByRay) {
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    Battle battle = Battle::On(BuiltInLevel("demo").value(), R"(
spawns:
  - {faction: red, at: [-20, 0, 3], radius: 25, count: 12, advance_to: [20, 0, 0]}
  - {faction: blue, at: [20, 0, -3], radius: 25, count: 12, advance_to: [-20, 0, 0]})",
                               seed);
    int choices = 0;
    battle.RunUntil(
        [&] {
          for (const Mind& mind : battle.state().minds) {
            if (mind.position.chosen_tick != battle.state().tick || mind.position.cover == kNoCover)
              continue;
            const Cover& cover = battle.model().covers[mind.position.cover];
            const Vec3 eye = Raised(mind.beliefs.Find(mind.target.track)->position, 1.6F);
            const float head =
                cover.kind == CoverKind::kLow ? 1.15F * kHeadShare : 1.8F * kHeadShare;
            EXPECT_TRUE(
                battle.model().level->bvh().Occluded(eye, Raised(cover.hide.position, head)));
            ++choices;
          }
          return false;
        },
        20);
    EXPECT_GT(choices, 15);
  }
}

TEST(Cover, AFlankedSoldierMovesToTheOtherSide) {
  Battle battle = BehindAWall(kLowWall, "at: [3, 0, -1], invulnerable: true");
  battle.RunSeconds(4);
  ASSERT_EQ(battle["a"].skill, "cover");
  battle.Send("remove {who: 'd'}");
  battle.Send("spawn {name: 'flanker' faction: 'blue' archetype: 'dummy' at {z: -14}}");
  battle.Send("set_health {who: 'flanker' health: 100000}");
  battle.Send("teleport {who: 'a' to {x: 3 z: 0.5} facing: 180}");
  battle.RunSeconds(0.2);
  battle.Send("spawn {name: 'shooter' faction: 'blue' archetype: 'charger' at {x: 1 z: -30}}");
  EXPECT_TRUE(battle.RunUntil(
      [&] { return battle["a"].position.z > 1.4F && battle["a"].action == Action::kHide; }, 12));
}

TEST(Cover, FourShareOneWallInSeparatePlacesAndAllFire) {
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    Battle battle = BehindAWall(kLowWall, "at: [0, 0, -4], count: 4, radius: 1.5", seed);
    battle.RunSeconds(15);
    std::set<CoverId> covers;
    for (const std::string name : {"a.1", "a.2", "a.3", "a.4"}) {
      covers.insert(battle.MindOf(name).position.cover);
      EXPECT_GT(battle.Count(v1::Event::kShot, name), 10) << name << ", seed " << seed;
      EXPECT_EQ(battle[name].health, 100);
    }
    EXPECT_EQ(covers.size(), 4) << "seed " << seed;
    EXPECT_FALSE(covers.contains(kNoCover)) << "seed " << seed;
  }
}

TEST(Cover, TwoNearEqualCoversAndAJitteringThreatCauseAtMostOneSwitch) {
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    Battle battle =
        Battle::On(GroundWith({{{-4, 0, 1}, {-2, 1.2, 1.4}}, {{2, 0, 1}, {4, 1.2, 1.4}}}), R"(
spawns:
  - {name: a, faction: red, at: [0, 0, -2]}
  - {name: d, faction: blue, archetype: dummy, invulnerable: true, at: [0, 0, 15]})",
                   seed);
    ASSERT_TRUE(battle.RunUntil([&] { return battle.MindOf("a").position.cover != kNoCover; }, 3));
    Random dice(seed, 0, 0, "jitter");
    int switches = 0;
    for (int step = 0; step < 60; ++step) {
      const CoverId before = battle.MindOf("a").position.cover;
      const Vec2 place = dice.InDisc(2);
      battle.Send(absl::StrFormat("teleport {who: 'd' to {x: %f z: %f}}", place.x, 15 + place.y));
      battle.RunSeconds(0.5);
      if (battle.MindOf("a").position.cover != before) ++switches;
    }
    EXPECT_LE(switches, 1) << "seed " << seed;
  }
}

TEST(Cover, ADesignerCanTakeCoverAwayAndPutItBack) {
  for (const bool put_back : {false, true}) {
    Battle battle =
        Battle::On(GroundWith({kLowWall}),
                   absl::StrFormat(R"(
zones: {wall: {at: [0, 0, 1], radius: 8}}
no_cover: [wall]
cover_points: {%s}
spawns:
  - {name: a, faction: red, at: [0, 0, 0]}
  - {faction: blue, archetype: dummy, invulnerable: true, at: [0, 0, 14]})",
                                   put_back ? "end: {at: [4, 0, 0.5], facing: 0}" : ""));
    battle.RunSeconds(5);
    EXPECT_EQ(battle["a"].skill, put_back ? "cover" : "open_combat");
    EXPECT_EQ(battle["a"].position.x > 3.5F, put_back);
  }
}

}  // namespace
}  // namespace enfilade
