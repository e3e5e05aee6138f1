#include "server/tools/plan/plan.h"

#include <gmock/gmock.h>

#include "content/levels/built_in_levels.h"
#include "server/tools/plan/level_report.h"
#include "server/tools/plan/svg_canvas.h"
#include "tests/support/test_levels.h"

namespace enfilade {
namespace {

using testing::HasSubstr;

class DemoPlan : public testing::Test {
 protected:
  std::shared_ptr<const Level> level = BakeForTest(*BuiltInLevel("demo"));
  RouteSearch search{level->navmesh()};
};

TEST_F(DemoPlan, HasItsLayersAndLegend) {
  const std::string svg = DrawPlan(*level);
  EXPECT_THAT(svg, testing::StartsWith("<svg "));
  EXPECT_THAT(svg, testing::EndsWith("</svg>\n"));
  for (const char* part : {"<g id='play-space'>\n<path", "<g id='other-islands'>\n<path",
                           "<g id='landmarks'>\n<path", ">20 m<", ">-50<", "y = 2.7 to 3.2 m"}) {
    EXPECT_THAT(svg, HasSubstr(part));
  }
  EXPECT_THAT(svg, testing::Not(HasSubstr("nan")));
}

TEST_F(DemoPlan, ReportsTheBake) {
  const v1::BakeReport report =
      ReportOn(*level, {.triangles_read = std::ssize(level->mesh().triangles),
                        .bounds = level->bounds(),
                        .warnings = {"from the import"}});
  EXPECT_EQ(report.triangles(), level->mesh().triangles.size());
  EXPECT_EQ(report.bounds().max().x(), 60.3);
  EXPECT_EQ(report.islands_size(), level->islands().size());
  EXPECT_GT(report.walkable_area(), report.islands(0).area());
  EXPECT_THAT(report.warnings(), testing::ElementsAre("from the import"));
}

TEST_F(DemoPlan, AnswersPathsTruthfully) {
  const Vec3 yard(-50, 1, 0);
  const v1::PathAnswer across = AnswerPath(*level, search, yard, {50, 0, 0});
  EXPECT_EQ(across.status(), v1::PathAnswer::COMPLETE);
  EXPECT_NEAR(across.length(), 107, 2);
  EXPECT_EQ(across.points(0).y(), 0);
  EXPECT_EQ(across.points().rbegin()->x(), 50);

  const v1::PathAnswer onto_the_lorry = AnswerPath(*level, search, yard, {-30, 2.8F, 0});
  EXPECT_EQ(onto_the_lorry.status(), v1::PathAnswer::UNREACHABLE);
  EXPECT_THAT(onto_the_lorry.points(), testing::IsEmpty());
  EXPECT_EQ(AnswerPath(*level, search, yard, {-50, 2.1F, 0}).status(), v1::PathAnswer::OFF_MESH);
}

TEST_F(DemoPlan, AnswersSight) {
  EXPECT_TRUE(AnswerSight(*level, {-50, 1, 0}, {-43, 1, 0}).clear());
  EXPECT_FALSE(AnswerSight(*level, {-50, 1, 0}, {-40, 1, 0}).clear());
}

TEST(SvgCanvas, EscapesText) {
  SvgCanvas canvas({10, 10}, "white");
  canvas.Text({0, 0}, "a < b & c");
  EXPECT_THAT(std::move(canvas).Finish(), HasSubstr(">a &lt; b &amp; c<"));
}

}  // namespace
}  // namespace enfilade
