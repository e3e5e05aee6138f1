// What a player is spared: far events in a crowd, and on a chained stream what it has already.

#include <gmock/gmock.h>

#include "tests/server/host/rig.h"

namespace enfilade {
namespace {

// A near and a far friend of a red player, a far enemy, and some onlookers.
std::string AmongOnlookers(int onlookers) {
  return std::string(kOpenField) + R"(
spawns:
  - {name: near, faction: red, archetype: dummy, at: [10, 0, 0]}
  - {name: far, faction: red, archetype: dummy, at: [45, 0, -45]}
  - {name: prey, faction: blue, archetype: dummy, at: [-45, 0, -45]}
  - {name: onlooker, faction: crowd, archetype: dummy, at: [0, 0, 35], radius: 14, count: )" +
         std::to_string(onlookers) + "}";
}

TEST(Crowd, SparesAPlayerOnlyTheFarDeathsThatItHadNoPartIn) {
  for (const int onlookers : {10, 300}) {
    Rig rig(AmongOnlookers(onlookers));
    RigClient& player = rig.Play("p", "red");
    rig.Run(2);
    rig.Command("set_health {who: 'near' health: 0}");
    rig.Command("set_health {who: 'far' health: 0}");
    rig.Command("damage {who: 'prey' by: 'p' amount: 100000}");
    EXPECT_EQ(CountEvents(player, v1::Event::kKilled, "near"), 1);
    EXPECT_EQ(CountEvents(player, v1::Event::kKilled, "prey"), 1);
    EXPECT_EQ(CountEvents(player, v1::Event::kKilled, "far"), onlookers == 10 ? 1 : 0);
    EXPECT_EQ(Named(player, "prey")->health(), 0);
    rig.Run(30);
    EXPECT_EQ(Named(player, "far")->health(), 0);
  }
}

TEST(Chain, BuildsOnTheLastSnapshotAndStillGivesTheWholeKit) {
  Rig rig(kOpenField);
  RigClient& player = rig.Connect();
  SendText<v1::PlayRequest>(player, "join {encoding: ENCODING_COMPACT chained: true}");
  rig.Run(2);
  const v1::PlayerState first = player.snapshot().player();
  SendText<v1::PlayRequest>(player, "inputs {sequence: 1 fire: true} inputs {sequence: 2}");
  rig.Run(10);
  ASSERT_EQ(player.snapshot().player().ammunition_size(), first.ammunition_size());
  EXPECT_EQ(player.snapshot().player().ammunition(0).loaded(), first.ammunition(0).loaded() - 1);
  EXPECT_EQ(player.snapshot().player().grenades(0).grenade(), first.grenades(0).grenade());

  player.attentive = false;
  for (int unacknowledged = 0; unacknowledged < 3; ++unacknowledged) {
    rig.Run(1);
    const auto raw = std::get<v1::Snapshot>(player.session().Next({}).value());
    EXPECT_EQ(raw.compact().baseline(), raw.sequence() - 1);
    EXPECT_TRUE(raw.player().same_ammunition() && raw.player().same_grenades());
    EXPECT_EQ(raw.player().ammunition_size() + raw.player().grenades_size(), 0);
  }
}

}  // namespace
}  // namespace enfilade
