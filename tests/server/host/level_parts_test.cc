#include <gtest/gtest.h>

#include "core/sim/model.h"
#include "server/replication/description/describe.h"
#include "tests/server/host/rig.h"

namespace enfilade {
namespace {

TEST(DescribeLevel, SendsALargeLevelInPartsThatJoinUp) {
  Model model = *ModelFromYaml(kExecution);
  Mesh mesh = model.level->mesh();
  mesh.vertices.resize(500'000, Vec3(1, 2, 3));
  model.level =
      std::make_shared<Level>(LevelData{.mesh = mesh}, model.level->navmesh(), model.level->bvh());
  v1::GetLevelResponse whole;
  DescribeLevel(model, [&](const v1::GetLevelResponse& part) {
    EXPECT_LT(part.ByteSizeLong(), 2 << 20);
    whole.MergeFrom(part);
    return true;
  });
  EXPECT_EQ(whole.vertices_size(), 1'500'000);
  EXPECT_EQ(whole.triangles_size(), 3 * mesh.triangles.size());
  EXPECT_EQ(whole.spawns(0).name(), "squad");

  int sent = 0;
  DescribeLevel(model, [&](const v1::GetLevelResponse& /*part*/) { return ++sent < 2; });
  EXPECT_EQ(sent, 2);
}

}  // namespace
}  // namespace enfilade
