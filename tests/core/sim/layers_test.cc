// Reads the #include lines, and holds them to the table in docs/architecture.md.
#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <map>
#include <set>
#include <string>
#include <vector>

#include <gmock/gmock.h>

namespace enfilade {
namespace {

using Layers = std::set<std::string>;

const std::map<std::string, Layers>& AllowedIncludes() {
  static const std::map<std::string, Layers> kAllowed = {
      {"base", {}},
      {"agent", {"base"}},
      {"defs", {"base", "agent", "protos"}},
      {"level", {"base", "agent", "defs"}},
      {"world", {"base", "defs", "level", "agent"}},
      {"senses", {"base", "defs", "level", "agent", "world"}},
      {"mind", {"base", "defs", "level", "agent"}},
      {"script", {"base", "defs", "level", "agent", "mind", "protos"}},
      {"sim", {"base", "defs", "level", "agent", "world", "senses", "mind", "script", "protos"}},
      {"io",
       {"base", "defs", "level", "agent", "world", "senses", "mind", "script", "sim", "protos",
        "content/", "chrono"}},
      {"api",
       {"base", "defs", "level", "agent", "world", "senses", "mind", "script", "sim", "io",
        "protos", "chrono"}}};
  return kAllowed;
}

// Every header that a file includes, also through other headers of the project.
void CollectIncludes(const std::filesystem::path& file, std::set<std::string>& headers) {
  std::ifstream stream(file);
  for (std::string line; std::getline(stream, line);) {
    if (!line.starts_with("#include ")) continue;
    const std::string header = line.substr(10, line.find_first_of("\">", 10) - 10);
    if (headers.insert(header).second && line[9] == '"') {
      CollectIncludes(std::filesystem::path(ENFILADE_SOURCE_DIR) / header, headers);
    }
  }
}

std::map<std::string, std::set<std::string>> IncludesUnder(const std::string& folder) {
  std::map<std::string, std::set<std::string>> includes;
  const std::filesystem::path root = std::filesystem::path(ENFILADE_SOURCE_DIR) / folder;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
    const std::filesystem::path& path = entry.path();
    if (path.extension() == ".h" || path.extension() == ".cc")
      CollectIncludes(path, includes[path.string()]);
  }
  EXPECT_FALSE(includes.empty()) << folder;
  return includes;
}

// Empty for a library that anyone may use.
std::string LayerOf(const std::string& header) {
  if (header.starts_with("core/")) return header.substr(5, header.find('/', 5) - 5);
  if (header.starts_with("google/protobuf/io/") || header.ends_with("wire_format_lite.h"))
    return "";
  if (header.starts_with("enfilade/") || header.starts_with("google/protobuf/")) return "protos";
  for (const char* banned :
       {"server/", "clients/", "content/", "grpc", "spdlog", "chrono", "random", "iostream"}) {
    if (header.starts_with(banned)) return banned;
  }
  return "";
}

TEST(Layers, EachFolderOfCoreIncludesOnlyWhatItMay) {
  for (const auto& entry : std::filesystem::directory_iterator(ENFILADE_SOURCE_DIR "/core")) {
    if (!entry.is_directory()) continue;
    const std::string layer = entry.path().filename();
    const Layers& allowed = AllowedIncludes().at(layer);
    for (const auto& [file, headers] : IncludesUnder("core/" + layer)) {
      for (const std::string& header : headers) {
        const std::string used = LayerOf(header);
        EXPECT_TRUE(used.empty() || used == layer || allowed.contains(used))
            << file << " reaches " << header;
        const bool recast = header.starts_with("Recast") || header.starts_with("Detour");
        EXPECT_TRUE(!recast || layer == "level") << file << " reaches " << header;
      }
    }
  }
}

std::string TextOfFile(const std::filesystem::path& file) {
  std::ifstream stream(std::filesystem::path(ENFILADE_SOURCE_DIR) / file);
  return {std::istreambuf_iterator<char>(stream), {}};
}

// What follows each `start` in the text, up to `end`.
std::vector<std::string> PiecesOf(const std::string& text, const std::string& start, char end) {
  std::vector<std::string> pieces;
  for (size_t at = text.find(start); at != std::string::npos; at = text.find(start, at)) {
    at += start.size();
    pieces.push_back(text.substr(at, text.find(end, at) - at));
  }
  return pieces;
}

// Of core and server, from the root of the project.
std::vector<std::filesystem::path> SourceFiles() {
  std::vector<std::filesystem::path> files;
  for (const std::string top : {"/core", "/server"}) {
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(ENFILADE_SOURCE_DIR + top)) {
      if (entry.path().extension() == ".h" || entry.path().extension() == ".cc")
        files.push_back(entry.path().lexically_relative(ENFILADE_SOURCE_DIR));
    }
  }
  return files;
}

