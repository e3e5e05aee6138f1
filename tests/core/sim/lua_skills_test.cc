#include "tests/support/lua_skills.h"

#include <regex>
#include <string>

#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "core/base/serial/field_diff.h"
#include "core/base/status.h"
#include "core/base/system/thread_pool.h"
#include "core/script/skills/lua_skill.h"
#include "core/sim/views/explain.h"
#include "enfilade/v1/queries.pb.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::shared_ptr<const Model> NosyArmies() {
  return ModelWithSkill(GroundWith({{{-8, 0, -1}, {-7, 3, 6}}, {{7, 0, -6}, {8, 3, 1}}}), R"(
skills: {nosy: {script: skill.lua}}
archetypes: {rifleman: {skills: [idle, open_combat, hunting, dodge, nosy]}}
spawns:
  - {faction: red, at: [-20, 0, 0], radius: 18, count: 70, advance_to: [8, 0, 0], respawn_seconds: 1}
  - {faction: blue, at: [20, 0, 0], radius: 18, count: 70, advance_to: [-8, 0, 0], respawn_seconds: 1})",
                        kNosySkill)
      .value();
}

TEST(LuaSkills, GiveOneHashOnAnyThreadsAndAcrossASaveAtEveryTick) {
  const auto model = NosyArmies();
  ThreadPool one(1);
  ThreadPool two(2);
  ThreadPool seven(7);
  Match on_one(model, 1);
  Match on_two(model, 1);
  Match on_seven(model, 1);
  State saved = on_one.state();
  for (int tick = 0; tick < 200; ++tick) {
    for (const Event& event : on_one.Step({}, one))
      ASSERT_EQ(event.As<ScriptErrorEvent>(), nullptr) << event.As<ScriptErrorEvent>()->message;
    on_two.Step({}, two);
    on_seven.Step({}, seven);
    Match reloaded(model, LoadState(SaveState(saved)).value());
    reloaded.Step({}, one);
    saved = reloaded.state();
    ASSERT_EQ(DiffStates(saved, on_one.state()), std::nullopt);
  }
  EXPECT_EQ(on_two.Hash(), on_one.Hash());
  EXPECT_EQ(on_seven.Hash(), on_one.Hash());
  EXPECT_GT(on_one.state().scores[0].deaths, 5);
  EXPECT_TRUE(std::ranges::any_of(
      saved.minds, [](const Mind& mind) { return mind.memories.of_lua.at(0).table.size() > 200; }));
}

TEST(LuaSkills, MayReloadInALullThoughTheMagazineIsNearlyFull) {
  Battle battle(ModelWithSkill(GroundWith({}), R"(
skills: {tidy: {script: skill.lua}}
spawns: [{name: a, faction: red, at: [0, 0, 0], skills: [tidy]}])",
                               R"(
function skill.wants() return 1, "it is tidy" end
function skill.update(me)
  if me.time < 0.5 then me:fire_at { 0, 0, 10 } elseif me.time > 4 then me:reload() end
end)")
                    .value(),
                1);
  const auto reloading = [&] { return battle.state().world.guns[battle.SlotOf("a")].reloading; };
  EXPECT_FALSE(battle.RunUntil(reloading, 4));
  EXPECT_TRUE(battle.RunUntil(reloading, 1));
}

TEST(LuaSkills, TheDocsTurtleBehavesAsTheStandardOneDoes) {
  const auto drones_with = [](const char* skill) {
    return ModelWithSkill(GroundWith({{{-4, 0, -1}, {4, 3, 1}}}),
                          absl::StrFormat(R"(
skills: {lua_turtle: {script: skill.lua, linger_time: 1, params: {crouch: true}}}
archetypes: {drone: {skills: [idle, %s, attack], thinks_per_second: 1}}
spawns:
  - {name: red, faction: red, archetype: drone, at: [8, 0, -10], radius: 5, count: 6, respawn_seconds: 2}
  - {faction: blue, at: [8, 0, 15], radius: 5, count: 3, facing: 180, respawn_seconds: 2})",
                                          skill),
                          SkillFromTheDocs("turtle.lua"))
        .value();
  };
  const auto standard = drones_with("turtle");
  const auto in_lua = drones_with("lua_turtle");
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    Battle expected(standard, seed);
    Battle battle(in_lua, seed);
    while (battle.seconds() < 20) {
      expected.Step();
      battle.Step();
      ASSERT_EQ(FirstDifference(battle.state().intents, expected.state().intents), std::nullopt)
          << "seed " << seed << " at " << battle.seconds();
    }
    EXPECT_FALSE(battle.TicksOfSkill("", "lua_turtle").empty());
    EXPECT_EQ(battle.TicksOfSkill("", "lua_turtle"), expected.TicksOfSkill("", "turtle"));
  }
}

