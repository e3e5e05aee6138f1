#include "core/level/import/import.h"

#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <gmock/gmock.h>

#include "core/base/random.h"
#include "core/base/status.h"
#include "tests/support/test_levels.h"

namespace enfilade {
namespace {

absl::StatusOr<ImportedMesh> ImportOneFile(const std::string& path, const std::string& bytes,
                                           const ImportOptions& options = {}) {
  MemoryFiles files;
  files.Add(path, bytes);
  return ImportMesh(files, path, options);
}

absl::StatusOr<ImportedMesh> ImportObj(const std::string& text, const ImportOptions& options = {}) {
  return ImportOneFile("a.obj", text, options);
}

template <typename T>
std::string RawBytes(std::initializer_list<T> values) {
  return {reinterpret_cast<const char*>(values.begin()), values.size() * sizeof(T)};
}

// One triangle that faces up. Its positions are interleaved, and its last corner is sparse.
constexpr const char* kTriangleGltf = R"({
  "asset": {"version": "2.0"},
  "images": [{"uri": "missing.png"}],
  "scenes": [{"nodes": [0]}],
  "nodes": [{"children": [1], "translation": [10, 0, 0]}, {"mesh": 0, "scale": [1, 1, 1]}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 99}, "indices": 1}]}],
  "buffers": [{"uri": "the%20data.bin", "byteLength": 63}],
  "bufferViews": [{"buffer": 0, "byteLength": 48, "byteStride": 16},
                  {"buffer": 0, "byteOffset": 48, "byteLength": 12},
                  {"buffer": 0, "byteOffset": 60, "byteLength": 3}],
  "accessors": [
    {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3,
     "sparse": {"count": 1, "indices": {"bufferView": 2, "byteOffset": 2, "componentType": 5121},
                "values": {"bufferView": 1}}},
    {"bufferView": 2, "componentType": 5121, "type": "SCALAR", "count": 3}]})";

absl::StatusOr<ImportedMesh> ImportEditedGltf(const std::string& from, const std::string& to) {
  MemoryFiles files;
  files.Add("in/a.gltf", absl::StrReplaceAll(kTriangleGltf, {{from, to}}));
  files.Add("in/the data.bin", RawBytes<float>({0, 0, 0, 7, 0, 0, 2, 7, 7, 7, 7, 7, 3, 0, 0}) +
                                   RawBytes<uint8_t>({0, 1, 2}));
  return ImportMesh(files, "in/a.gltf", {});
}

MATCHER_P(FailsWith, text, "") {
  *result_listener << arg.status();
  return MessageOf(arg.status()).find(text) != std::string::npos;
}

TEST(ImportObj, CutsAConcaveFaceWithABridgedHole) {
  const ImportedMesh imported = ImportObj(R"(
      v 0 0 0
      v 0 0 6
      v 3 0 5
      v 6 0 6
      v 6 0 0
      v 2 0 2
      v 4 0 2
      v 4 0 4
      v 2 0 4
      f 1 2 3 4 5 1 \
        6/1 7/1/1 -2//1 -1 6  # Out to the hole and back.
  )")
                                    .value();
  EXPECT_EQ(imported.triangles_read, 9);
  float area = 0;
  for (size_t i = 0; i < imported.mesh.triangles.size(); ++i) {
    EXPECT_GE(AreaNormal(TriangleAt(imported.mesh, i)).y, 0);
    area += AreaNormal(TriangleAt(imported.mesh, i)).y;
  }
  EXPECT_EQ(area, 36 - 3 - 4);
}

TEST(ImportObj, ScalesAndTurnsZUp) {
  const ImportedMesh imported =
      ImportObj("v 0 0 50\nv 100 0 50\nv 0 200,0 50\nv 9e9 0 0\nf 1 2 3", {0.01, UpAxis::kZ})
          .value();
  EXPECT_EQ(imported.bounds.min, Vec3(0, 0.5F, -2));
  EXPECT_EQ(imported.bounds.max, Vec3(1, 0.5F, 0));
  EXPECT_EQ(AreaNormal(TriangleAt(imported.mesh, 0)), Vec3(0, 1, 0));
}

TEST(ImportObj, NamesTheLineOfAFault) {
  EXPECT_THAT(ImportObj("v 0 0 0\n\nv 1 nan 0"),
              FailsWith("a.obj:3: the vertex (1, nan, 0) is NaN"));
  EXPECT_THAT(ImportObj("v 0 0"), FailsWith("a.obj:1: a vertex needs three numbers"));
  EXPECT_THAT(ImportObj("v 0 0 x"), FailsWith("a.obj:1: 'x' is not a number"));
  EXPECT_THAT(ImportObj("v 0 0 0\nf 1 1 2"), FailsWith("a.obj:2: a face uses vertex 2"));
  EXPECT_THAT(ImportObj("v 0 0 0\nl 1 1"), FailsWith("a.obj: it has no triangles"));
  EXPECT_THAT(ImportObj("", {.scale = NAN}), FailsWith("scale"));
  EXPECT_THAT(ImportMesh(MemoryFiles(), "a.fbx", {}), FailsWith("must be an .obj"));
  EXPECT_THAT(ImportMesh(MemoryFiles(), "A.GLB", {}), FailsWith("A.GLB"));
}

