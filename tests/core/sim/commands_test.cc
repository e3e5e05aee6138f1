#include "core/sim/commands/commands.h"

#include <string>

#include <gmock/gmock.h>

#include "core/base/status.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

Battle SmallMatch() {
  return Battle::OnFlatGround(R"(
spawns: [{name: alpha, faction: red, archetype: dummy, at: [0, 0, 0], count: 3}]
player_spawns: [{faction: blue, at: [20, 0, 0]}])");
}

TEST(Commands, ABadOneIsRefusedByNameAndChangesNothing) {
  for (const auto& [command, cause] :
       {std::pair("remove {who: 'alpha.4'}", "did you mean 'alpha.1'"),
        {"join_player {name: 'alpha' faction: 'blue'}", "is taken"},
        {"join_player {name: 'p' faction: 'red'}", "no player spawn"},
        {"join_player {name: 'p' faction: 'bleu'}", "did you mean 'blue'"},
        {"join_player {name: 'a\\nb' faction: 'blue'}", "control characters"},
        {"set_input {player: 'alpha.1'}", "not a player"},
        {"teleport {who: 'alpha' to {x: 500}}", "off the navmesh"},
        {"teleport {who: 'alpha' to {x: nan}}", "NaN"},
        {"advance_to {who: 'alpha'}", "to is missing"},
        {"set_health {who: 'alpha' health: -1}", "negative"},
        {"", "empty"}}) {
    Battle battle = SmallMatch();
    Battle control = SmallMatch();
    battle.Send(command);
    battle.RunSeconds(0.1);
    control.RunSeconds(0.1);
    EXPECT_THAT(battle.Events(v1::Event::kCommandRejected).at(0).command_rejected().reason(),
                testing::HasSubstr(cause));
    EXPECT_EQ(DiffStates(battle.state(), control.state()), std::nullopt);
  }
}

TEST(Commands, AnInputWithNanNamesTheField) {
  const v1::Command command = ParseCommand("set_input {input {pitch: nan}}");
  EXPECT_THAT(MessageOf(CheckInput(command.set_input().input())),
              testing::HasSubstr("pitch is NaN"));
}

TEST(Commands, AGroupNameMeansAllItsMembers) {
  Battle battle = SmallMatch();
  battle.Send("teleport {who: 'alpha' to {z: 30} facing: 90}");
  battle.Send("set_health {who: 'alpha' health: 7}");
  battle.Step();
  for (const std::string name : {"alpha.1", "alpha.2", "alpha.3"}) {
    EXPECT_NEAR(battle[name].position.z, 30, 3);
    EXPECT_EQ(battle[name].facing_degrees, 90);
    EXPECT_EQ(battle[name].health, 7);
  }
}

TEST(Commands, PlayersWhoComeAndGoReuseSlotsButNotIds) {
  Battle battle = SmallMatch();
  for (uint32_t visit = 0; visit < 50; ++visit) {
    battle.Send("join_player {name: 'p' faction: 'blue'}");
    battle.Step();
    EXPECT_EQ(battle["p"].id, 4 + visit);
    battle.Send("remove {who: 'p'}");
    battle.Step();
  }
  EXPECT_EQ(battle.state().slots(), 4);
}

}  // namespace
}  // namespace enfilade
