// A request with a content folder reads nothing outside it, however it names the file.
#include <filesystem>
#include <fstream>

#include <gmock/gmock.h>
#include <unistd.h>

#include "core/base/status.h"
#include "server/load/load.h"

namespace enfilade {
namespace {

namespace fs = std::filesystem;

constexpr char kFloorObj[] = "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n";

class ContentFolder : public testing::Test {
 public:
  ContentFolder() {
    for (const char* folder : {"content/maps", "content/.hidden", "content-old"}) {
      fs::create_directories(root / folder);
      Write(std::string(folder) + "/floor.obj", kFloorObj);
      Write(std::string(folder) + "/arena.yaml", "level: floor.obj");
    }
    fs::create_directory_symlink("../content-old", root / "content/out");
    fs::create_directory_symlink("maps", root / "content/alias");
  }
  ~ContentFolder() override { fs::remove_all(root); }

  void Write(const std::string& path, const std::string& text) const {
    std::ofstream(root / path) << text;
  }

  absl::Status Load(LoadRequest request) const {
    request.content_folder = root / "content";
    return LoadMesh(request).status();
  }

  void ExpectRefused(const LoadRequest& request) const {
    EXPECT_THAT(MessageOf(Load(request)), testing::HasSubstr("only files under"))
        << request.input << request.scenario_yaml;
  }

  const fs::path root = fs::path(testing::TempDir()) / ("content-" + std::to_string(getpid()));
};

TEST_F(ContentFolder, GivesWhatIsInside) {
  for (const char* input :
       {"maps/arena.yaml", "./maps/floor.obj", "alias/arena.yaml", "maps/../maps/floor.obj"}) {
    EXPECT_EQ(Load({.input = input}), absl::OkStatus());
  }
  EXPECT_EQ(Load({.scenario_yaml = "include: [maps/arena.yaml]"}), absl::OkStatus());
  EXPECT_EQ(Load({.input = "duel"}), absl::OkStatus());
  EXPECT_TRUE(absl::IsNotFound(Load({.input = "maps/missing.yaml"})));
}

TEST_F(ContentFolder, RefusesWhatIsOutsideOrHidden) {
  const std::string absolute = root / "content-old";
  for (const std::string folder :
       {"../content-old", "maps/../../content-old", "out", ".hidden", absolute.c_str(), "../no"}) {
    ExpectRefused({.input = folder + "/arena.yaml"});
    ExpectRefused({.input = folder + "/floor.obj"});
    ExpectRefused({.scenario_yaml = "include: [" + folder + "/arena.yaml]"});
    ExpectRefused({.scenario_yaml = "level: " + folder + "/floor.obj"});
    ExpectRefused({.scenario_yaml = "level: range\ndamage_table: " + folder + "/arena.yaml"});
    ExpectRefused({.input = "duel", .sets = {"level.file=" + folder + "/floor.obj"}});
    ExpectRefused({.input = "duel", .sets = {"damage_table=" + folder + "/arena.yaml"}});

    Write("content/level.gltf", R"({"asset": {"version": "2.0"}, "buffers": [{"byteLength": 4, )"
                                R"("uri": ")" +
                                    folder + R"(/floor.obj"}]})");
    ExpectRefused({.input = "level.gltf"});
  }
}

}  // namespace
}  // namespace enfilade