TEST(ImportGltf, ReadsInterleavedSparseAndMirroredNodes) {
  const ImportedMesh imported = ImportEditedGltf("[1, 1, 1]", "[-1, 1, 1]").value();
  EXPECT_EQ(imported.bounds.min, Vec3(7, 0, 0));
  EXPECT_EQ(imported.bounds.max, Vec3(10, 0, 2));
  EXPECT_EQ(AreaNormal(TriangleAt(imported.mesh, 0)), Vec3(0, 3, 0));
}

TEST(ImportGltf, NamesTheCauseOfAFault) {
  EXPECT_THAT(ImportEditedGltf("the%20data", "gone"), FailsWith("in/gone.bin"));
  EXPECT_THAT(ImportEditedGltf("\"mesh\": 0", "\"mesh\": 4"), FailsWith("there is no mesh 4"));
  EXPECT_THAT(ImportEditedGltf("\"indices\": 1", "\"indices\": 8"), FailsWith("no accessor 8"));
  EXPECT_THAT(ImportEditedGltf("\"children\": [1]", "\"children\": [0]"),
              FailsWith("inside itself"));
  EXPECT_THAT(ImportEditedGltf("\"count\": 3", "\"count\": 5"), FailsWith("past the end"));
  EXPECT_THAT(ImportEditedGltf("\"count\": 3", "\"count\": 2000000000"), FailsWith("limit"));
  EXPECT_THAT(ImportEditedGltf("\"byteLength\": 48", "\"byteLength\": 99"), FailsWith("63 bytes"));
  EXPECT_THAT(ImportEditedGltf("[1, 1, 1]", "[1e300, 1, 1]"), FailsWith("too large"));
  EXPECT_THAT(ImportEditedGltf("\"2.0\"", "\"1.0\""), FailsWith("export glTF 2"));
  EXPECT_THAT(ImportEditedGltf("\"scenes\":", "\"scenes\""), FailsWith("line 4"));
  EXPECT_THAT(ImportEditedGltf("[10, 0, 0]", std::string(99, '[') + std::string(99, ']')),
              FailsWith("nested"));
  EXPECT_THAT(ImportOneFile("a.glb", "glTF\2"), FailsWith("cut short"));
}

// The first node, of a file in which the mesh spans 4 x 3 x 0.5 m from the origin.
MarkupNode FirstNodeOf(const std::string& nodes) {
  MemoryFiles files;
  files.Add("a.gltf", R"({"asset": {"version": "2.0"}, "nodes": [)" + nodes + R"(, {"mesh": 0}],
    "extensions": {"OMI_physics_shape": {"shapes": [{"type": "box", "size": [4, 3, 0.5]}]}},
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "buffers": [{"uri": "a.bin"}], "bufferViews": [{"buffer": 0, "byteLength": 72}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 6}]})");
  files.Add("a.bin", RawBytes<float>({0, 0, 0, 4, 0, 0, 0, 3, 0, 0, 0, .5, 4, 0, .5, 4, 3, .5}));
  return ImportMesh(files, "a.gltf", {}).value().nodes.at(0);
}

