#include "core/mind/arbiter/arbiter.h"

#include <string>

#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "core/mind/skills/actions.h"
#include "core/sim/views/explain.h"
#include "enfilade/v1/skill_definitions.pb.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

// A skill's functions get a `const Soldier&`, an `Actions&` and its own Memory.
template <typename View>
concept WritesBeliefs = requires(View& soldier) { soldier.mind.beliefs.contacts.clear(); };
template <typename View>
concept WritesMemories = requires(View& soldier) { soldier.mind.memories.bytes.clear(); };
template <typename View>
concept WritesIntent = requires(View& soldier) { soldier.intent.fire = true; };
template <typename View>
concept WritesTarget = requires(View& soldier) { soldier.target->visible = true; };
template <typename Holder>
concept GivesUpItsSoldier = requires(Holder& holder) { holder.soldier_; };

TEST(Skills, CannotWriteTheBeliefsOrAnothersMemory) {
  static_assert(WritesBeliefs<MutableSoldier> && WritesMemories<MutableSoldier> &&
                WritesIntent<MutableSoldier>);
  EXPECT_FALSE(WritesBeliefs<Soldier>);
  EXPECT_FALSE(WritesMemories<Soldier>);
  EXPECT_FALSE(WritesIntent<Soldier>);
  EXPECT_FALSE(WritesTarget<Soldier>);
  EXPECT_FALSE(GivesUpItsSoldier<Actions>);
  EXPECT_FALSE((std::is_convertible_v<const Soldier&, MutableSoldier&>));
}

TEST(Skills, EachInTheSchemaExists) {
  const Battle battle = Battle::OnFlatGround("");
  const AiModel& ai = battle.model().ai;
  const auto& schema = *v1::SkillParams::descriptor();
  for (int i = 0; i < schema.field_count(); ++i)
    EXPECT_NE(ai.archetypes[0].by_id[ai.SkillNamed(schema.field(i)->name())].skill, nullptr) << i;
  EXPECT_EQ(std::ranges::count(ai.names, ""), kSkillIds - 1 - schema.field_count());
}

TEST(Skills, ASoldierHasMemoryOnlyForThoseThatItHas) {
  Battle battle = Battle::OnFlatGround(R"(
spawns:
  - {name: none, faction: red, archetype: dummy, at: [0, 0, 0]}
  - {name: few, faction: red, skills: [idle], at: [3, 0, 0]}
  - {name: many, faction: red, at: [6, 0, 0]})");
  const auto bytes_of = [&](const char* name) { return battle.MindOf(name).memories.bytes.size(); };
  const size_t few = bytes_of("few");
  EXPECT_EQ(bytes_of("none"), 0);
  EXPECT_GT(bytes_of("many"), 10 * few);
  battle.Send("add_skill {who: 'few' skill: 'react'}");
  battle.Step();
  EXPECT_GT(bytes_of("few"), few);
  battle.Send("remove_skill {who: 'few' skill: 'react'}");
  battle.Step();
  EXPECT_EQ(bytes_of("few"), few);
}

TEST(Arbiter, PrioritiesAreData) {
  const auto skill_under = [](const std::string& more) {
    Battle battle = Battle::OnFlatGround(more + R"(
spawns:
  - {name: a, faction: red, skills: [idle, open_combat, charge], at: [0, 0, 0]}
  - {faction: blue, archetype: dummy, at: [0, 0, 20], invulnerable: true})");
    battle.RunSeconds(2);
    return battle.SkillOf("a");
  };
  EXPECT_EQ(skill_under(""), "charge");
  EXPECT_EQ(skill_under("skills: {charge: {urge: 0.4}}"), "open_combat");
  EXPECT_EQ(skill_under("skills: {idle: {band: script}}"), "idle");
  EXPECT_EQ(skill_under("archetypes: {rifleman: {skill_priorities: {open_combat: {urge: 1}}}}"),
            "open_combat");
}

// Two skills, `a` and `b`, whose bids a test sets by the clock. Gives each change and its second.
std::string StoryOf(const std::string& a, const std::string& b, const std::string& urges) {
  Battle battle(
      ModelWithSkill(
          GroundWith({}),
          absl::StrFormat(R"(
skills:
  a: {script: skill.lua, think_interval: 0, params: {is_a: true}, %s}
  b: {script: skill.lua, think_interval: 0, %s}
spawns: [{faction: red, skills: [a, b], at: [0, 0, 0]}])",
                          a, b),
          absl::StrFormat("function skill.wants(me, memory, params) local t = me.time + 0.01; "
                          "local a, b = %s; return params.is_a and a or b, 'why' end",
                          urges))
          .value());
  battle.RunSeconds(6);
  std::string story;
  for (const v1::Event& event : battle.Events(v1::Event::kSkillChanged))
    absl::StrAppendFormat(&story, "%s@%.0f ", event.skill_changed().to(),
                          battle.SecondsAt(event.tick()));
  return story;
}

