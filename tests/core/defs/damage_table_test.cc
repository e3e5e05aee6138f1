#include "core/defs/read/damage_table.h"

#include <gmock/gmock.h>

#include "tests/core/defs/loading.h"

namespace enfilade {
namespace {

using testing::HasSubstr;

ScenarioText WithTable(const std::string& csv, const std::string& more = "") {
  ScenarioText text = TwoSides(
      "damage_table: d.csv\narchetypes: {m: {damage_receiver_class: Medium-Class}}\n" + more);
  text.files["d.csv"] = csv;
  return text;
}

int DamageCell(const Rules& rules, const std::string& weapon, const std::string& archetype) {
  const auto found = std::ranges::find(rules.weapons, weapon, &WeaponRules::name);
  return rules.damage.cells[ArchetypeNamed(rules, archetype).receiver_class].at(
      found - rules.weapons.begin());
}

TEST(DamageTable, MergesOverThePublishedCells) {
  const Rules rules =
      WithTable("class,assault-rifle-b,pistol-semi-a\nmedium-class,0,").Load().rules;
  EXPECT_EQ(DamageCell(rules, "assault-rifle-b", "m"), 0);
  EXPECT_EQ(DamageCell(rules, "pistol-semi-a", "m"), 17);
  EXPECT_EQ(DamageCell(rules, "pistol-semi-a", "rifleman"), 34);
  EXPECT_EQ(DamageCell(rules, "assault-rifle-b", "rifleman"), 20);
}

TEST(DamageTable, ReadsAsSpreadsheetsSaveIt) {
  const uint64_t plain =
      WithTable("class,pistol-semi-a,assault-rifle-b\nlight-class,41,42\n").Load().rules.hash;
  EXPECT_NE(plain, WithTable("class,pistol-semi-a\nlight-class,41\n").Load().rules.hash);
  for (const char* csv : {
           "\xEF\xBB\xBF,PISTOL-SEMI-A , Assault Rifle B\r\n\r\nLight-Class ,41.0, 42 \r\n",
           ("sep=;\nDamage, by weapon;;\n;;\nclass;pistol-semi-a;;assault-rifle-b;\n"
            "light-class;41,0;;42,00;"),
           "class,pistol-semi-a,Notes,assault-rifle-b\nlight-class,4.1E+01,was 34,42",
           "class,pistol-semi-a,assault-rifle-b,Notes,\nlight-class,41,42\nheavy-class,,,as it was",
           "Caf\xE9 tuning\n\tclass\tpistol-semi-a\tassault-rifle-b\n\tlight-class\t41\t42",
           "\"assault-rifle-b\",\"class\",\"pistol-semi-a\"\n\"42,0\",\"light-class\",\"41\"",
       }) {
    EXPECT_EQ(WithTable(csv).Load().rules.hash, plain) << csv;
  }
}

TEST(DamageTable, NamesWhatIsWrong) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"class,pistol-semi\nlight-class,1",
       "d.csv:1: the column 'pistol-semi' names no weapon; did"},
      {"class,pistol-semi-a,Pistol-Semi-A\nlight-class,1,2", "is repeated"},
      {"class,pistol-semi-a\nlight-class,1\n\nlight-class,2", "d.csv:4: the row 'light-class' is"},
      {"class,pistol-semi-a\nlight-class,1.5", "d.csv:2: pistol-semi-a against light-class: '1.5'"},
      {"class,pistol-semi-a\nlight-class,-1", "is not a whole number"},
      {"class;pistol-semi-a\nlight-class;1.000", "could be thousands or decimals"},
      {"class,pistol-semi-a\nlight-class,34,0", "'0' is in column 3, under no weapon"},
      {"class,pistol-semi-a\n,3", "the row names no class"},
      {"class,pistol-semi-a,smg-a\nlight-class,1,2\nheavy-class,3",
       "d.csv:3: the row 'heavy-class' is short: it ends before the column 'smg-a'"},
      {"class;pistol-semi-a\nlight-class", "d.csv:2: the row 'light-class' is short"},
      {"class,pistol-semi-a,Note\nlight-class,1,\"was 2\nheavy-class,3,", "d.csv:2: a quotation"},
      {"", "expected a row of weapons"},
  };
  for (const auto& [csv, error] : cases) EXPECT_THAT(WithTable(csv).Error(), HasSubstr(error));
}

TEST(DamageTable, WarnsOfARowThatNobodyUses) {
  EXPECT_THAT(WithTable("class,pistol-semi-a\nligth-class,1").Load().warnings,
              testing::ElementsAre(HasSubstr("did you mean 'light-class'?")));
}

TEST(DamageTable, NeedsOnlyTheCellsThatCanMeet) {
  const std::string csv = "class,pistol-semi-a\nheavy,5";
  const std::string rifle = "spawns:\n  - {faction: red, at: [0, 0, 0]}\n";
  const std::string heavy = "  - {faction: blue, at: [0, 0, 0], damage_receiver_class: heavy";
  EXPECT_THAT(WithTable(csv, rifle + heavy + "}").Error(),
              HasSubstr("a.yaml:7: spawns[1]: the damage table has no cell for 'assault-rifle-b'"));
  EXPECT_EQ(WithTable(csv, "spawns:\n" + heavy + "}").Error(), "");
  EXPECT_THAT(WithTable(csv, "spawns:\n" + heavy + ", count: 2}").Error(), HasSubstr("no cell"));

  // The AI's hits on players do not use the table.
  ScenarioText player = WithTable(csv, rifle + "player_spawns: [{faction: blue, at: [0, 0, 0]}]");
  player.sets = {"archetypes.player={damage_receiver_class: heavy, weapons: [pistol-semi-a]}"};
  EXPECT_EQ(player.Error(), "");
}

}  // namespace
}  // namespace enfilade
