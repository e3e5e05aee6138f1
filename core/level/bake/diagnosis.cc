#include "core/level/bake/diagnosis.h"

#include <algorithm>
#include <optional>

#include "core/base/status.h"
#include "core/level/bake/tiling.h"

namespace enfilade {
namespace {

constexpr float kWidestLevelMeters = 4000;
// Recast holds heights in 13 bits.
constexpr float kTallestLevelMeters = 800;
constexpr float kSuspectHeightMeters = 150;
constexpr float kFarthestLevelMeters = 1'000'000;
// Beyond this a float cannot tell millimetres apart.
constexpr float kPreciseWithinMeters = 16'000;
constexpr float kLeastStrayMeters = 200;

// False for NaN.
bool IsBetween(float value, float least, float most) { return value >= least && value <= most; }

absl::Status CheckBakeSettings(const BakeSettings& settings) {
  if (!IsBetween(settings.agent_radius, 0.05F, 5)) {
    return BadInput("the agent radius is %g; it must be from 0.05 to 5 m", settings.agent_radius);
  }
  const float finest = std::max(settings.agent_radius / 32, 0.01F);
  if (settings.cell_size != 0 && !IsBetween(settings.cell_size, finest, 5)) {
    return BadInput("the cell size is %g; it must be from %g to 5 m", settings.cell_size, finest);
  }
  return absl::OkStatus();
}

absl::Status CheckTriangles(const Mesh& mesh) {
  if (mesh.triangles.empty()) return BadInput("the level has no triangles");
  if (mesh.triangles.size() > kMaxTriangles) {
    return BadInput("the level has %d triangles; the limit is %d", mesh.triangles.size(),
                    kMaxTriangles);
  }
  if (!mesh.surfaces.empty() && mesh.surfaces.size() != mesh.triangles.size())
    return BadInput("the level's surfaces do not match its triangles");
  for (size_t i = 0; i < mesh.triangles.size(); ++i) {
    for (const uint32_t corner : mesh.triangles[i]) {
      if (corner >= mesh.vertices.size() || !IsFinite(mesh.vertices[corner])) {
        return BadInput("triangle %d has a corner that is missing, NaN or infinite", i + 1);
      }
    }
  }
  return absl::OkStatus();
}

// Where the triangles are, leaving out the outermost hundredth (and at least two) on each side.
Box BulkOf(const Mesh& mesh) {
  const size_t outliers =
      std::min(2 + mesh.triangles.size() / 100, (mesh.triangles.size() - 1) / 2);
  std::vector<float> values(mesh.triangles.size());
  Box bulk;
  for (int axis = 0; axis < 3; ++axis) {
    for (size_t i = 0; i < values.size(); ++i) values[i] = BoundsOf(TriangleAt(mesh, i)).min[axis];
    std::nth_element(values.begin(), values.begin() + outliers, values.end());
    bulk.min[axis] = values[outliers];
    for (size_t i = 0; i < values.size(); ++i) values[i] = BoundsOf(TriangleAt(mesh, i)).max[axis];
    std::nth_element(values.begin(), values.end() - 1 - outliers, values.end());
    bulk.max[axis] = values[values.size() - 1 - outliers];
  }
  return bulk;
}

// Names the triangle that lies farthest from the rest, if it is far and clear of them.
std::optional<std::string> DescribeStray(const Mesh& mesh) {
  const Box bulk = BulkOf(mesh);
  std::optional<size_t> stray;
  float farthest = std::max(kLeastStrayMeters, Length(bulk.size()) / 2);
  for (size_t i = 0; i < mesh.triangles.size(); ++i) {
    const Box box = BoundsOf(TriangleAt(mesh, i));
    const float gap = Length(glm::max(glm::max(bulk.min - box.max, box.min - bulk.max), 0.0F));
    if (gap > farthest && gap > 2 * Length(box.size())) {
      farthest = gap;
      stray = i;
    }
  }
  if (!stray) return std::nullopt;
  return absl::StrFormat(
      "triangle %d at %s is a stray, %.0f m from the rest of the level; delete it", *stray + 1,
      PointText(mesh, TriangleAt(mesh, *stray)[0]), farthest);
}

// How much of the surface would be floor if each of these directions were up.
struct FacingAreas {
  double up = 0;
  double along_z = 0;
};

FacingAreas FacingAreasOf(const Mesh& mesh) {
  FacingAreas areas;
  for (size_t i = 0; i < mesh.triangles.size(); ++i) {
    const Vec3 normal = AreaNormal(TriangleAt(mesh, i));
    if (FacesUp(normal)) areas.up += normal.y;
    if (FacesUp({normal.x, normal.z, normal.y})) areas.along_z += normal.z;
  }
  return areas;
}

// Levels are wider than they are tall, and have more floor than wall facing any one way.
std::optional<std::string> DescribeWrongUp(const Box& bounds, const FacingAreas& areas) {
  const Vec3 size = bounds.size();
  if (size.z >= std::min(size.x, size.y) || areas.along_z <= areas.up) return std::nullopt;
  return absl::StrFormat(
      "the level measures %s and more of it faces along Z than up; if Z is up in the file, pass "
      "--up z (and if it is not, leave that out)",
      ExtentText(bounds));
}

}  // namespace

std::string ExtentText(const Box& bounds) {
  const Vec3 size = bounds.size();
  const auto text = [](float meters) {
    return absl::StrFormat("%.*g", meters < 999 ? 3 : 6, meters);
  };
  return absl::StrFormat("%s x %s x %s m", text(size.x), text(size.y), text(size.z));
}

absl::Status Diagnose(const Mesh& mesh, const BakeSettings& settings,
                      std::vector<std::string>& warnings) {
  RETURN_IF_ERROR(CheckBakeSettings(settings));
  RETURN_IF_ERROR(CheckTriangles(mesh));

  const Box bounds = BoundsOf(mesh);
  const Vec3 size = bounds.size();
  const FacingAreas areas = FacingAreasOf(mesh);
  const std::optional<std::string> stray = DescribeStray(mesh);
  const std::optional<std::string> wrong_up = DescribeWrongUp(bounds, areas);
  if (std::max(size.x, size.z) > kWidestLevelMeters || size.y > kTallestLevelMeters) {
    return BadInput("the level measures %s, and the limit is 4000 x 800 x 4000 m. %s%s",
                    ExtentText(bounds), stray ? "Its " + *stray : kScaleAdvice,
                    wrong_up ? ". If Z is up in the file, pass --up z" : "");
  }
  const float offset = Length(bounds.center());
  if (!(offset <= kFarthestLevelMeters)) {
    return BadInput(
        "the level lies at %s, too far out: the limit is 10,000 km on each axis, and 1000 km from "
        "a level.origin that is set",
        PointText(mesh, bounds.center()));
  }

  if (stray) warnings.push_back(*stray);
  if (wrong_up) warnings.push_back(*wrong_up);
  if (size.y > kSuspectHeightMeters && !stray && !wrong_up) {
    warnings.push_back(absl::StrFormat("the level is very tall: it measures %s. %s",
                                       ExtentText(bounds), kScaleAdvice));
  }
  if (offset > kPreciseWithinMeters) {
    warnings.push_back(absl::StrFormat(
        "the level lies %.0f km from level.origin, where positions are coarse; leave that unset",
        offset / 1000));
  }
  return absl::OkStatus();
}

bool SeemsToHaveZUp(const Mesh& mesh) {
  return DescribeWrongUp(BoundsOf(mesh), FacingAreasOf(mesh)).has_value();
}

absl::Status NowhereToStand(const Mesh& mesh, const BakeSettings& settings) {
  const Box bounds = BoundsOf(mesh);
  if (const auto wrong_up = DescribeWrongUp(bounds, FacingAreasOf(mesh))) {
    return BadInput("there is nowhere to stand: %s", *wrong_up);
  }
  return BadInput(
      "there is nowhere to stand: no floor that faces up has room for a soldier %g m wide and "
      "%g m tall. The level measures %s; if that is wrong, pass --scale or --up",
      2 * settings.agent_radius, kHeadroomMeters, ExtentText(bounds));
}

}  // namespace enfilade
