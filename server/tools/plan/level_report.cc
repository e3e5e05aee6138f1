#include "server/tools/plan/level_report.h"

#include <cmath>
#include <optional>

#include "core/base/trig.h"
#include "core/level/acoustics.h"
#include "core/level/link_search.h"
#include "core/level/nav/funnel.h"

namespace enfilade {
namespace {

constexpr float kPathSnapMeters = 2;

// A float printed as a double would show digits that mean nothing. Adding 0 turns -0 into 0.
double Reported(double value) { return std::round(value * 1e4) / 1e4 + 0.0; }

void ReportPoint(glm::dvec3 point, v1::Vec3& message) {
  message.set_x(Reported(point.x));
  message.set_y(Reported(point.y));
  message.set_z(Reported(point.z));
}

void ReportBounds(const Box& box, glm::dvec3 origin, v1::Bounds& message) {
  ReportPoint(origin + glm::dvec3(box.min), *message.mutable_min());
  ReportPoint(origin + glm::dvec3(box.max), *message.mutable_max());
}

}  // namespace

v1::RegionInfo DescribeRegion(const Region& region, glm::dvec3 origin) {
  v1::RegionInfo info;
  info.set_area(Reported(region.area));
  ReportBounds(region.bounds, origin, *info.mutable_bounds());
  info.set_indoors(region.indoors);
  info.set_stairs(region.stairs);
  return info;
}

v1::OpeningInfo DescribeOpening(const Opening& opening, glm::dvec3 origin) {
  v1::OpeningInfo info;
  ReportPoint(origin + glm::dvec3(opening.at), *info.mutable_at());
  info.set_width(Reported(opening.width_meters));
  info.set_walkable(opening.walkable);
  info.mutable_regions()->Add(opening.regions.begin(), opening.regions.end());
  info.set_kind(std::string(NameOf(opening.kind)));
  info.set_height(Reported(opening.height_meters));
  info.set_facing(Reported(FacingOf(opening.through)));
  return info;
}

v1::BakeReport ReportOn(const ImportedMesh& imported) {
  v1::BakeReport report;
  report.set_triangles(imported.triangles_read);
  ReportBounds(imported.bounds, imported.mesh.origin, *report.mutable_bounds());
  for (const std::string& warning : imported.warnings) report.add_warnings(warning);
  for (const std::string& note : imported.notes) report.add_warnings(note);
  for (const MarkupNode& node : imported.nodes) {
    if (!node.kind.empty()) ++(*report.mutable_markup())[node.kind];
  }
  return report;
}

v1::BakeReport ReportOn(const Level& level, const ImportedMesh& imported) {
  v1::BakeReport report = ReportOn(imported);
  double area = 0;
  for (const Island& island : level.islands()) {
    v1::BakeReport::Island& entry = *report.add_islands();
    entry.set_area(Reported(island.area));
    entry.set_enclosure(Reported(island.enclosure));
    ReportBounds(island.bounds, level.mesh().origin, *entry.mutable_bounds());
    area += entry.area();
  }
  report.set_walkable_area(Reported(area));
  report.set_tactical_points(level.terrain().size());
  report.set_cover_points(level.terrain().data().covers.size());
  for (const Region& region : level.regions().data().regions)
    *report.add_regions() = DescribeRegion(region, level.mesh().origin);
  for (const Opening& opening : level.regions().data().openings)
    *report.add_openings() = DescribeOpening(opening, level.mesh().origin);
  for (const std::string& warning : level.warnings()) report.add_warnings(warning);
  return report;
}

v1::PathAnswer AnswerPath(const Level& level, RouteSearch& search, Vec3 from, Vec3 to,
                          const std::vector<Link>& links, const NavOverlay& blockers) {
  const Navmesh& navmesh = level.navmesh();
  const std::optional<NavPoint> start = navmesh.Nearest(from, kPathSnapMeters);
  const std::optional<NavPoint> goal = navmesh.Nearest(to, kPathSnapMeters);
  v1::PathAnswer answer;
  if (!start || !goal) {
    answer.set_status(v1::PathAnswer::OFF_MESH);
    return answer;
  }
  constexpr float kMetersPerLinkSecond = 4;
  const auto meters_of = [&](uint32_t id) { return links[id].seconds * kMetersPerLinkSecond; };
  const LinkPlan plan = PlanLinks({level, links, blockers, *start, *goal, meters_of}, search);
  const NavPoint end = plan.links.empty() ? *goal : links[plan.links.front()].from;
  const Route route = search.Find(*start, end, blockers, kUnlimitedExpansions);
  if (route.status != RouteStatus::kComplete) {
    answer.set_status(v1::PathAnswer::UNREACHABLE);
    return answer;
  }
  std::vector<Vec3> points = StraightPath(navmesh, route.polys, start->position, end.position);
  AppendLinkedPath(level, links, plan.links, *goal, blockers, search, points);
  answer.set_status(v1::PathAnswer::COMPLETE);
  answer.set_length(Reported(PathLength(points)));
  for (const Vec3 point : points) ReportPoint(point, *answer.add_points());
  return answer;
}

v1::SoundAnswer AnswerSound(const Level& level, Vec3 from, Vec3 to, const NavOverlay& blockers,
                            const AcousticRules& acoustics) {
  const SoundPath path =
      Listener(level, blockers, acoustics, to, level.IndoorRegionAt(to)).PathFrom(from);
  v1::SoundAnswer answer;
  answer.set_distance(Reported(path.meters));
  ReportPoint(path.heard_from, *answer.mutable_heard_from());
  return answer;
}

v1::SightAnswer AnswerSight(const Level& level, Vec3 from, Vec3 to, const NavOverlay& blockers) {
  v1::SightAnswer answer;
  answer.set_clear(!level.bvh().Occluded(from, to) && !blockers.Hides(from, to));
  return answer;
}

}  // namespace enfilade
