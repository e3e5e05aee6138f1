#include <optional>
#include <string>

#include <gmock/gmock.h>

#include "core/base/serial/field_diff.h"
#include "core/base/system/thread_pool.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

// Along X: a low wall at 0, and a terrace 3 m high from 10 to 20. Both cross the whole field.
Mesh AssaultCourse() {
  return GroundWith({{{-0.2, 0, -50}, {0.2, 1.1, 50}}, {{10, 0, -50}, {20, 3, 50}}});
}

Battle OnTheCourse(const std::string& yaml, const std::string& wall_fields = "") {
  return Battle::On(AssaultCourse(), R"(
links:
  wall: {kind: vault, from: [-0.8, 0, 0], to: [0.8, 0, 0])" +
                                         wall_fields + R"(}
  up: {kind: ladder, from: [9.3, 0, 0], to: [10.8, 3, 0], duration: 2, action: rope}
  down: {kind: drop, from: [19.3, 3, 0], to: [20.8, 0, 0]}
)" + yaml);
}

constexpr const char* kCourseRunner =
    "spawns: [{name: a, faction: red, at: [-10, 0, 3], advance_to: [30, 0, 0]}]\n";

std::vector<std::string> LinkActionsOf(const Battle& battle, const std::string& name) {
  std::vector<std::string> actions;
  for (const v1::Event& event : battle.Events(v1::Event::kLinkTaken, name))
    actions.push_back(event.link_taken().action());
  return actions;
}

TEST(Links, ASoldierFollowsAPlayerOverAVaultUpALadderAndDownADrop) {
  Battle battle = OnTheCourse(R"(
zones: {escort: {at: [-5, 0, 0], radius: 3, follow: p}}
spawns: [{name: a, faction: red, at: [-7, 0, 1], zone: escort}]
player_spawns: [{faction: red, at: [-5, 0, 0], radius: 0}])");
  battle.Send("join_player {name: 'p' faction: 'red'}");
  battle.Send("set_input {player: 'p' input {move_x: 1 facing: 90 use: true}}");
  ASSERT_TRUE(battle.RunUntil([&] { return battle["p"].action == Action::kLadder; }, 10));
  ASSERT_TRUE(battle.RunUntil([&] { return battle["p"].position.x > 30; }, 20));
  battle.Send("set_input {player: 'p' input {}}");
  battle.RunSeconds(15);
  EXPECT_LT(Distance(battle["a"].position, battle["p"].position), 3.5);
  EXPECT_THAT(LinkActionsOf(battle, "a"), testing::ElementsAre("vault", "rope", "drop"));
}

TEST(Links, ADropLeadsOneWay) {
  Battle battle =
      OnTheCourse("spawns: [{name: a, faction: red, at: [25, 0, 0], advance_to: [15, 3, 0]}]");
  battle.RunSeconds(10);
  EXPECT_EQ(battle.Count(v1::Event::kLinkTaken), 0);
  EXPECT_EQ(battle.Count(v1::Event::kArrived), 0);
}

TEST(Links, OnlyTheListedClassesUseOne) {
  Battle battle =
      OnTheCourse(kCourseRunner + std::string("character_classes: {acrobat: {extends: soldier}}"),
                  ", character_classes: [acrobat]");
  battle.RunSeconds(10);
  EXPECT_EQ(battle.Count(v1::Event::kLinkTaken), 0);
  EXPECT_EQ(battle.Count(v1::Event::kBlocked), 1);
}

TEST(Links, TwoQueuesPassOneAtATime) {
  Battle battle = OnTheCourse(R"(
archetypes: {rifleman: {skill_params: {advance: {approach_spread: 0}}}}
spawns:
  - {faction: red, at: [-10, 0, 0], count: 5, radius: 3, advance_to: [6, 0, 20]}
  - {faction: red, at: [6, 0, 0], count: 5, radius: 2, advance_to: [-10, 0, 20]})");
  const auto all_arrived = [&] {
    EXPECT_LE(std::ranges::count_if(battle.state().world.bodies,
                                    [](const Body& body) { return body.traversal.active(); }),
              1);
    return battle.Count(v1::Event::kArrived) == 10;
  };
  EXPECT_TRUE(battle.RunUntil(all_arrived, 40));
}

TEST(Links, ALongOneTakesItsDuration) {
  Battle battle = Battle::On(
      AssaultCourse(),
      kCourseRunner +
          std::string(
              "links: {wire: {kind: jump, from: [-10, 0, 0], to: [30, 0, 0], duration: 5}}"));
  ASSERT_TRUE(battle.RunUntil([&] { return battle["a"].action == Action::kJump; }, 5));
  const double began = battle.seconds();
  ASSERT_TRUE(battle.RunUntil([&] { return battle["a"].action != Action::kJump; }, 10));
  EXPECT_NEAR(battle.seconds() - began, 5, 0.1);
  EXPECT_NEAR(battle["a"].position.x, 30, 0.1);
}

TEST(Links, AnEndInTheAirIsNamed) {
  const auto model = ModelFromYaml(AssaultCourse(), "");
  Rules rules = model->rules;
  rules.links.push_back({.from = {{-5, 0, 0}}, .to = {{-5, 9, 0}, "links.rope.to"}});
  EXPECT_THAT(std::string(BuildLinks(rules, *model->level).status().message()),
              testing::HasSubstr("links.rope.to"));
}