// The linker would silently give both types the same inline functions, such as a destructor.
TEST(Layers, NoTwoHeadersDefineATypeOfTheSameName) {
  std::map<std::string, std::filesystem::path> homes;
  for (const std::filesystem::path& file : SourceFiles()) {
    if (file.extension() != ".h") continue;
    for (const char* keyword : {"\nstruct ", "\nclass ", "\nenum class "}) {
      for (std::string line : PiecesOf(TextOfFile(file), keyword, '\n')) {
        if (line.starts_with("alignas")) line.erase(0, line.find(' ') + 1);
        if (line.find('{') == std::string::npos) continue;
        const auto [home, is_new] = homes.emplace(line.substr(0, line.find(' ')), file);
        EXPECT_TRUE(is_new) << home->first << " is in " << home->second << " and in " << file;
      }
    }
  }
  EXPECT_TRUE(homes.contains("State"));
}

// The page lists every folder, lowest first. So there can be no cycle between them.
TEST(Layers, AFolderIncludesOnlyThoseAboveItOnThePage) {
  const std::vector<std::string> order = PiecesOf(TextOfFile("docs/architecture.md"), "\n| `", '`');
  const auto place_of = [&](const std::filesystem::path& file) {
    return std::ranges::find(order, file.parent_path().string() + "/") - order.begin();
  };
  for (const std::filesystem::path& file : SourceFiles()) {
    EXPECT_LT(place_of(file), std::ssize(order)) << file << " is in a folder that the page lacks";
    for (const std::string& header : PiecesOf(TextOfFile(file), "#include \"", '"')) {
      if (!header.starts_with("core/") && !header.starts_with("server/")) continue;
      EXPECT_LE(place_of(header), place_of(file)) << file << " includes " << header;
    }
  }
}

TEST(Layers, NoFolderIsAHeap) {
  std::map<std::string, std::set<std::string>> modules;
  for (const std::filesystem::path& file : SourceFiles())
    modules[file.parent_path()].insert(file.stem());
  for (const auto& [folder, names] : modules) EXPECT_LE(names.size(), 15) << folder;
}

TEST(Layers, ASkillTakesNoWayRoundItsConstViewOrIntoAnotherSkill) {
  int skills = 0;
  for (const std::filesystem::path& file : SourceFiles()) {
    if (file.parent_path().parent_path() != "core/mind/skills") continue;
    ++skills;
    EXPECT_EQ(file.extension(), ".cc") << "another skill could include " << file;
    EXPECT_THAT(
        TextOfFile(file),
        testing::Not(testing::ContainsRegex("MutableSoldier|const_cast|reinterpret_cast|memories")))
        << file;
  }
  EXPECT_GT(skills, 20);
}

TEST(Layers, TheServerRunsAMatchOnlyThroughTheFrontDoor) {
  for (const std::filesystem::path& file : SourceFiles()) {
    if (!file.string().starts_with("server/")) continue;
    EXPECT_THAT(TextOfFile(file),
                testing::Not(testing::ContainsRegex(
                    "core/sim/tick/|core/sim/views/explain.h|core/io/stored/save_file.h")))
        << file;
  }
}

TEST(Layers, MatchesKnowNoTransportAndClientsKnowOnlyTheProtocol) {
  for (const auto& [file, headers] : IncludesUnder("server/host")) {
    EXPECT_THAT(headers, testing::Each(testing::Not(testing::ContainsRegex("grpc|boost")))) << file;
  }
  for (const auto& [file, headers] : IncludesUnder("clients/cpp")) {
    EXPECT_THAT(headers, testing::Each(testing::Not(testing::ContainsRegex("^(core|server)/"))))
        << file;
  }
}

}  // namespace
}  // namespace enfilade
