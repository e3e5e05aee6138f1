#include <gmock/gmock.h>

#include "tests/core/defs/loading.h"

namespace enfilade {
namespace {

using testing::HasSubstr;

void ExpectErrors(const std::vector<std::pair<std::string, std::string>>& cases) {
  for (const auto& [yaml, error] : cases) EXPECT_THAT(TwoSides(yaml).Error(), HasSubstr(error));
}

TEST(DefinitionErrors, NameTheLineOfABadKeyOrType) {
  ExpectErrors({
      {"archetypes:\n  a: {helth: 5}",
       "a.yaml:4: archetypes.a: unknown key 'helth'; did you mean 'health'?"},
      {"tick_rate: 20\ntick_rate: 30", "a.yaml:4: the key 'tick_rate' is repeated"},
      {"tick_rate: 20.5", "a.yaml:3: tick_rate: expected a whole number, but found '20.5'"},
      {"tick_rate: 1e12", "fits in 32 bits"},
      {"tick_rate:", "expected a finite number, but found nothing"},
      {"weapons: {w: {range: .nan}}", "expected a finite number"},
      {"weapons: {w: {range: inf}}", "expected a finite number"},
      {"weapons: {w: {automatic: maybe}}", "expected true or false"},
      {"weapons: [w]", "expected a map from names to definitions, but found a list of 1"},
      {"spawns: [{faction: red, at: [1, 2]}]", "spawns[0].at: expected [x, y, z]"},
      {"weapons:\n\tw: {}", "a.yaml:4: YAML is indented with spaces"},
      {"tick_rate:\u00A020\nend_when: script", "a.yaml:3: this line has a no-break space"},
      {"```", "a.yaml:3: unknown token, at '```'"},
      {"---\ntick_rate: 20", "a.yaml:4: a second document"},
      {"novelty: 1\nversion: 2", "a.yaml:4: version 2 is from a newer release"},
  });
}

TEST(DefinitionErrors, NameABadGrenade) {
  ExpectErrors({
      {"grenades: {dud: {blast_radius: 0}}", "grenades.dud: it would do nothing"},
      {"archetypes: {a: {grenades: [frg]}}", "unknown grenades entry 'frg'; did you mean 'frag'?"},
      {"grenades: {b: {}, c: {}, d: {}}\narchetypes: {a: {grenades: [frag, smoke, b, c, d]}}",
       "carries at most 4 kinds"},
      {"foliage: {bush: {at: [0, 0, 0]}}", "foliage.bush"},
  });
}

TEST(DefinitionErrors, NameABadWeaponPickupOrDifficulty) {
  ExpectErrors({
      {"weapons:\n  w: {zone_damage: {head: -1}}",
       "a.yaml:4: weapons.w.zone_damage.head: -1 is too small"},
      {"weapons:\n  w: {zone_damage: {arms: 1}}",
       "a.yaml:4: weapons.w.zone_damage: unknown key 'arms'"},
      {"weapons:\n  w: {falloff: {start: 9, end: 3}}",
       "a.yaml:4: weapons.w.falloff: end 3 is less than start 9"},
      {"weapons:\n  w: {falloff: {start: 9}}", "a.yaml:4: weapons.w.falloff: 'end' is missing"},
      {"weapons:\n  w: {projectile: {gravity: 1}}",
       "a.yaml:4: weapons.w.projectile: 'speed' is missing"},
      {"weapons:\n  w: {projectile: {speed: 9, burst: frg}}", "did you mean 'frag'?"},
      {"weapon_skills:\n  pistol: {aim: trackd}",
       "a.yaml:4: weapon_skills.pistol.aim: unknown choice"},
      {"archetypes:\n  a: {difficulty: elit}", "did you mean 'elite'?"},
      {"archetypes:\n  a: {extra_weapon_skills: [none]}", "unknown weapon_skills entry 'none'"},
      {"archetypes:\n  a: {extra_weapon_skills: [pistol, smg, shotgun, sniper_rifle]}",
       "a.yaml:4: archetypes.a.extra_weapon_skills: a soldier carries at most 3 extra weapons"},
      {"pickups:\n  box: {at: [0, 0, 0]}", "a.yaml:4: pickups.box: it gives nothing"},
      {"pickups:\n  box: {health: 5}", "a.yaml:4: pickups.box: 'at' is missing"},
      {"weapons: {new: {}}\npickups: {box: {at: [0, 0, 0], weapon: new}}\n"
       "spawns: [{faction: red, at: [0, 0, 0], count: 2}]",
       "the damage table has no cell for 'new'"},
  });
}

TEST(DefinitionErrors, NameTheLineOfAFaultFoundAfterMerging) {
  ExpectErrors({
      {"tick_rate: 500", "a.yaml:3: tick_rate: 500 is too large; the most is 128 Hz"},
      {"end_when: scrip", "unknown choice 'scrip'; did you mean 'script'?"},
      {"archetypes:\n  a:\n    vision: standrd",
       "a.yaml:5: archetypes.a.vision: unknown visions entry 'standrd'; did you mean 'standard'?"},
      {"archetypes: {a: {skills: [idle, huntin]}}", "unknown skills entry 'huntin'; did you mean"},
      {"skills: {covr: {urge: 0.2}}",
       "it has no 'script', and is no standard skill; did you mean 'cover'?"},
      {"skills: {cover: {params: {a: 1}}}", "a skill in Lua needs a name of its own"},
      {"skills: {mine: {script: none.lua}}", "skills.mine.script"},
      {"archetypes: {a: {skill_priorities: {covr: {urge: 1}}}}", "unknown skill 'covr'"},
      {"archetypes: {a: {weapons: [pistol-semi]}}", "did you mean 'pistol-semi-a'?"},
      {"archetypes: {a: {extends: b}, b: {extends: a}}", "in a cycle: a -> b -> a"},
      {"weapon_skills: {a: {extends: none}}", "unknown weapon_skills entry 'none'"},
      {"weapon_skills: {a: {}}", "a.yaml:3: weapon_skills.a: 'weapon' is missing"},
      {"weapon_skills: {pistol: {auto_burst_delay: {min: 2}}}", "min 2 is greater than max 0.8"},
      {"weapon_skills: {pistol: {auto_burst_shot_count: [0, 2]}}", "0 is too small"},
      {"accuracy_curves: {pistol: {points: []}}", "must not be empty"},
      {"accuracy_curves: {a: {points: [{meters: 5, chance_to_hit: 1}, "
       "{meters: 5, chance_to_hit: 0}]}}",
       "points[1]: the points must be in order"},
      {"targeting_params: {standard: {min_distance: 300}}", "must be less than max_distance"},
      {"spawns: [{faction: red, at: [0, 0, 0], skill_params: {idle: {look_time: {min: 8}}}}]",
       "spawns[0].skill_params.idle.look_time: min 8 is greater than max 6"},
      {"patrol_paths: {p: {points: [[0, 0, 0]]}}\n"
       "spawns: [{faction: red, at: [0, 0, 0], archetype: dummy, patrol_path: p}]",
       "a.yaml:4: spawns[0].patrol_path: 'dummy-1' would never walk it"},
  });
}

TEST(DefinitionErrors, CatchClashingNamesAndRelations) {
  const std::string group = "spawns:\n  - {name: a, count: 3, faction: red, at: [0, 0, 0]}\n";
  const auto named = [&](const std::string& name) {
    return group + "  - {faction: red, at: [0, 0, 0], name: " + name + "}";
  };
  ExpectErrors({{named("a"), "a.yaml:5: spawns[1].name: the name 'a' is already used at a.yaml:4"},
                {named("a.3"), "'a.3' is also a member of the group at a.yaml:4"}});
  EXPECT_EQ(TwoSides(named("a.4")).Error(), "");
  EXPECT_THAT(TwoSides("", {"factions.red.hostile_to=red"}).Error(), HasSubstr("to itself"));
  EXPECT_THAT(TwoSides("", {"factions.blue.allied_with=red"}).Error(),
              HasSubstr("both hostile and allied"));
}

TEST(DefinitionErrors, ComeSeveralAtOnce) {
  EXPECT_THAT(TwoSides("tick_rte: 5\nend_when: x").Error(),
              testing::AllOf(HasSubstr("a.yaml:3"), HasSubstr("\na.yaml:4")));
}

TEST(DefinitionErrors, NameTheIncludedFile) {
  ScenarioText text = TwoSides("include: [b.yaml]");
  EXPECT_EQ(text.Error(), "a.yaml:3: include: b.yaml: no such file");
  text.files["b.yaml"] = "\ntick_rate: 1";
  EXPECT_THAT(text.Error(), HasSubstr("b.yaml:2: tick_rate: 1 is too small"));
  text.files["b.yaml"] = "include: [./a.yaml]";
  EXPECT_THAT(text.Error(), HasSubstr("a.yaml -> b.yaml -> a.yaml"));
  EXPECT_EQ(ScenarioText{""}.Error(), "a.yaml: level: 'file' is missing");
}

TEST(DefinitionErrors, NameTheSetting) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"tick_rate=5", "--set tick_rate=5: tick_rate: 5 is too small"},
      {"tick_rate", "expected KEY.PATH=VALUE"},
      {"tickrate=20", "did you mean 'tick_rate'?"},
      {"tick_rate.x=20", "has no part 'x'"},
      {"archetypes.riflman.health=5", "has no entry 'riflman', and nothing uses a new one; did"},
      {"archetypes={riflman: {health: 5}}", "did you mean 'rifleman'?"},
      {"spawns.gaurd.count=2", "did you mean 'guard'?"},
      {"spawns.1.count=2", "has no item 1"},
  };
  for (const auto& [setting, error] : cases) {
    EXPECT_THAT(TwoSides("spawns: [{name: guard, faction: red, at: [0, 0, 0]}]", {setting}).Error(),
                HasSubstr(error));
  }
}