TEST(LuaSkills, TheDocsBoltHidesAndExplainsItsPlace) {
  const auto model = ModelWithSkill(GroundWith({{{6, 0, -3}, {12, 3, -2}}}), R"(
skills: {bolt: {script: skill.lua, band: combat, params: {below: 50}}}
archetypes: {scout: {extends: rifleman, skills: [idle, open_combat, bolt], combat_behavior: standing}}
spawns:
  - {name: a, faction: red, archetype: scout, at: [0, 0, 0]}
  - {name: b, faction: blue, archetype: dummy, at: [5, 0, 20], invulnerable: true})",
                                    SkillFromTheDocs("bolt.lua"))
                         .value();
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    Battle battle(model, seed);
    ASSERT_TRUE(battle.RunUntil([&] { return battle.SkillOf("a") == "open_combat"; }, 3));
    battle.Send("set_health {who: 'a' health: 20}");
    battle.RunSeconds(6);
    EXPECT_EQ(battle.SkillOf("a"), "bolt");
    EXPECT_FALSE(battle.IsClear(battle.BodyOf("a").eye(), battle.BodyOf("b").eye()));

    SerialExecutor executor;
    const v1::Explanation why = Explain(*model, battle.state(), "a", executor).value();
    EXPECT_EQ(why.reason(), "it is hurt");
    EXPECT_EQ(why.bids(1).skill(), "bolt");
    ASSERT_EQ(why.positions_size(), 1);
    EXPECT_TRUE(why.positions(0).chosen());
    ASSERT_EQ(why.positions(0).terms_size(), 1);
    EXPECT_EQ(why.positions(0).terms(0).name(), "nearness");
  }
}

constexpr const char* kLoneSoldier = R"(
skills: {mine: {script: skill.lua, params: {word: hello, count: 3}}}
spawns:
  - {name: a, faction: red, skills: [idle, mine], at: [0, 0, 0], respawn_seconds: 0.2}
  - {name: b, faction: red, skills: [idle, mine], at: [3, 0, 0]})";

// Only `a` runs the fault.
void ExpectFault(const std::string& in_wants, const std::string& in_update,
                 const std::string& message) {
  Battle battle(ModelWithSkill(GroundWith({}), kLoneSoldier,
                               absl::StrFormat(R"(local kept = {}
function skill.wants(me, memory, params) if me.name == "a" then %s end return 1, "why" end
function skill.update(me, memory, params) if me.name == "a" then %s end end)",
                                               in_wants, in_update))
                    .value());
  battle.RunSeconds(0.5);
  battle.Send("set_health {who: 'a' health: 0}");
  battle.RunSeconds(1);
  EXPECT_THAT(
      battle.ScriptErrors(),
      ElementsAre(testing::AllOf(HasSubstr(in_wants.empty() ? "skill.lua:3: " : "skill.lua:2: "),
                                 HasSubstr(message))))
      << in_wants << in_update;
  EXPECT_EQ(battle.Count(v1::Event::kScriptError, "a"), 1);
  EXPECT_EQ(battle.SkillOf("a"), "idle");
  EXPECT_EQ(battle.SkillOf("b"), "mine");
}

