// Storeys are painted from the lowest up, as seen from above with the roofs taken off. A wall is
// drawn where the geometry cuts a plane at some height over the floor beside it.

#include "server/tools/plan/plan.h"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include <absl/strings/str_format.h>

#include "core/level/skirmish_sites.h"
#include "server/tools/plan/plan_sheet.h"
#include "server/tools/plan/region_layers.h"
#include "server/tools/plan/terrain_layers.h"

namespace enfilade {
namespace {

constexpr int kHeightShades = 8;
constexpr float kLeastShadeMeters = 0.5F;
// Above what can be stepped over, and at a standing soldier's eye.
constexpr float kLowCutMeters = 0.7F;
constexpr float kHighCutMeters = 1.6F;

SvgPaint OtherIslandPaint() { return {.fill = "#e6e2d8"}; }
SvgPaint HighWallPaint(float width) { return {.stroke = "#1d2530", .stroke_width = width}; }
SvgPaint LowWallPaint(float width) { return {.stroke = "#d9772b", .stroke_width = width}; }
SvgPaint LinkPaint() { return {.stroke = "#d81b9a", .stroke_width = 1.5F}; }
SvgPaint LandmarkPaint() { return {.fill = "#1d2530", .opacity = 0.35F}; }
SvgPaint SkirmishPaint() { return {.fill = "#c8324b", .stroke = "#ffffff", .stroke_width = 1.5F}; }

// The play space's range of heights, in bands of one colour each.
class HeightShades {
 public:
  explicit HeightShades(const Box& bounds)
      : lowest_(bounds.min.y),
        count_(std::clamp(static_cast<int>(bounds.size().y / kLeastShadeMeters), 1, kHeightShades)),
        step_(std::max(bounds.size().y / count_, 0.01F)) {}

  int count() const { return count_; }
  int ShadeAt(float y) const {
    return std::clamp(static_cast<int>((y - lowest_) / step_), 0, count_ - 1);
  }
  SvgPaint Paint(int shade) const {
    const float share = count_ > 1 ? shade / (count_ - 1.0F) : 0;
    const std::string color = SvgColor(glm::mix(Vec3(205, 229, 220), Vec3(84, 140, 200), share));
    return {.fill = color, .stroke = color, .stroke_width = 0.5F};
  }
  std::string Label(int shade, double origin) const {
    const double from = origin + lowest_ + shade * step_;
    if (step_ < 0.1F) return absl::StrFormat("y = %.1f m", from);
    return absl::StrFormat("y = %.1f to %.1f m", from, from + step_);
  }

 private:
  float lowest_;
  int count_;
  float step_;
};

struct PlanStorey {
  SvgPath floor;
  SvgPath low_walls;
  SvgPath high_walls;
};

// Where a triangle passes through a level plane.
std::optional<std::array<Vec3, 2>> CutAt(const Triangle& triangle, float height) {
  std::array<Vec3, 2> ends{};
  size_t found = 0;
  for (int i = 0; i < 3; ++i) {
    const Vec3 from = triangle[i];
    const Vec3 to = triangle[(i + 1) % 3];
    if ((from.y < height) == (to.y < height)) continue;
    ends[found++] = from + (to - from) * ((height - from.y) / (to.y - from.y));
  }
  return found == 2 ? std::optional(ends) : std::nullopt;
}

class PlanPainter {
 public:
  PlanPainter(const Level& level, const std::vector<Link>& links)
      : level_(level),
        links_(links),
        navmesh_(level.navmesh()),
        sheet_(MapBounds(level)),
        shades_(level.islands().front().bounds),
        storeys_(shades_.count()),
        wall_width_(std::clamp(0.2F * sheet_.pixels_per_meter(), 0.9F, 2.2F)) {}

  std::string Paint() && {
    Trace();
    SvgCanvas& canvas = sheet_.canvas();
    canvas.BeginLayer("other-islands");
    canvas.Draw(other_islands_, OtherIslandPaint());
    canvas.Draw(other_outlines_, {.stroke = "#bdb6a6", .stroke_width = 0.7F});
    canvas.BeginLayer("play-space");
    for (int shade = 0; shade < shades_.count(); ++shade) {
      SvgPaint floor = shades_.Paint(shade);
      if (shade > 0) floor.opacity = 0.85F;  // The storey below shows through.
      canvas.Draw(storeys_[shade].floor, floor);
      canvas.Draw(storeys_[shade].low_walls, LowWallPaint(wall_width_));
      canvas.Draw(storeys_[shade].high_walls, HighWallPaint(wall_width_));
    }
    canvas.BeginLayer("polygons");
    canvas.Draw(portals_, {.stroke = "#ffffff", .stroke_width = 0.6F, .opacity = 0.45F});
    sheet_.DrawAxes(Flat(level_.mesh().origin));
    DrawRegions(level_, sheet_);
    DrawTerrain(level_, sheet_);
    DrawLinks();
    DrawPoints();
    DrawLegend();
    return std::move(canvas).Finish();
  }

