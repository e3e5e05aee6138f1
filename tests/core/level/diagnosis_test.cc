#include <gmock/gmock.h>

#include "core/base/status.h"
#include "core/level/bake/bake.h"
#include "tests/core/level/level_fixtures.h"

namespace enfilade {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

std::string BakeError(const Mesh& mesh, const BakeSettings& settings = {}) {
  SerialExecutor executor;
  return MessageOf(BakeLevel(mesh, settings, executor, nullptr).status());
}

Mesh FloorWithStray(Vec3 at) {
  Mesh mesh = FloorOf(20).Take();
  mesh.vertices.insert(mesh.vertices.end(), {at, at + Vec3(0, 0, 1), at + Vec3(1, 0, 0)});
  mesh.triangles.push_back({4, 5, 6});
  return mesh;
}

TEST(Diagnosis, SaysThatTheFloorFacesDown) {
  LevelBuilder builder;
  builder.Quad({-9, 0, -9}, {9, 0, -9}, {9, 0, 9}, {-9, 0, 9});
  builder.Block({0, 3, 0, 3}, 2);
  EXPECT_THAT(BakeError(builder.mesh()), HasSubstr("the floor faces down"));
}

TEST(Diagnosis, SuggestsAScaleForCentimetres) {
  EXPECT_THAT(BakeError(FloorOf(5000).mesh()),
              AllOf(HasSubstr("5000 x 0 x 5000"), HasSubstr("--scale")));
}

TEST(Diagnosis, CoarsensAHugeLevelWithAWarning) {
  std::vector<std::string> warnings;
  const absl::StatusOr<Tiling> tiling = TileLevel(FloorOf(2000).mesh(), {}, warnings);
  EXPECT_EQ(tiling->cell_size, 0.4F);
  EXPECT_THAT(warnings, ElementsAre(AllOf(HasSubstr("--cell-size"), HasSubstr("--scale"))));
  EXPECT_THAT(BakeError(FloorOf(2000).mesh(), {.cell_size = 0.02F}), HasSubstr("too fine"));
}

TEST(Diagnosis, SuggestsThatZIsUp) {
  LevelBuilder builder = FloorOf(20);
  builder.Block({0, 4, 0, 4}, 3);
  Mesh mesh = builder.Take();
  for (Vec3& vertex : mesh.vertices) vertex = {vertex.x, -vertex.z, vertex.y};
  EXPECT_THAT(BakeAfresh(mesh)->warnings(), ElementsAre(HasSubstr("--up z")));
  mesh.triangles.resize(2);
  EXPECT_THAT(BakeError(mesh), HasSubstr("--up z"));
}

TEST(Diagnosis, NamesAStrayTriangle) {
  EXPECT_THAT(BakeError(FloorWithStray({3, -2000, 4})), HasSubstr("triangle 3 at [3, -2000, 4]"));
  const auto level = BakeAfresh(FloorWithStray({3000, -600, 0}));
  EXPECT_THAT(level->warnings(), ElementsAre(HasSubstr("stray")));
  EXPECT_EQ(Standing(*level, {0, 1, 0}).position.y, 0);
  EXPECT_FLOAT_EQ(level->settings().cell_size, 0.4F / 3);
}

TEST(Diagnosis, RefusesWhatCannotBeBaked) {
  EXPECT_THAT(BakeError({}), HasSubstr("no triangles"));
  EXPECT_THAT(BakeError(FloorOf(0.5F).mesh()), HasSubstr("nowhere to stand"));
  EXPECT_THAT(BakeError(FloorWithStray(Vec3(NAN))), HasSubstr("NaN"));
  EXPECT_THAT(BakeError(FloorOf(9).mesh(), {.agent_radius = NAN}), HasSubstr("agent radius"));
  EXPECT_THAT(BakeError(FloorOf(9).mesh(), {.cell_size = -1}), HasSubstr("cell size"));
}

}  // namespace
}  // namespace enfilade
