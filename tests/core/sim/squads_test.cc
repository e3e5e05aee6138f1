#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "tests/support/battle.h"

namespace enfilade {
namespace {

using testing::ElementsAre;

constexpr const char* kTwoSquads = R"(
spawns:
  - {name: a, faction: red, at: [-5, 0, -30], radius: 3, count: 3, squad_size: 3, advance_to: [0, 0, 30]}
  - {name: b, faction: red, at: [5, 0, -30], radius: 3, count: 2, squad_size: 2}
  - {name: loner, faction: red, at: [0, 0, -34]}
  - {name: foe, faction: blue, archetype: dummy, at: [45, 0, -45]})";

TEST(Squads, FormMergeAndSplitWhileTheMatchRuns) {
  const Battle battle = [] {
    Battle scripted = Battle::Scripted(kTwoSquads, R"(
local function show(name) print(table.concat(squad_of(name), " ")) end
function on.start()
  show("loner")
  join_squad("b", "a.1"); show("b.2")
  form_squad({"b.1", "a.1", "loner"}); show("loner"); show("a.2")
  leave_squad("a.2"); remove("a.3"); show("b.2"); show("a.1")
end)");
    scripted.RunSeconds(1);
    return scripted;
  }();
  EXPECT_THAT(battle.Printed(), ElementsAre("", "a.1 a.2 a.3 b.1 b.2", "b.1 a.1 loner",
                                            "a.2 a.3 b.2", "", "b.1 a.1 loner"));
  EXPECT_EQ(battle.state().squads.size(), 1);
}

TEST(Squads, ANewcomerTakesTheSquadsOrderAndAPlaceInItsFormation) {
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    Battle battle = Battle::On(GroundWith({}), kTwoSquads, seed);
    battle.Send("remove {who: 'foe'}");
    battle.Send("join_squad {who: 'loner' squad_of: 'a.2'}");
    EXPECT_TRUE(battle.RunUntil([&] { return battle.SkillOf("loner") == "formation"; }, 18));
    EXPECT_TRUE(battle.RunUntil([&] { return battle["loner"].position.z > 20; }, 25));
    EXPECT_LT(battle["b.1"].position.z, -20);
  }
}

TEST(Squads, ABadSquadIsRefused) {
  Battle battle = Battle::On(GroundWith({}), kTwoSquads);
  battle.Send("form_squad {who: 'loner' who: 'loner'}");
  battle.Send("join_squad {who: 'foe' squad_of: 'a.1'}");
  battle.Step();
  const std::vector<v1::Event> refusals = battle.Events(v1::Event::kCommandRejected);
  ASSERT_EQ(refusals.size(), 2);
  EXPECT_THAT(refusals[0].command_rejected().reason(), testing::HasSubstr("2 to 64 members"));
  EXPECT_THAT(refusals[1].command_rejected().reason(), testing::HasSubstr("of one faction"));
}

}  // namespace
}  // namespace enfilade
