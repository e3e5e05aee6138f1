#include "core/mind/arbiter/arbiter.h"

#include <string>

#include <gmock/gmock.h>

#include "enfilade/v1/skill_definitions.pb.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

TEST(Arbiter, TheListOfSkillsMatchesTheSchema) {
  const auto& schema = *v1::SkillParams::descriptor();
  for (int i = 0; i < schema.field_count(); ++i) {
    EXPECT_EQ(SkillName(SkillNamed(schema.field(i)->name())), schema.field(i)->name());
  }
  EXPECT_EQ(std::tuple_size_v<decltype(SkillMemories::Fields())>, schema.field_count());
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