TEST(ImportGltf, FitsAVolumesBoxRoundAllThatIsUnderItHoweverItIsTurned) {
  struct Case {
    std::string nodes;  // After the mark of the first.
    glm::dvec3 base;
    glm::dvec3 size;
    double facing_degrees = 0;
  };
  const std::vector<Case> cases = {
      {R"("mesh": 0})", {2, 0, 0.25}, {4, 3, 0.5}},
      {R"("mesh": 0, "rotation": [1, 0, 0, 1]})", {2, -0.5, 1.5}, {4, 0.5, 3}},
      {R"("mesh": 0, "rotation": [0, 0, 1, 1]})", {-1.5, 0, 0.25}, {3, 4, 0.5}},
      {R"("mesh": 0, "rotation": [0, 1, 0, 1]})", {0.25, 0, -2}, {4, 3, 0.5}, 90},
      {R"("rotation": [1, 0, 0, 1], "scale": [1, 2, 3]})", {0, -3, 0}, {2, 6, 4}},
      {R"("children": [1]}, {"children": [2], "scale": [2, 1, 1]}, {"mesh": 0})",
       {4, 0, 0.25},
       {8, 3, 0.5}},
      {R"("mesh": 0, "children": [1]}, {"mesh": 0, "translation": [0, 3, 0]})",
       {2, 0, 0.25},
       {4, 6, 0.5}},
      {R"("children": [1]}, {"mesh": 0, "rotation": [0, 1, 0, 3]})",
       {1.75, 0, -1},
       {4, 3, 0.5},
       36.87},
      {R"("children": [1]}, {"extensions": {"OMI_physics_body": {"collider": {"shape": 0}}}})",
       {0, -1.5, 0},
       {4, 3, 0.5}},
      {R"("mesh": 0, "children": [1]},
          {"mesh": 0, "scale": [9, 9, 9], "extras": {"enfilade": "trigger"}})",
       {2, 0, 0.25},
       {4, 3, 0.5}},
  };
  for (const std::string kind : {"blocker", "prop", "trigger", "foliage", "zone"}) {
    for (const Case& expected : cases) {
      SCOPED_TRACE(kind + expected.nodes);
      const MarkupNode node =
          FirstNodeOf(R"({"extras": {"enfilade": ")" + kind + R"("}, )" + expected.nodes);
      EXPECT_LT(glm::distance(node.base, expected.base), 0.002);
      EXPECT_LT(glm::distance(node.size, expected.size), 0.002);
      EXPECT_EQ(node.box_facing_degrees, expected.facing_degrees);
    }
  }
}

TEST(ImportGltf, StandsAPointOnTheBottomOfItsOwnMesh) {
  const MarkupNode turned = FirstNodeOf(
      R"({"extras": {"enfilade": "spawn"}, "mesh": 0, "rotation": [0.5, 0.5, -0.5, 0.5]})");
  EXPECT_EQ(turned.base.y, -0.5);
  EXPECT_EQ(turned.facing_degrees, 90);
  EXPECT_FALSE(
      FirstNodeOf(R"({"extras": {"enfilade": "link"}, "children": [1]}, {"mesh": 0})").has_mesh);
}

TEST(Import, ReadsOrNamesADamagedFile) {
  if (!TestDataPath("")) GTEST_SKIP() << "ENFILADE_TEST_DATA is not set";
  Random random(1, 0, 0, "damage");
  for (const std::string name : {"formats/gltf/Box_Draco.glb", "formats/obj/concave_polygon.obj",
                                 "levels/pathfinding_tower_meshopt.glb", "levels/dive_level.glb"}) {
    const std::string whole = DiskFiles().Read(*TestDataPath(name), 1 << 24).value();
    for (int i = 0; i < 300; ++i) {
      std::string bytes = whole;
      // The description of a file is at its start.
      const size_t reach = i % 2 == 0 ? bytes.size() : std::min<size_t>(bytes.size(), 3000);
      bytes[random.Below(reach)] = static_cast<char>('0' + random.Below(10));
      if (i % 10 == 0) bytes.resize(random.Below(bytes.size()));
      const absl::StatusOr<ImportedMesh> imported = ImportOneFile(name, bytes);
      if (imported.ok()) {
        EXPECT_TRUE(IsFinite(imported->bounds.size()));
      } else {
        EXPECT_THAT(imported, FailsWith(name));
      }
    }
  }
}

void ExpectNearText(Vec3 point, const std::string& text, float tolerance) {
  const std::vector<std::string> numbers = absl::StrSplit(text, ' ');
  for (int axis = 0; axis < 3; ++axis) {
    EXPECT_NEAR(point[axis], std::stod(numbers[axis]), tolerance + 1e-4 * std::abs(point[axis]));
  }
}

TEST(Import, ReadsEverySampleAsItsManifestSays) {
  const std::optional<std::string> manifest = TestDataPath("manifest.tsv");
  if (!manifest) GTEST_SKIP() << "ENFILADE_TEST_DATA is not set";
  const std::vector<std::string> rows =
      absl::StrSplit(DiskFiles().Read(*manifest, 1 << 20).value(), '\n', absl::SkipEmpty());
  ASSERT_GT(rows.size(), 1);
  for (const std::string& row : std::span(rows).subspan(1)) {
    const std::vector<std::string> cells = absl::StrSplit(row, '\t');
    SCOPED_TRACE(cells[0]);
    const absl::StatusOr<ImportedMesh> imported =
        ImportMesh(DiskFiles(), *TestDataPath(cells[0]), {});
    if (cells[1] == "0") {
      EXPECT_THAT(imported, FailsWith("no triangles"));
      continue;
    }
    ASSERT_TRUE(imported.ok()) << imported.status();
    EXPECT_EQ(imported->triangles_read, std::stoll(cells[1]));
    ExpectNearText(imported->bounds.min, cells[2], 0.002F);
    ExpectNearText(imported->bounds.max, cells[3], 0.002F);
  }
}

}  // namespace
}  // namespace enfilade
