#include <gtest/gtest.h>

#include "content/levels/builder.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

bool KillsThroughAWallThatIs(Surface surface) {
  LevelBuilder builder;
  builder.Floor({-6, 6, -6, 6});
  builder.Block({-6, 6, 0, 0.2F}, 3);
  Mesh mesh = builder.Take();
  mesh.surfaces.assign(mesh.triangles.size(), surface);
  mesh.surfaces[0] = mesh.surfaces[1] = Surface::kSolid;
  Battle battle(ModelFromYaml(mesh, R"(
factions: {red: {hostile_to: [blue]}, blue: {}}
end_when: script
player_spawns: [{faction: blue, at: [0, 0, -4]}]
spawns: [{name: d, faction: red, archetype: dummy, at: [0, 0, 4]}]
)"));
  battle.Send("join_player {name: 'p' faction: 'blue'}");
  battle.Step();
  battle.Send("set_input {player: 'p' input {fire: true aim: true pitch: -2}}");
  return battle.RunUntil([&] { return !battle["d"].alive; }, 2);
}

TEST(Surfaces, OnlySolidOnesStopBullets) {
  EXPECT_FALSE(KillsThroughAWallThatIs(Surface::kSolid));
  EXPECT_TRUE(KillsThroughAWallThatIs(Surface::kBlocksSight));
  EXPECT_TRUE(KillsThroughAWallThatIs(Surface::kBlocksMovement));
}

}  // namespace
}  // namespace enfilade