TEST(LuaSkills, AFaultSwitchesTheSkillOffForThatSoldier) {
  ExpectFault("while true do end", "", "it ran for too long");
  ExpectFault("return 2, 'why'", "", "a number from 0 to 1");
  ExpectFault("return 0/0, 'why'", "", "a number from 0 to 1");
  ExpectFault("return 1", "", "the reason");
  ExpectFault("memory.count = 1", "", "cannot change `memory`");
  ExpectFault("me:go_to({1, 0, 1})", "", "may have no effect");
  ExpectFault("", "me.health = 100", "cannot be changed");
  ExpectFault("", "params.count = 4", "cannot be changed");
  ExpectFault("", "math.floor = nil", "cannot be changed");
  ExpectFault("", "kept.count = 1", "keep it in `memory`");
  ExpectFault("", "count = 1", "keep it in `memory`");
  ExpectFault("", "state = 1", "keep it in `memory`");
  ExpectFault("", "memory.me = me", "memory.me is a userdata");
  ExpectFault("", "print(me.helth)", "did you mean 'health'?");
  ExpectFault("", "me.go_to({1, 0, 1})", "with a colon");
  ExpectFault("", "me:go_to({0/0, 0, 1})", "NaN");
  ExpectFault("", "me:go_to('gate')", "expected a point");
  ExpectFault("", "me:best_position {weights = {nearnes = 1}}", "did you mean 'nearness'?");
  ExpectFault("", "me:best_position {within = 1e9}", "from 0 to 100");
}

TEST(LuaSkills, HaveNoneOfTheMissionsQueriesOrCommands) {
  ExpectFault("position('b')", "", "'position' is for the mission's script");
  for (const auto* kinds : {v1::Query::descriptor(), v1::Command::descriptor()}) {
    for (int i = 0; i < kinds->field_count(); ++i) {
      const std::string name = kinds->field(i)->name();
      const SkillRules rules{"mine",
                             ScriptSource{"a.lua", "function skill.wants() " + name + "() end"}};
      EXPECT_THAT(ReadLuaSkill(rules).value(),
                  ElementsAre(HasSubstr("is for the mission's script")))
          << name;
    }
  }
}

TEST(LuaSkills, TheEditorsAnnotationsAndTheDocsCoverAllOfMe) {
  const auto text_of = [](const char* path) {
    std::ifstream stream(std::string(ENFILADE_SOURCE_DIR) + path);
    return std::string(std::istreambuf_iterator<char>(stream), {});
  };
  const std::string source = text_of("/core/script/skills/me.cc");
  const std::regex member(R"re(ENFILADE_ME\((\w+), (?!value)|\{"(\w+)", [A-Z]\w+\})re");
  int members = 0;
  for (std::sregex_iterator found(source.begin(), source.end(), member), end; found != end;
       ++found, ++members) {
    const std::string name = found->str(1) + found->str(2);
    EXPECT_THAT(text_of("/content/starter/editor/skill.lua"), HasSubstr("---@field " + name + " "));
    EXPECT_THAT(text_of("/docs/lua-skills.md"),
                testing::ContainsRegex(absl::StrFormat("`(me:)?%s[`(]| `me:%s", name, name)));
  }
  EXPECT_GT(members, 30);
}

TEST(LuaSkills, OneThatDoesNotLoadIsRefused) {
  const auto error_of = [](const std::string& lua) {
    return MessageOf(ModelWithSkill(GroundWith({}), kLoneSoldier, lua).status());
  };
  EXPECT_THAT(error_of("function skill.update() end"), HasSubstr("skill.wants is not defined"));
  EXPECT_THAT(error_of("\nfunction skill.want() end"),
              HasSubstr("skill.lua:2: a skill has no function 'want'; did you mean 'wants'?"));
  EXPECT_THAT(error_of("function ("), HasSubstr("skill.lua:1:"));
}

TEST(LuaSkills, GetTheirParamsWhichCanBeTunedLive) {
  Battle battle(ModelWithSkill(GroundWith({}), kLoneSoldier, R"(
function skill.wants() return 1, "why" end
function skill.update(me, memory, params)
  local text = params.word .. " " .. params.count .. " " .. tostring(me) .. tostring(params.missing)
  if me.name == "a" and memory.text ~= text then print(text); me:say(params.word) end
  memory.text = text
end)")
                    .value());
  battle.RunSeconds(1);
  battle.Send("patch {sets: 'skills.mine.params.count=4.5'}");
  battle.RunSeconds(1);
  EXPECT_THAT(battle.Printed(), ElementsAre("hello 3 userdatanil", "hello 4.5 userdatanil"));
  EXPECT_EQ(battle.Events(v1::Event::kSaid, "a").at(0).said().text(), "hello");
}

}  // namespace
}  // namespace enfilade