  Backdrop PaintBackdrop() && {
    Trace();
    const Box bounds = MapBounds(level_);
    const Vec2 page = sheet_.OnPage(bounds.max) + sheet_.OnPage(bounds.min);
    SvgCanvas canvas(page, "#f4f5f7");
    canvas.Draw(other_islands_, {.fill = "#e4e7eb"});
    for (int shade = 0; shade < shades_.count(); ++shade) {
      const std::string color = SvgColor(Vec3(255) - Vec3(5, 4.5, 4) * static_cast<float>(shade));
      canvas.Draw(storeys_[shade].floor, {.fill = color, .stroke = color, .stroke_width = 0.5F});
      canvas.Draw(storeys_[shade].low_walls, {.stroke = "#aab2bd", .stroke_width = wall_width_});
      canvas.Draw(storeys_[shade].high_walls, {.stroke = "#4b5563", .stroke_width = wall_width_});
    }
    const float scale = sheet_.pixels_per_meter();
    return {.svg = std::move(canvas).Finish(),
            .corner = Flat(bounds.min) - sheet_.OnPage(bounds.min) / scale,
            .size = page / scale};
  }

 private:
  void Trace() {
    TraceFloors();
    for (size_t i = 0; i < level_.mesh().triangles.size(); ++i) {
      if (SurfaceAt(level_.mesh(), i) != Surface::kWalkable)
        TraceWall(TriangleAt(level_.mesh(), i));
    }
  }

  // Scenery and strays far from any floor would shrink the map.
  static Box MapBounds(const Level& level) {
    Box bounds;
    for (const Island& island : level.islands()) {
      bounds.Grow(island.bounds.min - 2.0F);
      bounds.Grow(island.bounds.max + 2.0F);
    }
    return bounds;
  }

  void TraceFloors() {
    for (PolyId poly = 0; poly < navmesh_.poly_count(); ++poly) {
      const bool in_play = navmesh_.IslandOf(poly) == 0;
      std::vector<Vec2> corners;
      for (const NavEdge& edge : navmesh_.EdgesOf(poly)) {
        corners.push_back(sheet_.OnPage(edge.from));
        if (in_play && edge.neighbor < poly) portals_.Line(corners.back(), sheet_.OnPage(edge.to));
        if (!in_play && edge.neighbor == kNoPoly) {
          other_outlines_.Line(corners.back(), sheet_.OnPage(edge.to));
        }
      }
      const int shade = shades_.ShadeAt(navmesh_.CenterOf(poly).position.y);
      (in_play ? storeys_[shade].floor : other_islands_).Polygon(corners);
    }
  }

  // The heights, in quarter metres, of the play space's floors beside a triangle.
  std::set<int> FloorsBeside(const Triangle& triangle) const {
    constexpr float kReachMeters = 1.5F;
    const Box box = BoundsOf(triangle);
    const Box& play = level_.islands().front().bounds;
    const float lowest = std::max(box.min.y - kHighCutMeters, play.min.y);
    const float highest = std::min(box.max.y - kLowCutMeters, play.max.y);
    const float reach = kReachMeters + level_.settings().agent_radius + level_.settings().cell_size;
    std::set<int> floors;
    for (int step = 0; lowest + step <= highest + 0.9F; ++step) {
      const float height = std::max(lowest + step + kLowCutMeters, box.min.y + 0.01F);
      const auto cut = CutAt(triangle, std::min(height, box.max.y));
      if (!cut) continue;
      const Vec3 foot = Lift(Flat((*cut)[0] + (*cut)[1]) / 2.0F, lowest + step);
      if (const std::optional<NavPoint> floor = navmesh_.Nearest(foot, reach, 0)) {
        floors.insert(static_cast<int>(std::round(floor->position.y * 4)));
      }
    }
    return floors;
  }