// The far end is out of sight, so the soldier learns only by trying.
TEST(Honesty, ALinkThatFailsUnseenIsTriedAndThenReported) {
  const auto begin = [] {
    return OnTheCourse(R"(
blockers: {lid: {at: [11.3, 3, 0], size: [0.4, 0.1, 1], enabled: false}}
spawns: [{name: a, faction: red, at: [5, 0, 0], advance_to: [30, 0, 0]}])");
  };
  Battle control = begin();
  Battle meddled = begin();
  meddled.Send("set_blocker {name: 'lid' enabled: true}");
  while (control.Count(v1::Event::kLinkTaken) == 0 && control.seconds() < 10) {
    control.Step();
    meddled.Step();
    ASSERT_EQ(FirstDifference(control.MindOf("a"), meddled.MindOf("a")), std::nullopt);
  }
  EXPECT_TRUE(meddled.RunUntil([&] { return meddled.Count(v1::Event::kBlocked) == 1; }, 3));
  EXPECT_THAT(LinkActionsOf(control, "a"), testing::ElementsAre("rope"));
  EXPECT_THAT(LinkActionsOf(meddled, "a"), testing::IsEmpty());
}

TEST(Links, OneThatFailsEveryTimeIsLeftForAnother) {
  Battle battle = Battle::On(AssaultCourse(), R"(
links:
  near: {kind: ladder, from: [9.3, 0, 0], to: [10.8, 3, 0]}
  far: {kind: ladder, from: [9.3, 0, 20], to: [10.8, 3, 20]}
blockers: {lid: {at: [11.3, 3, 0], size: [0.4, 0.1, 1], enabled: false}}
spawns: [{name: a, faction: red, at: [5, 0, 0], advance_to: [16, 3, 0]}])");
  battle.Send("set_blocker {name: 'lid' enabled: true}");
  ASSERT_TRUE(
      battle.RunUntil([&] { return !battle.MindOf("a").navigator.failed_links.empty(); }, 5));
  ASSERT_TRUE(battle.RunUntil([&] { return battle.Count(v1::Event::kArrived) == 1; }, 30));
  ASSERT_EQ(battle.Count(v1::Event::kLinkTaken), 1);
  EXPECT_EQ(battle.Events(v1::Event::kLinkTaken)[0].link_taken().link(), "far");
  EXPECT_EQ(battle.Count(v1::Event::kBlocked), 0);
}

TEST(Links, AFoundVaultIsTakenWhereItSavesAWalk) {
  Battle battle =
      Battle::On(GroundWith({{{-0.2, 0, -20}, {0.2, 1.1, 20}}, {{-0.2, 0, 25}, {0.2, 3, 40}}}),
                 kCourseRunner + std::string("find_links: true"));
  for (const Link& link : battle.model().links) EXPECT_LT(link.from.position.z, 22);
  EXPECT_TRUE(battle.RunUntil([&] { return battle.Count(v1::Event::kArrived) == 1; }, 20));
  EXPECT_THAT(LinkActionsOf(battle, "a"), testing::ElementsAre("vault"));
}

TEST(Links, NoVaultIsFoundThroughAClipBrush) {
  const Box wall{{-0.2, 0, -20}, {0.2, 1.1, 20}};
  Mesh mesh = GroundWith({wall, {{-0.2, 1.1, -20}, {0.2, 6, 20}}});
  mesh.surfaces.resize(GroundWith({wall}).triangles.size(), Surface::kSolid);
  mesh.surfaces.resize(mesh.triangles.size(), Surface::kBlocksMovement);
  const Battle battle = Battle::On(mesh, kCourseRunner + std::string("find_links: true"));
  EXPECT_THAT(battle.model().links, testing::IsEmpty());
}

TEST(Determinism, FoundLinksSurviveThreadsAndReloading) {
  const auto model = ModelFromYaml(R"(
level: demo
find_links: true
factions: {red: {hostile_to: [blue]}, blue: {}}
spawns:
  - {faction: red, at: [-50, 0, 0], radius: 50, count: 40, advance_to: [50, 0, 0], respawn_seconds: 1}
  - {faction: blue, at: [50, 0, 0], radius: 50, count: 40, advance_to: [-50, 0, 0], respawn_seconds: 1}
  - {faction: red, skills: [], invulnerable: true, at: [-38, 0, -8], advance_to: [-35, 0, -8]})");
  const auto is_drop = [](const Link& link) { return link.rules.kind == LinkKind::kDrop; };
  EXPECT_TRUE(std::ranges::any_of(model->links, is_drop));
  SerialExecutor serial;
  ThreadPool pool(3);
  Match unbroken(model, 1);
  State reloaded = unbroken.state();
  int64_t taken = 0;
  for (int tick = 0; tick < 600; ++tick) {
    for (const Event& event : unbroken.Step({}, serial))
      taken += event.As<LinkTakenEvent>() ? 1 : 0;
    reloaded = LoadState(SaveState(reloaded)).value();
    Scratch fresh;
    Step(*model, reloaded, {}, fresh, pool);
    ASSERT_EQ(DiffStates(reloaded, unbroken.state()), std::nullopt);
  }
  EXPECT_GT(taken, 0);
}

}  // namespace
}  // namespace enfilade