TEST(Arbiter, OwnsCommitment) {
  EXPECT_EQ(StoryOf("", "", "0.5, t < 1 and 0 or t < 3 and 0.51 or 0.6"), "a@0 b@3 ")
      << "the margin";
  EXPECT_EQ(StoryOf("hold_time: 4", "", "0.5, t < 1 and 0 or 1"), "a@0 b@4 ");
  EXPECT_EQ(StoryOf("linger_time: 2", "", "t < 1 and 1 or 0, 0.5"), "a@0 b@3 ");
  EXPECT_EQ(StoryOf("cooldown: 4", "", "(t < 1 or t > 2) and 1 or 0, 0.5"), "a@0 b@1 a@5 ");
  EXPECT_EQ(StoryOf("", "", "(t < 1 or t > 1.2) and 1 or 0, 0.5"), "a@0 b@1 a@3 ") << "no news";
  EXPECT_EQ(StoryOf("", "", "0.5, (t > 1 and t < 2) and 1 or 0"), "a@0 b@1 a@2 ") << "b is over";
}

TEST(Arbiter, AReflexSuspendsASkillWhichResumesWithItsGoalAndItsClaim) {
  Battle battle(ModelWithSkill(GroundWith({}), R"(
skills:
  trek: {script: skill.lua, params: {treks: true}}
  freeze: {script: skill.lua, band: reflex}
spawns: [{name: a, faction: red, skills: [trek, freeze], at: [0, 0, 0]}])",
                               R"(
function skill.wants(me, memory, params)
  return (params.treks or (me.time > 1 and me.time < 3)) and 1 or 0, "why"
end
function skill.enter(me, memory, params)
  if params.treks then me:claim({30, 0, 0}); me:go_to({30, 0, 0}); print("enter") end
end
function skill.resume() print("resume") end
function skill.exit(me, memory, params) if params.treks then print("exit") end end)")
                    .value());
  battle.RunSeconds(2);
  EXPECT_EQ(battle.SkillOf("a"), "freeze");
  EXPECT_LT(battle["a"].position.x, 8);
  EXPECT_NEAR(battle.state().announcements[0].destination.position.x, 30, 0.1);
  SerialExecutor executor;
  EXPECT_EQ(Explain(battle.model(), battle.state(), "a", executor)->suspended(), "trek");
  battle.RunSeconds(10);
  EXPECT_NEAR(battle["a"].position.x, 30, 0.5);
  EXPECT_THAT(battle.Printed(), testing::ElementsAre("enter", "resume"));
  const std::vector<v1::Event> changes = battle.Events(v1::Event::kSkillChanged);
  ASSERT_EQ(changes.size(), 3);
  EXPECT_TRUE(changes[1].skill_changed().suspends());
  EXPECT_TRUE(changes[2].skill_changed().resumes());
}

TEST(Arbiter, ASkillThatIsNotListedNeverRuns) {
  Battle battle = Battle::OnFlatGround(R"(
spawns:
  - {name: a, faction: red, skills: [idle, hunting], at: [0, 0, 0]}
  - {faction: blue, archetype: dummy, at: [0, 0, 8]})");
  battle.RunSeconds(10);
  EXPECT_EQ(battle["a"].skill, "idle");
  EXPECT_EQ(battle.Count(v1::Event::kShot), 0);
}

TEST(Arbiter, EveryChangeCarriesItsReason) {
  Battle battle = Battle::OnFlatGround(R"(
spawns:
  - {name: a, faction: red, skills: [idle, open_combat], at: [0, 0, 0]}
  - {faction: blue, archetype: dummy, at: [0, 0, 8]})");
  battle.RunSeconds(10);
  std::string story;
  for (const v1::Event& event : battle.Events(v1::Event::kSkillChanged)) {
    story += event.skill_changed().to() + ": " + event.skill_changed().reason() + "\n";
  }
  EXPECT_EQ(story,
            "idle: there is nothing else to do\nopen_combat: its target is in sight\n"
            "idle: there is nothing else to do\n");
}

}  // namespace
}  // namespace enfilade
