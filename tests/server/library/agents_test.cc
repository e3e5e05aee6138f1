// Learning agents: what they perceive, what they do not, and what their actions do.
#include <array>
#include <bit>
#include <cmath>

#include "tests/server/library/test_host.h"

namespace enfilade {
namespace {

// The agent stands at the origin and faces +Z. A wall stands 10 m to its left.
class Learner {
 public:
  explicit Learner(const std::string& more = "") {
    host.CreateOnRange("one", R"(
end_when: script
player_spawns: [{faction: blue, at: [0, 0, 0]}]
blockers: {wall: {at: [10, 0, 5], size: [0.5, 4, 20]}}
)" + more);
    Step();
  }

  void Send(const nlohmann::json& command) const {
    host.Call("SendCommands", {{"commands", {command}}});
  }

  void Place(const char* name, const char* faction, float x, float z,
             nlohmann::json fields = nlohmann::json::object()) const {
    fields.update({{"name", name}, {"faction", faction}, {"at", {{"x", x}, {"z", z}}}});
    Send({{"set_puppet", fields}});
  }

  const enfilade_observation& Step(const enfilade_action& action = {}, uint32_t ticks = 3) {
    EXPECT_EQ(enfilade_step_agents(host.get(), &agent, &action, 1, ticks, &seen, &outcome), 0)
        << host.error();
    return seen;
  }

