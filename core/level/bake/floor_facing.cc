// Ceilings and the undersides of things face down too, so areas alone do not tell. Points are
// spread evenly over all level faces, and rays show what lies above and below each.

#include "core/level/bake/floor_facing.h"

#include <algorithm>
#include <cmath>

#include "core/base/status.h"
#include "core/base/trig.h"
#include "core/level/bake/tiling.h"

namespace enfilade {
namespace {

constexpr int kFacingSamples = 2000;
constexpr const char* kFlipAdvice =
    "If all its faces are turned over, pass --flip-faces (flip_faces in a scenario); if only some "
    "are, flip their normals in your editor";

struct FacingSample {
  Vec3 point;
  bool faces_up;
};

std::vector<FacingSample> SampleLevelFaces(const Mesh& mesh) {
  const auto level_area = [&](size_t index) -> double {
    const Vec3 normal = AreaNormal(TriangleAt(mesh, index));
    return FacesUp(normal) || FacesUp(-normal) ? std::abs(normal.y) : 0;
  };
  double total = 0;
  for (size_t i = 0; i < mesh.triangles.size(); ++i) total += level_area(i);

  std::vector<FacingSample> samples;
  double area = 0;
  for (size_t i = 0; i < mesh.triangles.size(); ++i) {
    area += level_area(i);
    const Triangle triangle = TriangleAt(mesh, i);
    while (area * kFacingSamples > (static_cast<double>(samples.size()) + 0.5) * total) {
      // Steps by these two fractions fill a square evenly, and half of it is folded over.
      Vec2 shares =
          glm::fract(Vec2(0.7548777F, 0.5698403F) * static_cast<float>(samples.size() + 1));
      if (shares.x + shares.y > 1) shares = 1.0F - shares;
      const auto& [a, b, c] = triangle;
      samples.push_back({a + (b - a) * shares.x + (c - a) * shares.y, AreaNormal(triangle).y > 0});
    }
  }
  return samples;
}

class FloorSurvey {
 public:
  FloorSurvey(const Mesh& mesh, const Bvh& bvh)
      : bvh_(bvh), bounds_(BoundsOf(mesh)), reach_(Length(bounds_.size()) + 1) {
    for (const FacingSample& sample : SampleLevelFaces(mesh)) Classify(sample);
    if (floors_.empty()) return;
    // What hangs high over the floors is a sky.
    std::ranges::stable_sort(floors_, {}, [](Vec3 point) { return point.y; });
    const float highest = floors_[floors_.size() / 2].y + kHeadroomMeters;
    std::erase_if(lost_, [&](Vec3 point) { return point.y > highest; });
  }

  // Points with room to stand on them.
  const std::vector<Vec3>& floors() const { return floors_; }
  // Points that lack only the right facing for that, and are no part of a ceiling or a solid.
  const std::vector<Vec3>& lost() const { return lost_; }
  // The same, but with the back of a face overhead: a thick slab's bottom, or a room's floor.
  const std::vector<Vec3>& hollow() const { return hollow_; }

  // The share of level rays, from that high over the points, that hit something short of the
  // level's outer walls, or anything at all.
  float ShareEnclosed(const std::vector<Vec3>& points, float height, bool inner_only) const {
    int hits = 0;
    for (size_t i = 0; i < points.size(); ++i) {
      const Vec3 eye = Raised(points[i], height);
      const Vec3 step = Lift(FacingDirection(static_cast<float>(i * 137 % 360))) * reach_;
      const std::optional<RayHit> hit = bvh_.Cast(eye, eye + step);
      if (!hit) continue;
      const Vec2 end = Flat(eye + step * hit->share);
      const Vec2 room = glm::min(end - Flat(bounds_.min), Flat(bounds_.max) - end);
      hits += !inner_only || std::min(room.x, room.y) > 1 ? 1 : 0;
    }
    return static_cast<float>(hits) / static_cast<float>(std::max<size_t>(1, points.size()));
  }

 private:
  void Classify(const FacingSample& sample) {
    constexpr float kClearMeters = 0.05F;
    const Vec3 point = sample.point;
    const Vec3 over = Raised(point, kClearMeters);
    const std::optional<RayHit> above = bvh_.Cast(over, Raised(over, reach_));
    if (above && above->share * reach_ < kHeadroomMeters) return;
    if (sample.faces_up) return floors_.push_back(point);
    // From below, the back of a face is a floor: this face's other side, or the ground under it.
    if (bvh_.Cast(Raised(point, -reach_), over, Faces::kBackOnly)) {
      const Vec3 under = Raised(point, -kClearMeters);
      const bool is_ceiling = !bvh_.Cast(Raised(point, -kHeadroomMeters), under, Faces::kBackOnly);
      // Between the two lies only the top of a thin slab that is turned inside out.
      if (is_ceiling || bvh_.Cast(Raised(point, -kClimbMeters), over, Faces::kBackOnly)) return;
    }
    (above && above->back_face ? hollow_ : lost_).push_back(point);
  }

  const Bvh& bvh_;
  Box bounds_;
  float reach_;
  std::vector<Vec3> floors_;
  std::vector<Vec3> lost_;
  std::vector<Vec3> hollow_;
};

// An interior that is turned inside out is a sound solid. It shows by being furnished within, and
// bare on top.
bool SeemsInsideOut(const FloorSurvey& survey) {
  constexpr float kOverFloorMeters = 0.5F;
  constexpr float kEyeMeters = 1.6F;
  return 2 * survey.hollow().size() > survey.floors().size() &&
         survey.ShareEnclosed(survey.hollow(), kOverFloorMeters, true) > 0.05F &&
         survey.ShareEnclosed(survey.floors(), kEyeMeters, false) < 0.5F;
}

}  // namespace

absl::Status CheckFloorFacing(const Mesh& mesh, const Bvh& bvh,
                              std::vector<std::string>& warnings) {
  const FloorSurvey survey(mesh, bvh);
  const auto place_among = [&](const std::vector<Vec3>& points) {
    return PointText(mesh, points[points.size() / 2]);
  };
  const size_t lost = survey.lost().size();
  const size_t floors = survey.floors().size();
  if (lost > 2 * floors) {
    return BadInput("the floor faces down, as it does at %s, so nobody can stand on it. %s",
                    place_among(survey.lost()), kFlipAdvice);
  }
  if (4 * lost > floors) {
    warnings.push_back(absl::StrFormat("%d%% of the floor faces down, as it does at %s. %s",
                                       100 * lost / (lost + floors), place_among(survey.lost()),
                                       kFlipAdvice));
  } else if (SeemsInsideOut(survey)) {
    warnings.push_back(absl::StrFormat(
        "the level may be inside out: if %s is in a room, its floor faces down, and soldiers will "
        "stand on its roof. %s",
        place_among(survey.hollow()), kFlipAdvice));
  }
  return absl::OkStatus();
}

}  // namespace enfilade
