// A stored level is a signature, a checksum and then tagged arrays in protobuf's wire format, so
// that a later bake can add arrays. The tree for rays and the regions are made again on loading.

#include <cstring>
#include <utility>

#include "core/base/hash.h"
#include "core/base/serial/wire.h"
#include "core/base/status.h"
#include "core/level/level.h"

namespace enfilade {
namespace {

constexpr std::string_view kLevelSignature = "enfilade level 1\n";
constexpr size_t kChecksumDigits = 16;

enum LevelTag : uint8_t {
  kSettingsTag = 1,
  kVerticesTag = 2,
  kTrianglesTag = 3,
  kPolysTag = 4,
  kEdgesTag = 5,
  kHeightTrianglesTag = 6,
  kIslandsTag = 7,
  kLandmarksTag = 8,
  kWarningTag = 9,
  // Earlier releases stored Detour's tiles under 10, which is passed over.
  kTacticalPointsTag = 11,
  kTacticalEdgesTag = 12,
  kExposureTag = 13,
  kCoversTag = 14,
  kBlockerBoxesTag = 15,
  kSurfacesTag = 16,
  kOriginTag = 17,
  kIslandScoresTag = 18,
};

// These are stored and hashed as they lie in memory, so they must have no padding.
static_assert(sizeof(BakeSettings) == 8 && sizeof(NavPoly) == 40 && sizeof(NavEdge) == 32 &&
              sizeof(Island) == 32 && sizeof(Landmark) == 20);
static_assert(sizeof(TacticalPoint) == 24 && sizeof(TacticalEdge) == 8 && sizeof(Cover) == 44);
static_assert(sizeof(UprightBox) == 32);

template <typename T>
std::string_view ArrayBytes(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

template <typename T>
bool ReadArray(std::string_view bytes, std::vector<T>& values) {
  if (bytes.size() % sizeof(T) != 0) return false;
  values.resize(bytes.size() / sizeof(T));
  if (!bytes.empty()) std::memcpy(values.data(), bytes.data(), bytes.size());
  return true;
}

// The stored arrays, in the order in which they are written. The arguments may be const.
void ForEachLevelArray(auto& data, auto& navmesh, auto& terrain, auto visit) {
  visit(kVerticesTag, data.mesh.vertices);
  visit(kTrianglesTag, data.mesh.triangles);
  visit(kPolysTag, navmesh.polys);
  visit(kEdgesTag, navmesh.edges);
  visit(kHeightTrianglesTag, navmesh.height_triangles);
  visit(kIslandsTag, data.islands);
  visit(kIslandScoresTag, data.island_scores);
  visit(kLandmarksTag, data.landmarks);
  visit(kTacticalPointsTag, terrain.points);
  visit(kTacticalEdgesTag, terrain.edges);
  visit(kExposureTag, terrain.exposure);
  visit(kCoversTag, terrain.covers);
  visit(kBlockerBoxesTag, data.blocker_boxes);
  visit(kSurfacesTag, data.mesh.surfaces);
}

template <typename T>
bool ReadOne(std::string_view bytes, T& value) {
  if (bytes.size() != sizeof(T)) return false;
  std::memcpy(&value, bytes.data(), sizeof(T));
  return true;
}

bool ReadLevelField(const WireField& field, LevelData& data, NavmeshData& navmesh) {
  if (field.tag == kSettingsTag) return ReadOne(field.bytes, data.settings);
  if (field.tag == kOriginTag)
    return ReadOne(field.bytes, data.mesh.origin) && glm::length(data.mesh.origin) < 1e8;
  if (field.tag == kWarningTag) data.warnings.emplace_back(field.bytes);
  bool readable = true;
  ForEachLevelArray(data, navmesh, data.terrain, [&](LevelTag tag, auto& values) {
    if (field.tag == tag) readable = ReadArray(field.bytes, values);
  });
  return readable;
}

bool IsSound(const TerrainData& terrain, size_t polys) {
  const auto is_ground = [&](NavPoint point) {
    return Length(point.position) < 1e7F && point.poly < polys;
  };
  const auto is_point = [&](const TacticalPoint& point) {
    return is_ground(point.at) &&
           size_t{point.first_edge} + point.edge_count <= terrain.edges.size();
  };
  const auto is_edge = [&](TacticalEdge edge) {
    return edge.to < terrain.points.size() && edge.meters >= 0;
  };
  const auto is_cover = [&](const Cover& cover) {
    return is_ground(cover.hide) && is_ground(cover.fire);
  };
  return terrain.exposure.size() == terrain.points.size() &&
         std::ranges::all_of(terrain.points, is_point) &&
         std::ranges::all_of(terrain.edges, is_edge) &&
         std::ranges::all_of(terrain.covers, is_cover);
}

// Whether every index is in range and every position is one that a bake can give.
bool IsSound(const LevelData& data, const NavmeshData& navmesh) {
  const auto is_place = [](Vec3 point) { return Length(point) < 1e7F; };
  const auto is_triangle = [&](const auto& corners) {
    return std::ranges::all_of(corners, [&](uint32_t corner) {
      return corner < data.mesh.vertices.size() && is_place(data.mesh.vertices[corner]);
    });
  };
  const auto is_poly = [&](const NavPoly& poly) {
    return poly.edge_count >= 3 &&
           size_t{poly.first_edge} + poly.edge_count <= navmesh.edges.size() &&
           size_t{poly.first_triangle} + poly.triangle_count <= navmesh.height_triangles.size() &&
           poly.island < data.islands.size() && is_place(poly.bounds.min) &&
           is_place(poly.bounds.max) &&
           poly.bounds.min == glm::min(poly.bounds.min, poly.bounds.max);
  };
  const auto is_edge = [&](const NavEdge& edge) {
    return is_place(edge.from) && is_place(edge.to) && edge.portal < navmesh.edges.size() &&
           (edge.neighbor == kNoPoly || edge.neighbor < navmesh.polys.size());
  };
  const auto is_landmark = [&](const Landmark& landmark) {
    return is_place(landmark.point.position) && landmark.point.poly < navmesh.polys.size() &&
           landmark.island < data.islands.size();
  };
  const size_t surfaces = data.mesh.surfaces.size();
  return !navmesh.polys.empty() && (surfaces == 0 || surfaces == data.mesh.triangles.size()) &&
         data.island_scores.size() <= data.islands.size() &&
         std::ranges::all_of(data.mesh.triangles, is_triangle) &&
         std::ranges::all_of(navmesh.polys, is_poly) &&
         std::ranges::all_of(navmesh.edges, is_edge) &&
         std::ranges::all_of(data.landmarks, is_landmark) &&
         IsSound(data.terrain, navmesh.polys.size());
}

}  // namespace

std::string SerializeLevel(const Level& level) {
  WireWriter writer;
  writer.Bytes(kSettingsTag, ArrayBytes(std::vector{level.settings()}));
  ForEachLevelArray(
      level.data_, level.navmesh().data(), level.terrain().data(),
      [&](LevelTag tag, const auto& values) { writer.Bytes(tag, ArrayBytes(values)); });
  writer.Bytes(kOriginTag, ArrayBytes(std::vector{level.mesh().origin}));
  for (const std::string& warning : level.warnings()) writer.Bytes(kWarningTag, warning);
  const std::string body = writer.Take();
  return std::string(kLevelSignature) + HashText(HashBytes(body)) + body;
}

absl::StatusOr<std::shared_ptr<const Level>> DeserializeLevel(std::string_view bytes) {
  if (!bytes.starts_with(kLevelSignature)) return BadInput("not a baked level of this version");
  bytes.remove_prefix(kLevelSignature.size());
  const std::string_view checksum = bytes.substr(0, kChecksumDigits);
  bytes.remove_prefix(checksum.size());
  if (checksum != HashText(HashBytes(bytes))) {
    return BadInput("the baked level is damaged or cut short: its checksum does not match");
  }

  LevelData data;
  NavmeshData navmesh;
  bool readable = true;
  while (readable && !bytes.empty()) {
    const std::optional<WireField> field = ReadWireField(bytes);
    readable = field && ReadLevelField(*field, data, navmesh);
  }
  if (!readable || !IsSound(data, navmesh)) return BadInput("the baked level is malformed");
  Bvh bvh = SightTreeOf(data.mesh);
  return std::make_shared<const Level>(std::move(data), Navmesh(std::move(navmesh)),
                                       std::move(bvh));
}

}  // namespace enfilade
