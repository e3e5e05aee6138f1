#include "core/level/import/double_sided.h"

#include <utility>

#include "core/level/bake/diagnosis.h"
#include "core/level/bake/floor_facing.h"

namespace enfilade {
namespace {

// The area on the plan of the faces that point one way, and the sum of its heights.
struct PlanCover {
  double area = 0;
  double height_sum = 0;
};

// An upside-down object has more area facing down or, if it is closed, its downward faces on top.
bool IsTurnedOver(const Mesh& mesh, TriangleRun run) {
  PlanCover up;
  PlanCover down;
  for (size_t i = run.begin; i < run.end; ++i) {
    const Triangle triangle = TriangleAt(mesh, i);
    const double area = AreaNormal(triangle).y;
    PlanCover& side = area > 0 ? up : down;
    side.area += std::abs(area);
    side.height_sum += std::abs(area) * (triangle[0].y + triangle[1].y + triangle[2].y) / 3;
  }
  constexpr double kMargin = 1.5;
  if (down.area > kMargin * up.area) return true;
  return up.area < kMargin * down.area && down.height_sum * up.area > up.height_sum * down.area;
}

bool IsRefusedForItsFloor(const Mesh& mesh) {
  std::vector<std::string> warnings;
  return IsTurnedOver(mesh, {0, mesh.triangles.size()}) && Diagnose(mesh, {}, warnings).ok() &&
         !SeemsToHaveZUp(mesh) && !CheckFloorFacing(mesh, Bvh(mesh), warnings).ok();
}

}  // namespace

int TurnDoubleSidedUp(std::span<const TriangleRun> objects, Mesh& mesh) {
  if (objects.empty() || !IsRefusedForItsFloor(mesh)) return 0;
  int turned = 0;
  for (const TriangleRun object : objects) {
    if (!IsTurnedOver(mesh, object)) continue;
    for (size_t i = object.begin; i < object.end; ++i)
      std::swap(mesh.triangles[i][1], mesh.triangles[i][2]);
    ++turned;
  }
  return turned;
}

}  // namespace enfilade
