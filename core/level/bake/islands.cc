#include <algorithm>

#include "core/base/trig.h"
#include "core/level/bake/play_space.h"
#include "core/level/bake/steps.h"

namespace enfilade {
namespace {

constexpr float kLeastIslandSquareMeters = 1;
constexpr float kSurveyEyeMeters = 1.6F;
constexpr int kSurveyDirections = 8;
constexpr int kMostSurveyPoints = 256;
// So that area decides between islands that are all wide open.
constexpr float kEnclosureFloor = 0.02F;

struct IslandSurvey {
  std::vector<PolyId> polys;
  Island island;
  // Of all rays: the share that first meets the back of a face; and the share that does so if a
  // back in the same place as a front counts, as it is between boxes that touch.
  float behind_faces = 0;
  float behind_or_between_faces = 0;
  float roofed = 0;  // The share of points with the back of a face overhead.
  float score = 0;
};

std::vector<IslandSurvey> ConnectedParts(const Navmesh& navmesh) {
  std::vector<IslandSurvey> parts;
  std::vector<bool> seen(navmesh.poly_count());
  for (PolyId seed = 0; seed < navmesh.poly_count(); ++seed) {
    if (seen[seed]) continue;
    seen[seed] = true;
    IslandSurvey& part = parts.emplace_back();
    part.polys.push_back(seed);
    double area = 0;
    for (size_t next = 0; next < part.polys.size(); ++next) {
      const PolyId poly = part.polys[next];
      area += navmesh.AreaOf(poly);
      part.island.bounds.Grow(navmesh.BoundsOf(poly).min);
      part.island.bounds.Grow(navmesh.BoundsOf(poly).max);
      for (const NavEdge& edge : navmesh.EdgesOf(poly)) {
        if (edge.neighbor == kNoPoly || seen[edge.neighbor]) continue;
        seen[edge.neighbor] = true;
        part.polys.push_back(edge.neighbor);
      }
    }
    part.island.area = static_cast<float>(area);
  }
  return parts;
}

// Centres of polygons, taken in proportion to their area.
std::vector<Vec3> SurveyPoints(const Navmesh& navmesh, const IslandSurvey& survey) {
  const int count = std::clamp(static_cast<int>(survey.island.area), 4, kMostSurveyPoints);
  const double area_each = survey.island.area / count;
  std::vector<Vec3> points;
  double area = 0;
  for (const PolyId poly : survey.polys) {
    area += navmesh.AreaOf(poly);
    while (points.size() < count && area >= (points.size() + 0.5) * area_each) {
      points.push_back(navmesh.CenterOf(poly).position);
    }
  }
  return points;
}

struct SurveyRay {
  bool hit = false;
  bool behind = false;
  bool behind_or_between = false;
};

SurveyRay CastSurveyRay(const Bvh& bvh, Vec3 eye, Vec3 direction, float reach) {
  constexpr float kSamePlaceMeters = 0.02F;
  const std::optional<RayHit> hit = bvh.Cast(eye, eye + direction * reach);
  if (!hit) return {};
  const Vec3 just_past = eye + direction * (hit->share * reach + kSamePlaceMeters);
  return {true, hit->back_face,
          hit->back_face || bvh.Cast(eye, just_past, Faces::kBackOnly).has_value()};
}

void Survey(const Navmesh& navmesh, const Bvh& bvh, float reach, IslandSurvey& survey) {
  const std::vector<Vec3> points = SurveyPoints(navmesh, survey);
  const float rays = static_cast<float>(points.size()) * kSurveyDirections;
  for (size_t i = 0; i < points.size(); ++i) {
    const Vec3 eye = Raised(points[i], kSurveyEyeMeters);
    survey.roofed += CastSurveyRay(bvh, eye, {0, 1, 0}, reach).behind_or_between ? 1 : 0;
    for (int turn = 0; turn < kSurveyDirections; ++turn) {
      // Each point starts at another angle, so that walls along the axes are not favoured.
      const float facing = 360.0F * turn / kSurveyDirections + 17.0F * i + 5;
      const SurveyRay ray = CastSurveyRay(bvh, eye, Lift(FacingDirection(facing)), reach);
      survey.island.enclosure += ray.hit ? 1 : 0;
      survey.behind_faces += ray.behind ? 1 : 0;
      survey.behind_or_between_faces += ray.behind_or_between ? 1 : 0;
    }
  }
  survey.roofed /= static_cast<float>(points.size());
  survey.island.enclosure /= rays;
  survey.behind_faces /= rays;
  survey.behind_or_between_faces /= rays;
}

// From inside a solid one sees the backs of faces all round and overhead; in a room, their fronts.
bool IsInsideSolid(const IslandSurvey& survey, const Box& level_bounds, double total_area) {
  // A box round the whole level is its sky, whichever way the faces point.
  const Vec2 span = Flat(survey.island.bounds.size()) + 4.0F;
  const Vec2 level_span = Flat(level_bounds.size()) * 0.95F;
  if (span.x >= level_span.x && span.y >= level_span.y) return false;
  // Two-sided walls look the same to a ray as boxes that touch. So such faces count against an
  // island only if it is a minor part of the level's ground.
  const bool is_minor = survey.island.area < total_area / 4;
  const float behind = is_minor ? survey.behind_or_between_faces : survey.behind_faces;
  return survey.island.enclosure > 0.9F && survey.roofed > 0.5F && behind > 0.5F &&
         (is_minor || survey.behind_faces > 0.9F);
}

// The polygons of the listed islands, in their old order, which keeps neighbours near in memory.
SortedIslands KeepIslands(const Navmesh& draft, const std::vector<IslandSurvey>& surveys) {
  SortedIslands sorted;
  constexpr int kLeftOut = -1;
  std::vector<int> island_of(draft.poly_count(), kLeftOut);
  for (const IslandSurvey& survey : surveys) {
    for (const PolyId poly : survey.polys)
      island_of[poly] = static_cast<int>(sorted.islands.size());
    sorted.islands.push_back(survey.island);
    sorted.scores.push_back(survey.score);
  }

  NavmeshData& data = sorted.navmesh;
  std::vector<PolyId> new_ids(draft.poly_count(), kNoPoly);
  for (PolyId poly = 0; poly < draft.poly_count(); ++poly) {
    if (island_of[poly] == kLeftOut) continue;
    new_ids[poly] = data.polys.size();
    NavPoly& entry = data.polys.emplace_back(draft.data().polys[poly]);
    entry.island = island_of[poly];
    entry.first_edge = data.edges.size();
    entry.first_triangle = data.height_triangles.size();
    std::ranges::copy(draft.EdgesOf(poly), std::back_inserter(data.edges));
    std::ranges::copy(draft.HeightTrianglesOf(poly), std::back_inserter(data.height_triangles));
  }
  std::vector<std::optional<uint32_t>> new_portals(draft.portal_count());
  uint32_t portals = 0;
  for (NavEdge& edge : data.edges) {
    if (edge.neighbor == kNoPoly) continue;
    edge.neighbor = new_ids[edge.neighbor];
    if (!new_portals[edge.portal]) new_portals[edge.portal] = portals++;
    edge.portal = *new_portals[edge.portal];
  }
  return sorted;
}

}  // namespace

SortedIslands SortIslands(const Navmesh& draft, const Bvh& bvh, const Box& level_bounds,
                          InsideSolids inside_solids, Executor& executor) {
  std::vector<IslandSurvey> surveys = ConnectedParts(draft);
  std::erase_if(surveys, [](const IslandSurvey& survey) {
    return survey.island.area < kLeastIslandSquareMeters;
  });
  const float reach = Length(level_bounds.size());
  executor.Run(static_cast<int>(surveys.size()),
               [&](int job, int /*worker*/) { Survey(draft, bvh, reach, surveys[job]); });

  double total_area = 0;
  for (const IslandSurvey& survey : surveys) total_area += survey.island.area;
  std::erase_if(surveys, [&](const IslandSurvey& survey) {
    return inside_solids == InsideSolids::kDrop && IsInsideSolid(survey, level_bounds, total_area);
  });
  std::ranges::stable_sort(surveys, std::greater<>(), [](const IslandSurvey& survey) {
    return survey.island.area * std::max(survey.island.enclosure, kEnclosureFloor);
  });

  std::vector<IslandGround> grounds;
  grounds.reserve(surveys.size());
  for (const IslandSurvey& survey : surveys) grounds.push_back({survey.island, survey.polys});
  const std::vector<float> scores = ScoreIslands(draft, bvh, grounds, executor);
  for (size_t i = 0; i < surveys.size(); ++i) surveys[i].score = scores[i];
  // The play space moves to the front, and the others keep their order.
  const auto best = std::ranges::max_element(surveys, {}, &IslandSurvey::score);
  if (best != surveys.end()) std::rotate(surveys.begin(), best, best + 1);
  return KeepIslands(draft, surveys);
}

}  // namespace enfilade
