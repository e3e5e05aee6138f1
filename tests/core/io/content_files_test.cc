// A request with a content folder reads nothing outside it, however it names the file.
#include <filesystem>
#include <fstream>

#include <absl/strings/str_cat.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include "core/base/status.h"
#include "core/io/load/load.h"

namespace enfilade {
namespace {

namespace fs = std::filesystem;

constexpr char kFloorObj[] = "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n";

class Confinement : public testing::Test {
 public:
  Confinement() {
    for (const char* folder : {"content/maps", "content/.hidden", "content-old"}) {
      fs::create_directories(root / folder);
      Write(std::string(folder) + "/floor.obj", kFloorObj);
      Write(std::string(folder) + "/arena.yaml", "level: floor.obj");
    }
    fs::create_directory_symlink("../content-old", root / "content/out");
    fs::create_directory_symlink("maps", root / "content/alias");
  }
  ~Confinement() override { fs::remove_all(root); }

  void Write(const std::string& path, const std::string& text) const {
    std::ofstream(root / path) << text;
  }

  absl::Status Load(LoadRequest request) const {
    request.content_folder = {root / "content", {root / "content/tokens.txt"}};
    return LoadMesh(request).status();
  }

  void ExpectRefused(const LoadRequest& request) const {
    EXPECT_THAT(MessageOf(Load(request)), testing::HasSubstr("only files under"))
        << request.input << request.scenario_yaml;
  }

  const fs::path root = fs::path(testing::TempDir()) / ("content-" + std::to_string(getpid()));
};

TEST_F(Confinement, NeverQuotesASecret) {
  Write("content/tokens.txt", "player hunter2");
  Write("content/server.key", "hunter2 !");
  Write("content/tokens", "player hunter2");
  fs::create_symlink("server.key", root / "content/key.lua");
  fs::create_hard_link(root / "content/tokens.txt", root / "content/again.yaml");
  for (const std::string file : {"tokens.txt", "server.key", "tokens", "key.lua", "again.yaml"}) {
    for (const std::string key : {"include", "script", "damage_table"}) {
      const absl::Status status =
          Load({.scenario_yaml = absl::StrCat("level: range\n", key, ": ", file)});
      EXPECT_THAT(MessageOf(status), testing::HasSubstr("a match cannot use")) << key << file;
      EXPECT_THAT(MessageOf(status), testing::Not(testing::HasSubstr("hunter2")));
    }
  }
}

TEST_F(Confinement, GivesWhatIsInside) {
  for (const char* input :
       {"maps/arena.yaml", "./maps/floor.obj", "alias/arena.yaml", "maps/../maps/floor.obj"}) {
    EXPECT_EQ(Load({.input = input}), absl::OkStatus());
  }
  EXPECT_EQ(Load({.scenario_yaml = "include: [maps/arena.yaml]"}), absl::OkStatus());
  EXPECT_EQ(Load({.input = "duel"}), absl::OkStatus());
  EXPECT_TRUE(absl::IsNotFound(Load({.input = "maps/missing.yaml"})));
}

TEST_F(Confinement, RefusesWhatIsOutsideOrHidden) {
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