TEST(DefinitionLimits, AreEnforced) {
  std::string bomb = "a0: &a0 [x, x, x, x, x, x, x, x]\n";
  for (int i = 1; i < 12; ++i) {
    bomb += absl::StrFormat("a%1$d: &a%1$d [*a%2$d, *a%2$d, *a%2$d, *a%2$d, *a%2$d]\n", i, i - 1);
  }
  const std::string army = "  - {faction: red, at: [0, 0, 0], count: 60000}\n";
  ExpectErrors({
      {bomb, "aliases expand to more than"},
      {"a: &a [*a]", "inside its own anchor"},
      {"a: " + std::string(70, '[') + std::string(70, ']'), "more than 64 levels of nesting"},
      {"a: " + std::string(1'000'000, '['), "more than 64 levels of nesting"},
      {std::string(17 << 20, '#'), "the limit is 16777216"},
      {"spawns:\n" + army + army, "120000 characters, and the limit is 100000"},
  });
  std::string factions = "level: range\nfactions:\n";
  for (int i = 0; i < 65; ++i) factions += absl::StrFormat("  f%d:\n", i);
  EXPECT_THAT(ScenarioText{factions}.Error(), HasSubstr("there are 65, and the limit is 64"));
}

}  // namespace
}  // namespace enfilade