  TestHost host;
  enfilade_agent agent{.match_id = "one", .name = "agent", .faction = "blue"};
  enfilade_observation seen{};
  enfilade_outcome outcome{};
};

auto FloatsOf(const enfilade_observation& seen) {
  return std::bit_cast<std::array<float, sizeof(seen) / sizeof(float)>>(seen);
}

TEST(LibraryAgents, SeesWhoIsInViewWithTheNearestFirst) {
  Learner learner;
  learner.Place("far", "red", 0, 40, {{"facing", 180}, {"velocity", {{"x", 2}, {"z", -3}}}});
  learner.Place("near", "red", -10, 10, {{"crouch", true}});
  learner.Place("friend", "blue", 5, 5);
  const enfilade_observation& seen = learner.Step();
  EXPECT_NEAR(seen.enemies[0].bearing, -45.0 / 180, 1e-3);
  EXPECT_NEAR(seen.enemies[0].distance, 0.1414, 1e-3);
  EXPECT_LT(seen.enemies[0].elevation, 0);
  EXPECT_EQ(seen.enemies[0].crouching, 1);
  EXPECT_NEAR(seen.enemies[1].facing_me, 1, 1e-3);
  EXPECT_NEAR(seen.enemies[1].speed_away, -0.3, 1e-3);
  EXPECT_NEAR(seen.enemies[1].speed_sideways, 0.2, 1e-3);
  EXPECT_EQ(seen.enemies[2].seen, 0);
  EXPECT_NEAR(seen.friends[0].bearing, 45.0 / 180, 1e-3);
  EXPECT_EQ(seen.walls[0], 1);
  EXPECT_NEAR(seen.walls[8], 0.0975, 1e-3);
}

TEST(LibraryAgents, WhatItCannotPerceiveChangesNothing) {
  Learner alone;
  Learner stalked;
  for (int step = 0; step < 20; ++step) {
    for (const Learner* both : {&alone, &stalked}) both->Place("seen", "red", -5, 50);
    const float drift = step / 10.0F;
    for (const char* name : {"a", "b", "c", "d"})  // Enough to fill the list, and nearer.
      stalked.Place(name, "red", 12 + (*name - 'a'), 6 + drift);
    stalked.Place("behind", "red", drift, -8, {{"aim", true}});
    stalked.Place("too_far", "red", drift, 95);
    stalked.Place("hidden_friend", "blue", 15, drift);
    stalked.Send(
        {{"show_grenade", {{"name", "g"}, {"grenade", "frag"}, {"at", {{"x", 30}, {"z", 5}}}}}});
    EXPECT_EQ(FloatsOf(stalked.Step({.forward = 0.1})), FloatsOf(alone.Step({.forward = 0.1})));
    EXPECT_EQ(alone.seen.enemies[0].seen, 1);
  }
  stalked.Send({{"set_blocker", {{"name", "wall"}, {"enabled", false}}}});
  EXPECT_EQ(stalked.Step().enemies[3].seen, 1);
  EXPECT_EQ(stalked.seen.friends[0].seen, 1);
  EXPECT_EQ(stalked.seen.grenade.seen, 1);
}

TEST(LibraryAgents, SmokeHides) {
  Learner learner;
  learner.Place("enemy", "red", 0, 30);
  EXPECT_EQ(learner.Step().enemies[0].seen, 1);
  learner.Send({{"burst", {{"grenade", "smoke"}, {"at", {{"z", 15}}}}}});
  EXPECT_EQ(learner.Step({}, 120).enemies[0].seen, 0);
}

TEST(LibraryAgents, HearsAndFeelsAShotFromBehindButNotExactly) {
  Learner learner;
  learner.Place("enemy", "red", -20, -20, {{"fire_at", {{"y", 1}}}});
  const enfilade_observation& seen = learner.Step();
  EXPECT_EQ(seen.enemies[0].seen, 0);
  for (const enfilade_sound& sound : {seen.gunfire, seen.shot_at}) {
    EXPECT_EQ(sound.heard, 1);
    EXPECT_THAT(std::abs(sound.bearing * 180 + 135),
                testing::AllOf(testing::Gt(0.01), testing::Lt(20)));
  }
  EXPECT_GT(seen.self.hurt, 0.5);
  EXPECT_NEAR(seen.self.health, 1 - learner.outcome.damage_taken / 100.0, 1e-3);
  EXPECT_GT(learner.outcome.damage_taken, 0);
  learner.Step({}, 30);
  EXPECT_EQ(seen.gunfire.heard + seen.shot_at.heard + seen.self.hurt, 0);

  learner.Place("enemy", "red", 0, -4, {{"velocity", {{"x", 6}}}});
  EXPECT_EQ(learner.Step().footsteps.heard, 1);
}

TEST(LibraryAgents, KnowsOfAnObjectiveOnlyWhatItsSideDoes) {
  Learner learner(
      "objectives: {flag: {kind: carry, at: [0, 0, -30], owner: blue, to: [0, 0, -90]}}");
  EXPECT_EQ(learner.seen.objectives[0].owner, 1);
  learner.Place("thief", "red", 0, -30);
  learner.Step({}, 10);
  learner.Place("thief", "red", 20, -60);
  const enfilade_objective& flag = learner.Step({}, 10).objectives[0];
  EXPECT_EQ(flag.carried, -1);
  EXPECT_NEAR(flag.distance, 0.3, 0.01);
  EXPECT_EQ(learner.seen.objectives[1].active, 0);
}

TEST(LibraryAgents, ActsInItsOwnFrame) {
  Learner learner;
  const enfilade_self& self = learner.seen.self;
  learner.Step({.turn = -0.5, .tilt = 0.2}, 15);  // A quarter turn to the right, to face -X.
  EXPECT_NEAR(self.heading_x, -1, 1e-3);
  EXPECT_NEAR(self.pitch, 0.1, 1e-3);
  learner.Step({.forward = 1}, 30);
  EXPECT_LT(self.x, -0.02);
  EXPECT_GT(self.speed_forward, 0.3);
  learner.Step({.sideways = 1, .crouch = 1, .weapon = 1}, 30);
  EXPECT_GT(self.z, 0.005);
  EXPECT_GT(self.speed_sideways, 0.05);
  EXPECT_EQ(self.crouching + self.weapon, 2);
  const float grenades = self.grenades;
  learner.Step({.throw_grenade = 1}, 30);
  EXPECT_LT(self.grenades, grenades);
}

TEST(LibraryAgents, CountsWhatCameOfAStepAndRestarts) {
  Learner learner(R"(
mode: {kind: team_deathmatch, score_limit: 1, warm_up: 0}
spawns: [{name: target, faction: red, archetype: dummy, at: [0, 0, 8]}])");
  // A mode has it begin out of the enemy's sight.
  learner.Send({{"teleport", {{"who", "agent"}, {"to", {{"x", 0}}}}}});
  learner.Step({.fire = 1, .aim = 1}, 300);
  EXPECT_GT(learner.outcome.damage_dealt, 0);
  EXPECT_LT(learner.seen.self.loaded, 1);
  EXPECT_LT(learner.outcome.tick, 300);
  const enfilade_outcome& got = learner.outcome;
  EXPECT_THAT((std::array{got.kills, got.points, got.ended, got.won}), testing::Each(1));
  EXPECT_THAT((std::array{got.deaths, got.enemy_points, got.damage_taken}), testing::Each(0));

  learner.agent.restarts = true;
  EXPECT_EQ(learner.Step().self.loaded, 1);
  EXPECT_EQ(got.tick, 1);
  learner.agent.restarts = false;
  learner.Send({{"damage", {{"who", "agent"}, {"by", "target"}, {"amount", 500}}}});
  EXPECT_THAT(FloatsOf(learner.Step({}, 10)), testing::Each(0));
  EXPECT_THAT((std::array{got.deaths, got.enemy_points, got.ended, -got.won}), testing::Each(1));
}

TEST(LibraryAgents, ManyMatchesGiveTheSameOnAnyNumberOfThreads) {
  const auto play = [](uint32_t threads) {
    const TestHost host({.threads = threads});
    const std::array ids = {"a", "b", "c", "d"};
    std::array<enfilade_agent, ids.size()> agents;
    for (uint32_t index = 0; index < ids.size(); ++index) {
      host.Call("CreateMatch", {{"match_id", ids[index]}, {"input", "demo"}, {"stepped", true}});
      agents[index] = {ids[index], "agent", "blue", /*seed=*/index, /*restarts=*/true};
    }
    std::array<enfilade_action, ids.size()> actions;
    actions.fill({.forward = 1, .turn = 0.02, .fire = 1});
    std::array<enfilade_observation, ids.size()> seen;
    std::array<enfilade_outcome, ids.size()> outcomes;
    for (int step = 0; step < 50; ++step) {
      EXPECT_EQ(enfilade_step_agents(host.get(), agents.data(), actions.data(), ids.size(), 3,
                                     seen.data(), outcomes.data()),
                0);
      for (enfilade_agent& agent : agents) agent.restarts = false;
    }
    EXPECT_NE(host.Hash("a"), host.Hash("d"));
    return std::tuple(host.Hash("a"), host.Hash("d"), FloatsOf(seen[0]), FloatsOf(seen[3]));
  };
  EXPECT_EQ(play(1), play(3));
}

TEST(LibraryAgents, RefusesWhatItCannotPlay) {
  const Learner learner("spawns: [{name: guard, faction: red, at: [0, 0, 50]}]");
  const auto refuses = [&](std::vector<enfilade_agent> agents, float turn, uint32_t ticks,
                           const char* why) {
    const std::array<enfilade_action, 2> actions = {{{.turn = turn}}};
    std::array<enfilade_observation, 2> seen;
    std::array<enfilade_outcome, 2> outcomes;
    EXPECT_EQ(enfilade_step_agents(learner.host.get(), agents.data(), actions.data(), agents.size(),
                                   ticks, seen.data(), outcomes.data()),
              kInvalid);
    EXPECT_THAT(learner.host.error(), testing::HasSubstr(why));
  };
  refuses({learner.agent}, NAN, 1, "not a finite number");
  refuses({learner.agent}, 0, 0, "ticks is 0");
  refuses({learner.agent, learner.agent}, 0, 1, "each needs its own");
  refuses({{"one", "other", "red"}}, 0, 1, "'red' has no player spawn");
  refuses({{"one", "guard", "red"}}, 0, 1, "'guard' is not a player");
  refuses({{"one", nullptr, "red"}}, 0, 1, "null pointer");
}

}  // namespace
}  // namespace enfilade