  void TraceWall(const Triangle& triangle) {
    const Vec3 normal = AreaNormal(triangle);
    if (std::abs(normal.y) > 0.6F * Length(normal)) return;
    // One cut for each storey's colour is enough, and keeps leaning walls from blurring.
    std::map<int, float> floor_of_shade;
    for (const int floor : FloorsBeside(triangle)) {
      floor_of_shade.emplace(shades_.ShadeAt(floor / 4.0F), floor / 4.0F);
    }
    const Vec3 depth = Lift(Normalized(Flat(normal))) * 0.3F;
    for (const auto& [shade, floor] : floor_of_shade) {
      for (const float height : {kLowCutMeters, kHighCutMeters}) {
        const auto cut = CutAt(triangle, floor + height);
        if (!cut) continue;
        const Vec3 eye = Lift(Flat((*cut)[0] + (*cut)[1]) / 2.0F, floor + kHighCutMeters);
        PlanStorey& storey = storeys_[shade];
        (level_.bvh().Occluded(eye + depth, eye - depth) ? storey.high_walls : storey.low_walls)
            .Line(sheet_.OnPage((*cut)[0]), sheet_.OnPage((*cut)[1]));
      }
    }
  }

  void DrawLinks() {
    if (links_.empty()) return;
    SvgPath lines;
    for (const Link& link : links_) {
      lines.Line(sheet_.OnPage(link.from.position), sheet_.OnPage(link.to.position));
      lines.Circle(sheet_.OnPage(link.to.position), 1.5F);
    }
    sheet_.canvas().BeginLayer("links");
    sheet_.canvas().Draw(lines, LinkPaint());
  }

  void DrawPoints() {
    sheet_.canvas().BeginLayer("landmarks");
    SvgPath landmarks;
    for (const Landmark& landmark : level_.landmarks()) {
      if (landmark.island == 0)
        landmarks.Circle(sheet_.OnPage(landmark.point.position), wall_width_);
    }
    sheet_.canvas().Draw(landmarks, LandmarkPaint());

    sheet_.canvas().BeginLayer("skirmish");
    const absl::StatusOr<std::array<NavPoint, 2>> ends = FarEnds(level_, 0);
    if (!ends.ok()) return;
    SvgPath sites;
    for (const NavPoint& end : *ends) sites.Circle(sheet_.OnPage(end.position), 7);
    sheet_.canvas().Draw(sites, SkirmishPaint());
  }

  void DrawLegend() {
    sheet_.canvas().BeginLayer("legend");
    const std::vector<Island>& islands = level_.islands();
    sheet_.Heading("Play space (island 0)");
    sheet_.Note(
        absl::StrFormat("%.0f m², %.0f%% enclosed", islands[0].area, 100 * islands[0].enclosure));
    for (int shade = shades_.count() - 1; shade >= 0; --shade) {
      sheet_.AreaKey(shades_.Paint(shade), shades_.Label(shade, level_.mesh().origin.y));
    }
    sheet_.LineKey(HighWallPaint(2.2F), "Blocks a standing soldier's view");
    sheet_.LineKey(LowWallPaint(2.2F), "Low wall or window");
    AddRegionKeys(level_, sheet_);
    AddTerrainKeys(level_, sheet_);
    if (!links_.empty()) sheet_.LineKey(LinkPaint(), "Link, with a ring where it lands");
    sheet_.DotKey(LandmarkPaint(), "Landmark");
    sheet_.DotKey(SkirmishPaint(), "Start of a skirmish");
    if (islands.size() == 1) return;

    constexpr size_t kMostListed = 5;
    sheet_.Heading(absl::StrFormat("Other islands (%d)", islands.size() - 1));
    sheet_.AreaKey(OtherIslandPaint(), "Not reachable from island 0");
    for (size_t i = 1; i < islands.size() && i <= kMostListed; ++i) {
      const glm::ivec3 center =
          glm::round(glm::dvec3(islands[i].bounds.center()) + level_.mesh().origin);
      sheet_.Note(absl::StrFormat("%d: %.0f m² around (%d, %d, %d)", i, islands[i].area, center.x,
                                  center.y, center.z));
    }
  }

  const Level& level_;
  const std::vector<Link>& links_;
  const Navmesh& navmesh_;
  PlanSheet sheet_;
  HeightShades shades_;
  std::vector<PlanStorey> storeys_;
  float wall_width_;
  SvgPath other_islands_;
  SvgPath other_outlines_;
  SvgPath portals_;
};

}  // namespace

std::string DrawPlan(const Level& level, const std::vector<Link>& links) {
  return PlanPainter(level, links).Paint();
}

Backdrop DrawBackdrop(const Level& level) { return PlanPainter(level, {}).PaintBackdrop(); }

}  // namespace enfilade
