#include "server/tools/plan/region_layers.h"

#include <algorithm>
#include <array>
#include <vector>

namespace enfilade {
namespace {

// Neighbouring rooms are numbered close together, and so get different colours.
constexpr std::array kRoomColors = {"#e8887a", "#7fb8e6", "#e6c35c", "#b79ae0",
                                    "#6fcbb4", "#e69ac7", "#a9c96b"};

SvgPaint RoomPaint(RegionId id) {
  return {.fill = kRoomColors[id % kRoomColors.size()], .opacity = 0.6F};
}
SvgPaint StairsPaint() { return {.fill = "#59616e", .opacity = 0.6F}; }
SvgPaint WayThroughPaint() { return {.stroke = "#e0580b", .stroke_width = 3}; }
SvgPaint WindowPaint() { return {.stroke = "#0a84d6", .stroke_width = 3}; }

bool IsDrawn(const Region& region) { return region.indoors || region.stairs; }

}  // namespace

void DrawRegions(const Level& level, PlanSheet& sheet) {
  const RegionData& data = level.regions().data();
  std::vector<SvgPath> floors(data.regions.size());
  for (size_t i = 0; i < data.floor.pieces.size(); ++i) {
    if (!IsDrawn(data.regions[data.piece_regions[i]])) continue;
    std::vector<Vec2> corners;
    for (const Vec3 corner : data.floor.pieces[i].corners) corners.push_back(sheet.OnPage(corner));
    floors[data.piece_regions[i]].Polygon(corners);
  }
  sheet.canvas().BeginLayer("regions");
  for (RegionId id = 0; id < floors.size(); ++id) {
    if (IsDrawn(data.regions[id]))
      sheet.canvas().Draw(floors[id], data.regions[id].stairs ? StairsPaint() : RoomPaint(id));
  }

  SvgPath ways;
  SvgPath windows;
  for (const Opening& opening : data.openings) {
    if (opening.kind == OpeningKind::kGap && !IsDrawn(data.regions[opening.regions[0]]) &&
        !IsDrawn(data.regions[opening.regions[1]]))
      continue;
    const Vec3 half = Lift(Perpendicular(opening.through) * (opening.width_meters / 2));
    (opening.walkable ? ways : windows)
        .Line(sheet.OnPage(opening.at - half), sheet.OnPage(opening.at + half));
  }
  sheet.canvas().BeginLayer("openings");
  sheet.canvas().Draw(ways, WayThroughPaint());
  sheet.canvas().Draw(windows, WindowPaint());
}

void AddRegionKeys(const Level& level, PlanSheet& sheet) {
  const RegionData& data = level.regions().data();
  if (std::ranges::none_of(data.regions, IsDrawn)) return;
  sheet.AreaKey(RoomPaint(0), "Room, in one of several colours");
  sheet.AreaKey(StairsPaint(), "Stairs or ramp");
  sheet.LineKey(WayThroughPaint(), "Opening that can be walked");
  sheet.LineKey(WindowPaint(), "Window, or other opening");
}

}  // namespace enfilade
