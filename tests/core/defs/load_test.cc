#include <gmock/gmock.h>

#include "core/defs/read/message_reader.h"
#include "core/defs/schema/validate.h"
#include "enfilade/v1/options.pb.h"
#include "tests/core/defs/loading.h"

namespace enfilade {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(StandardContent, HasThePublishedAssaultRifle) {
  const Rules rules = TwoSides("").Load().rules;
  const WeaponSkillRules skill =
      rules.weapon_skills[ArchetypeNamed(rules, "rifleman").weapon_skills.at(0)];
  EXPECT_EQ(rules.weapons[skill.weapon].name, "assault-rifle-b");
  EXPECT_EQ(rules.weapons[skill.weapon].shot_interval_ticks, 3);
  EXPECT_EQ(rules.weapons[skill.weapon].magazine, 30);
  EXPECT_EQ(skill.bursts_per_sequence.min, 10000);
  EXPECT_EQ(skill.auto_burst_shots.max, 5);
  EXPECT_FLOAT_EQ(skill.auto_burst_delay_ticks.min, 12);
  EXPECT_FLOAT_EQ(skill.single_shot_interval_ticks.max, 6);
  EXPECT_EQ(skill.damage_to_players, 5);
  EXPECT_EQ(skill.accuracy.curve.size(), 6);
  EXPECT_TRUE(ArchetypeNamed(rules, "dummy").weapon_skills.empty());
  EXPECT_EQ(ArchetypeNamed(rules, "player").player_weapons.size(), 2);
}

void ExpectPresetsRead(const MessageType& type, int& presets) {
  for (const MessageField* field : AllFields(type)) {
    if (field->message_type() != nullptr) ExpectPresetsRead(*field->message_type(), presets);
    if (!RuleOf(*field).has_preset()) continue;
    const std::unique_ptr<Message> message(
        google::protobuf::MessageFactory::generated_factory()->GetPrototype(&type)->New());
    Faults faults;
    const DocumentNode value = ParseYaml(RuleOf(*field).preset(), "preset").value();
    PatchFromDocument(*message, "", MapOfOne(field->name(), value), {}, faults);
    if (RuleOf(*field).names().empty()) CheckValues(*message, faults);
    EXPECT_EQ(faults.status(), absl::OkStatus()) << field->full_name();
    ++presets;
  }
}

TEST(Presets, AllReadAndObeyTheirOwnRules) {
  int presets = 0;
  ExpectPresetsRead(*v1::Scenario::descriptor(), presets);
  EXPECT_GT(presets, 100);
}

TEST(Presets, LieBeneathWhatIsSet) {
  const Rules rules = TwoSides(R"(
visions: {keen: {ambient: {direct: {range: 90}}}}
archetypes: {scout: {vision: keen, skill_params: {idle: {look_time: {max: 9}}}}})")
                          .Load()
                          .rules;
  const ArchetypeRules scout = ArchetypeNamed(rules, "scout");
  EXPECT_EQ(scout.vision.ambient.direct.range_meters, 90);
  EXPECT_EQ(scout.vision.ambient.direct.acquire_seconds, 2);
  EXPECT_EQ(scout.skill_numbers.at("idle.look_time.min"), 3);
  EXPECT_EQ(scout.skill_numbers.at("idle.look_time.max"), 9);
  EXPECT_EQ(scout.skill_numbers.at("advance.watchful"), 1);
}

TEST(Extends, FollowsChainsAndLetsZeroAndEmptyOverride) {
  const Rules rules = TwoSides(R"(
archetypes:
  a: {extends: b, regen_rate: 0, skills: []}
  b: {extends: rifleman, regen_rate: 3}
  rifleman: {health: 70})")
                          .Load()
                          .rules;
  const ArchetypeRules a = ArchetypeNamed(rules, "a");
  EXPECT_EQ(a.health, 70);
  EXPECT_EQ(a.regen_per_second, 0);
  EXPECT_THAT(a.skills, IsEmpty());
  EXPECT_EQ(a.weapon_skills.size(), 1);
  EXPECT_EQ(ArchetypeNamed(rules, "b").skills.size(),
            ArchetypeNamed(rules, "rifleman").skills.size());
}

TEST(Spawns, OverrideOnlyWhatTheySet) {
  const Rules rules = TwoSides(R"(
archetypes: {rifleman: {skill_params: {alert: {look_time: 9}}}}
spawns:
  - {name: guard, faction: red, at: [1, 2, 3], health: 7, skill_params: {alert: {stare_time: 0}}}
  - {faction: blue, at: {x: 4}, count: 1, respawn_seconds: 2})")
                          .Load()
                          .rules;
  const ArchetypeRules& guard = rules.archetypes[rules.spawns[0].archetype];
  EXPECT_EQ(guard.name, "rifleman");
  EXPECT_EQ(guard.health, 7);
  EXPECT_EQ(guard.skill_numbers.at("alert.stare_time"), 0);
  EXPECT_EQ(guard.skill_numbers.at("alert.look_time"), 9);
  EXPECT_EQ(rules.spawns[0].at.origin, "a.yaml:6: spawns.guard.at");
  EXPECT_FALSE(rules.spawns[0].numbered);
  EXPECT_EQ(rules.archetypes[rules.spawns[1].archetype].health, 100);
  EXPECT_EQ(rules.spawns[1].name, "rifleman-2");
  EXPECT_TRUE(rules.spawns[1].numbered);
  EXPECT_EQ(rules.spawns[1].respawn_ticks, 60);
}

TEST(Factions, RelationsAreMutual) {
  const Rules rules =
      ScenarioText{"level: range\nfactions: {a: {hostile_to: b, allied_with: [c]}, b: , c: }"}
          .Load()
          .rules;
  EXPECT_EQ(rules.factions[1].enemies, Only(0));
  EXPECT_EQ(rules.factions[2].friends, Only(0) | Only(2));
  EXPECT_EQ(rules.factions[2].enemies, 0);
}

TEST(Include, MergesInOrderWithPathsBesideTheirFile) {
  const Definitions loaded =
      ScenarioText{"include: [sub/b.yaml, sub/c.yaml]\nlevel: {scale: 2}\nspawns: []",
                   {{"sub/b.yaml",
                     "level: ../maps/town.glb\ntick_rate: 20\nfactions: {red: }\n"
                     "spawns: [{faction: red, at: [0, 0, 0]}]"},
                    {"sub/c.yaml", "tick_rate: 60\ndamage_table: d.csv"},
                    {"sub/d.csv", "class,pistol-semi-a\nlight-class,1"}}}
          .Load();
  EXPECT_EQ(loaded.scenario.level().file(), "maps/town.glb");
  EXPECT_EQ(loaded.scenario.level().scale(), 2);
  EXPECT_EQ(loaded.scenario.damage_table(), "sub/d.csv");
  EXPECT_EQ(loaded.rules.rate.hertz, 60);
  EXPECT_THAT(loaded.rules.spawns, IsEmpty());
}

TEST(Include, LeavesABuiltInLevelsNameAlone) {
  const ScenarioText text{"include: sub/b.yaml", {{"sub/b.yaml", "level: range"}}};
  EXPECT_EQ(text.Load().scenario.level().file(), "range");
}

TEST(Settings, ReachMapsListsAndPoints) {
  const Rules rules =
      TwoSides("spawns: [{name: a.b, faction: red, at: [1, 2, 3]}]",
               {"weapons.assault-rifle-b.magazine=5", "spawns.a.b.count=4", "spawns[0].at.y=0",
                "spawns.0={radius: 2}", "archetypes.sniper.extends=dummy",
                "spawns.0.archetype=sniper", "archetypes.sniper.skills=[idle]"})
          .Load()
          .rules;
  EXPECT_EQ(rules.weapons[0].magazine, 5);
  EXPECT_EQ(rules.spawns[0].count, 4);
  EXPECT_EQ(rules.spawns[0].radius_meters, 2);
  EXPECT_EQ(rules.spawns[0].at.position, Vec3(1, 0, 3));
  EXPECT_THAT(rules.archetypes[rules.spawns[0].archetype].skills, ElementsAre("idle"));
}

TEST(Settings, AddWhatWorksWithoutBeingNamed) {
  for (const std::string section : {"blockers", "props", "doors", "foliage"}) {
    const ScenarioText text = TwoSides("", {section + ".x={at: [0, 0, 0], size: [1, 2, 0.1]}"});
    EXPECT_EQ(text.Error(), "") << section;
  }
}

TEST(Patching, AnEmptyListOfMessagesReplacesOneAtAnyDepth) {
  ScenarioText text = TwoSides(R"(include: base.yaml
blockers: {kept: {}, patched: {extends: kept, other_places: []}, included: {other_places: []}})");
  text.files["base.yaml"] = R"(blockers:
  kept: &gate {at: [0, 0, 0], size: [1, 2, 1], other_places: [{at: [0, 0, 5]}]}
  included: *gate)";
  const Definitions loaded = text.Load();
  EXPECT_EQ(loaded.scenario.blockers().at("kept").other_places_size(), 1);
  EXPECT_EQ(loaded.scenario.blockers().at("patched").other_places_size(), 0);
  EXPECT_EQ(loaded.scenario.blockers().at("included").other_places_size(), 0);
}

TEST(Expectations, MayNameAWeaponsProjectile) {
  EXPECT_EQ(
      TwoSides("expect: [{never: {event: grenade_burst, where: {grenade: rocket-launcher-a}}}]")
          .Error(),
      "");
}

TEST(RulesHash, FollowsValuesAndNotTheirSpelling) {
  const auto hash = [](const std::string& more) { return TwoSides(more).Load().rules.hash; };
  const uint64_t plain =
      hash("weapon_skills: {x: {weapon: pistol-semi-a, type: machine_gun, auto_burst_delay: 1}}");
  EXPECT_EQ(plain, hash("# Café\r\nweapon_skills:  \r\n  x:\r\n    auto_burst_delay: [1.0, 1]\r\n"
                        "\r\n    <<: {type: Machine gun, weapon: pistol-semi-a}\r\n"));
  EXPECT_NE(plain, hash("weapon_skills: {x: {weapon: pistol-semi-a, auto_burst_delay: 2}}"));
}

}  // namespace
}  // namespace enfilade
