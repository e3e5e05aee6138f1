#include <gmock/gmock.h>

#include "core/sim/views/explain.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

// A neutral player throws a grenade from the origin. It lands at z = 10, and stops near z = 12.
Battle WithGrenadeComing(const std::string& yaml) {
  Battle battle(ModelFromYaml(GroundWith({}), R"(
end_when: script
factions: {red: {hostile_to: [blue]}, blue: {}, green: {}, grey: {}}
archetypes: {wary: {skills: [grenade_avoidance]}}
player_spawns: [{faction: green, at: [0, 0, 0]}]
)" + yaml));
  battle.Send("join_player {name: 'p' faction: 'green'}");
  battle.Send("set_input {player: 'p' input {throw_grenade: true}}");
  return battle;
}

v1::Explanation ExplainSoldier(const Battle& battle, const std::string& name) {
  SerialExecutor executor;
  return Explain(battle.model(), battle.state(), name, executor).value();
}

TEST(GrenadeAvoidance, RunsFromOneThatItSeesHearsOrIsToldOf) {
  Battle battle = WithGrenadeComing(R"(
visions: {deaf: {grenade_hearing_range: 0}}
spawns:
  - {name: seen, faction: red, archetype: wary, at: [1, 0, 15], facing: 180}
  - {name: told, faction: red, archetype: wary, at: [-3, 0, 14], facing: 320, vision: deaf}
  - {name: heard, faction: grey, archetype: wary, at: [3, 0, 14], facing: 40})");
  battle.RunSeconds(1.5);
  for (const std::string name : {"seen", "heard", "told"}) {
    const v1::Explanation why = ExplainSoldier(battle, name);
    EXPECT_EQ(why.skill(), "grenade_avoidance") << name;
    ASSERT_EQ(why.grenades_size(), 1) << name;
    EXPECT_EQ(why.grenades(0).source(), name);
    EXPECT_NEAR(why.grenades(0).position().z(), 12.3, 0.9) << name;
  }
  battle.RunSeconds(1.7);
  EXPECT_EQ(battle.Count(v1::Event::kGrenadeBurst), 1);
  EXPECT_EQ(battle.Count(v1::Event::kDamaged), 0);
  EXPECT_EQ(battle["seen"].skill, "none");
}

TEST(GrenadeAvoidance, DoesNotRunFromOneThatItHasNotPerceived) {
  Battle battle = WithGrenadeComing(R"(
visions: {standard: {grenade_hearing_range: 0}}
spawns: [{name: a, faction: red, archetype: wary, at: [0, 0, 15]}])");
  battle.RunSeconds(3.1);
  EXPECT_EQ(battle["a"].position.z, 15);
  EXPECT_EQ(battle.Count(v1::Event::kDamaged, "a"), 1);
}

TEST(GrenadeAvoidance, LeavesItsZoneAndThenReturns) {
  Battle battle = WithGrenadeComing(R"(
zones: {post: {at: [0, 0, 13], radius: 2}}
spawns: [{name: a, faction: red, at: [0, 0, 14], facing: 180, zone: post,
          skills: [idle, grenade_avoidance]}])");
  battle.RunSeconds(3);
  EXPECT_GT(FlatDistance(battle["a"].position, {0, 0, 13}), 4);
  battle.RunSeconds(8);
  EXPECT_LT(FlatDistance(battle["a"].position, {0, 0, 13}), 2);
  EXPECT_EQ(battle["a"].health, 100);
}

TEST(GrenadeAvoidance, PositionsNearAKnownGrenadeScoreLess) {
  Battle battle = WithGrenadeComing(R"(
spawns:
  - {name: a, faction: red, at: [0, 0, 15], facing: 180, skills: [open_combat]}
  - {faction: blue, archetype: dummy, invulnerable: true, at: [3, 0, 0]})");
  battle.RunSeconds(1.2);
  const v1::Explanation why = ExplainSoldier(battle, "a");
  int marked = 0;
  for (const v1::PositionScore& place : why.positions()) {
    const auto term = std::ranges::find(place.terms(), "grenades", &v1::ScoreTerm::name);
    const double meters = std::hypot(place.position().x(), place.position().z() - 12.3);
    if (term == place.terms().end()) {
      EXPECT_GT(meters, 5);
      continue;
    }
    ++marked;
    EXPECT_LT(term->value(), 0);
    EXPECT_LT(meters, 7);
  }
  EXPECT_GT(marked, 3);  // Only a sample of open ground is scored.
}

}  // namespace
}  // namespace enfilade
