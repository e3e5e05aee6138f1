#include "server/tools/html/death_map.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include <absl/strings/escaping.h>
#include <absl/strings/str_format.h>

#include "server/tools/plan/svg_canvas.h"

namespace enfilade {
namespace {

constexpr size_t kDotsOnAPage = 60000;
constexpr size_t kDotsOnAMap = 3000;

// The whole level, unless it is much larger than the ground on which anyone died.
MapFrame FrameOfDeaths(const v1::CompareShard& matches, uint32_t plan_index) {
  const v1::LevelPlan& plan = matches.plans(static_cast<int>(plan_index));
  const MapFrame whole{plan.left(), plan.top(), plan.width(), plan.height()};
  double west = INFINITY;
  double east = -INFINITY;
  double north = INFINITY;
  double south = -INFINITY;
  for (const v1::SeriesRecord& series : matches.series()) {
    if (series.plan() != plan_index) continue;
    for (const v1::Bout& bout : series.bouts()) {
      for (const v1::DeathPlace& place : bout.death_places()) {
        west = std::min(west, place.x() / 100.0);
        east = std::max(east, place.x() / 100.0);
        north = std::min(north, place.z() / 100.0);
        south = std::max(south, place.z() / 100.0);
      }
    }
  }
  constexpr double kAspect = 1.4;
  constexpr double kMarginMeters = 15;
  const double width =
      std::max(east - west + 2 * kMarginMeters, kAspect * (south - north + 2 * kMarginMeters));
  if (west > east || width > 0.75 * std::max(whole.width, whole.height)) return whole;
  return {(west + east - width) / 2, (north + south - width / kAspect) / 2, width, width / kAspect};
}

std::string ScaleBar(const MapFrame& frame, double pixel) {
  const double meters = RoundStepFor(frame.width / 12);
  return absl::StrFormat(
      "<g transform='translate(%.2f %.2f) scale(%g)' fill='#39414d'>"
      "<rect x='-6' y='-8' width='%.1f' height='19' rx='3' fill='#f4f5f7'/>"
      "<rect width='%.1f' height='3'/><text x='%.1f' y='6' font-size='12'>%g m</text></g>",
      16 * pixel, frame.height - 13 * pixel, pixel, meters / pixel + 56, meters / pixel,
      meters / pixel + 6, meters);
}

}  // namespace

DeathMaps::DeathMaps(const v1::CompareShard& matches, const Palette& palette)
    : matches_(matches), palette_(palette) {
  for (int plan = 0; plan < matches.plans_size(); ++plan) {
    frames_.push_back(FrameOfDeaths(matches, plan));
  }
}

std::string DeathMaps::Definitions() const {
  std::string svg = "<svg class='definitions' width='0' height='0'><defs>";
  for (int i = 0; i < matches_.plans_size(); ++i) {
    // As an image, a plan from someone else's shard can neither run a script nor fetch anything.
    const v1::LevelPlan& plan = matches_.plans(i);
    absl::StrAppendFormat(
        &svg,
        "<image id='plan-%d' width='%.2f' height='%.2f' preserveAspectRatio='none' "
        "href='data:image/svg+xml;base64,%s'/>",
        i, plan.width(), plan.height(), absl::Base64Escape(plan.svg()));
  }
  return svg + "</defs></svg>\n";
}

std::string DeathMaps::Draw(const v1::SeriesRecord& series, bool swapped) const {
  std::vector<const v1::DeathPlace*> places;
  for (const v1::Bout& bout : series.bouts()) {
    if ((series.sides_swapped() && bout.seed() % 2 == 0) != swapped) continue;
    for (const v1::DeathPlace& place : bout.death_places()) places.push_back(&place);
  }
  const size_t room = std::min(kDotsOnAMap, kDotsOnAPage / matches_.series_size());
  const size_t shown = std::min(places.size(), room);

  // Coordinates count from the frame's corner, since a level may lie far from the origin.
  const v1::LevelPlan& plan = matches_.plans(static_cast<int>(series.plan()));
  const MapFrame& frame = frames_[series.plan()];
  const double pixel = frame.width / 520;
  std::string svg = absl::StrFormat(
      "<svg class='map' viewBox='0 0 %.2f %.2f'><use href='#plan-%d' x='%.2f' y='%.2f'/>"
      "<g fill-opacity='%.2f'>",
      frame.width, frame.height, series.plan(), plan.left() - frame.left, plan.top() - frame.top,
      shown > 1000 ? 0.3 : 0.5);
  for (size_t dot = 0; dot < shown; ++dot) {
    const v1::DeathPlace& place = *places[dot * places.size() / shown];
    absl::StrAppendFormat(&svg, "<circle cx='%.2f' cy='%.2f' r='%.2f' fill='%s'/>",
                          place.x() / 100.0 - frame.left, place.z() / 100.0 - frame.top, 3 * pixel,
                          palette_.at(series.factions(static_cast<int>(place.faction()))));
  }
  absl::StrAppendFormat(&svg, "</g>%s</svg><p class='note'>%d deaths", ScaleBar(frame, pixel),
                        places.size());
  if (shown < places.size()) absl::StrAppendFormat(&svg, ", of which %d are drawn", shown);
  return svg + "</p>";
}

}  // namespace enfilade
