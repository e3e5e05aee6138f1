#include "server/tools/plan/terrain_layers.h"

#include <algorithm>
#include <array>

namespace enfilade {
namespace {

constexpr int kExposureShades = 4;
constexpr uint8_t kChokeThreshold = 128;

SvgPaint ExposurePaint(int shade) {
  const float share = static_cast<float>(shade) / (kExposureShades - 1);
  return {.fill = SvgColor(glm::mix(Vec3(40, 96, 130), Vec3(235, 190, 70), share)),
          .opacity = 0.8F};
}

SvgPaint ChokePaint() { return {.fill = "#c8324b"}; }
SvgPaint LowCoverPaint() { return {.fill = "#1f9d55"}; }
SvgPaint HighCoverPaint() { return {.fill = "#7b3fc4"}; }
SvgPaint BlockerPaint() { return {.fill = "#8a5a2b", .stroke = "#8a5a2b", .opacity = 0.7F}; }

void DrawTacticalPoints(const Level& level, PlanSheet& sheet) {
  const float radius = std::clamp(0.16F * sheet.pixels_per_meter(), 0.5F, 2.5F);
  uint8_t most_exposed = 1;
  for (const TacticalPoint& point : level.terrain().data().points) {
    if (level.navmesh().IslandOf(point.at.poly) == 0)
      most_exposed = std::max(most_exposed, point.exposure);
  }
  std::array<SvgPath, kExposureShades> shades;
  SvgPath chokes;
  for (const TacticalPoint& point : level.terrain().data().points) {
    if (level.navmesh().IslandOf(point.at.poly) != 0) continue;
    SvgPath& shade = shades[point.exposure * kExposureShades / (most_exposed + 1)];
    (point.choke >= kChokeThreshold ? chokes : shade)
        .Circle(sheet.OnPage(point.at.position), radius);
  }
  sheet.canvas().BeginLayer("tactical-points");
  for (int shade = 0; shade < kExposureShades; ++shade)
    sheet.canvas().Draw(shades[shade], ExposurePaint(shade));
  sheet.canvas().Draw(chokes, ChokePaint());
}

// An arrowhead that points at the wall.
void DrawCover(const Level& level, PlanSheet& sheet) {
  SvgPath low;
  SvgPath high;
  SvgPath steps;
  for (const Cover& cover : level.terrain().data().covers) {
    if (level.navmesh().IslandOf(cover.hide.poly) != 0) continue;
    const Vec3 place = cover.hide.position;
    const Vec3 ahead = Lift(cover.facing) * 0.3F;
    const Vec3 aside = Lift(Perpendicular(cover.facing)) * 0.3F;
    const std::array corners = {sheet.OnPage(place + ahead), sheet.OnPage(place - ahead + aside),
                                sheet.OnPage(place - ahead - aside)};
    (cover.kind == CoverKind::kLow ? low : high).Polygon(corners);
    if (cover.kind == CoverKind::kHigh)
      steps.Line(sheet.OnPage(place), sheet.OnPage(cover.fire.position));
  }
  sheet.canvas().BeginLayer("cover");
  sheet.canvas().Draw(steps, {.stroke = HighCoverPaint().fill, .stroke_width = 0.7F});
  sheet.canvas().Draw(low, LowCoverPaint());
  sheet.canvas().Draw(high, HighCoverPaint());
}

void DrawBlockers(const Level& level, PlanSheet& sheet) {
  if (level.blocker_boxes().empty()) return;
  SvgPath outlines;
  for (const UprightBox& box : level.blocker_boxes()) {
    const auto corner = [&](float x, float z) {
      return sheet.OnPage(box.FromLocal(box.size * Vec3(x, 0, z) / 2.0F));
    };
    outlines.Polygon(std::array{corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)});
  }
  sheet.canvas().BeginLayer("blockers");
  sheet.canvas().Draw(outlines, BlockerPaint());
}

}  // namespace

void DrawTerrain(const Level& level, PlanSheet& sheet) {
  DrawTacticalPoints(level, sheet);
  DrawCover(level, sheet);
  DrawBlockers(level, sheet);
}

void AddTerrainKeys(const Level& level, PlanSheet& sheet) {
  sheet.DotKey(ExposurePaint(0), "Tactical point, sheltered");
  sheet.DotKey(ExposurePaint(kExposureShades - 1), "Tactical point, exposed");
  sheet.DotKey(ChokePaint(), "Choke point");
  sheet.AreaKey(LowCoverPaint(), "Low cover");
  sheet.AreaKey(HighCoverPaint(), "High cover, and its step out");
  if (!level.blocker_boxes().empty()) sheet.AreaKey(BlockerPaint(), "Door, blocker or prop");
}

}  // namespace enfilade
