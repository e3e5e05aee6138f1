#include "core/defs/read/scenario_files.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>

#include "core/base/status.h"
#include "core/base/text.h"
#include "core/defs/read/message_reader.h"
#include "core/defs/rules/rules.h"
#include "enfilade/v1/definitions.pb.h"
#include "enfilade/v1/options.pb.h"

namespace enfilade {
namespace {

constexpr int kMaxIncludedFiles = 1000;
// The folder in which FilesWithBuiltIns shows the built-in files.
constexpr std::string_view kBuiltInFolder = "<built in>/";

// A scenario that was written on Windows has backslashes.
std::string PathWrittenIn(const std::string& file, const std::string& written) {
  return PathBeside(file, absl::StrReplaceAll(written, {{"\\", "/"}}));
}

// A bare name is a built-in scenario, unless a file has that name.
std::string PathIncluded(const Files& files, const std::string& from, const std::string& written) {
  std::string own = PathWrittenIn(from, written);
  if (written.find_first_of("./\\") != std::string::npos ||
      files.Read(own, kMaxDefinitionFileBytes).ok())
    return own;
  const std::string built_in = std::string(kBuiltInFolder) + "scenarios/" + written + ".yaml";
  return files.Read(built_in, kMaxDefinitionFileBytes).ok() ? built_in : own;
}

// Runs before the keys are read, since a newer file's unknown keys would bury this error.
absl::Status CheckFormatVersion(const DocumentNode& root, const std::string& file) {
  const double newest = RuleOf(*v1::Scenario::descriptor()->FindFieldByName("version")).max();
  const DocumentNode* written = root.Find("version");
  double version = 0;
  if (written == nullptr || !absl::SimpleAtod(written->text, &version) || !(version > newest)) {
    return absl::OkStatus();
  }
  return BadInput("%s:%d: version %s is from a newer release of Enfilade; this one reads up to %g",
                  file, written->line, written->text, newest);
}

// Counts spawns in the text by a key that each has, since too many would take seconds to parse.
absl::Status CheckSpawnCount(std::string_view text, const std::string& file) {
  int spawns = 0;
  for (size_t at = text.find_first_of("#f"); at != std::string_view::npos;
       at = text.find_first_of("#f", at + 1)) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with('#')) at = std::min(text.size(), text.find('\n', at));
    if (rest.starts_with("faction:") || rest.starts_with("faction\":")) ++spawns;
    if (spawns <= kMaxCharacters) continue;
    return BadInput("%s:%d: there are more than %d spawns, which is the limit", file,
                    1 + std::count(text.data(), rest.data(), '\n'), kMaxCharacters);
  }
  return absl::OkStatus();
}

// Spells `level: a.obj` out, and `level: [a.obj, b.obj]` and a list under `file` as `files`.
void SpellOutLevel(DocumentNode& root) {
  using Kind = DocumentNode::Kind;
  const auto written = std::ranges::find(root.children, "level", &DocumentNode::Child::key);
  if (written == root.children.end() || written->value->kind == Kind::kNothing) return;
  DocumentNode level = *written->value;
  if (level.kind != Kind::kMap) level = MapOfOne("file", std::move(level));
  for (DocumentNode::Child& child : level.children) {
    if (child.key == "file" && child.value->kind == Kind::kList) child.key = "files";
  }
  written->value = std::make_shared<DocumentNode>(std::move(level));
}

}  // namespace

absl::StatusOr<std::string> ReadDefinitionText(const Files& files, const std::string& path) {
  ASSIGN_OR_RETURN(std::string bytes, files.Read(path, kMaxDefinitionFileBytes));
  if (bytes.starts_with("{\\rtf"))
    return BadInput("%s: this is rich text; save it as plain text in UTF-8", path);
  return DecodeInput(std::move(bytes));
}

absl::StatusOr<std::string> FilesWithBuiltIns::Read(const std::string& path,
                                                    size_t max_bytes) const {
  if (!path.starts_with(kBuiltInFolder)) return own_.Read(path, max_bytes);
  return built_in_.Read(path.substr(kBuiltInFolder.size()), max_bytes);
}

absl::Status ScenarioFiles::Merge(const Files& files, const std::string& path,
                                  const std::string& named_at) {
  const absl::StatusOr<std::string> text = ReadDefinitionText(files, path);
  if (!text.ok()) return named_at.empty() ? text.status() : Within(named_at, text.status());
  RETURN_IF_ERROR(CheckSpawnCount(*text, path));
  ASSIGN_OR_RETURN(DocumentNode root, ParseYaml(*text, path));
  RETURN_IF_ERROR(CheckFormatVersion(root, path));

  open_.push_back(PathBeside("", path));
  if (const DocumentNode* include = root.Find("include")) {
    RETURN_IF_ERROR(Include(files, path, *include));
  }
  open_.pop_back();

  SpellOutLevel(root);
  const DocumentNode* level = root.Find("level");
  if (level != nullptr && (level->Find("file") != nullptr || level->Find("files") != nullptr)) {
    scenario_.mutable_level()->clear_file();
    scenario_.mutable_level()->clear_files();
  }
  faults_.SetOrigin("", path);
  PatchFromDocument(scenario_, "", root, {path}, faults_);
  scenario_.clear_include();
  AnchorPaths(root, path);
  return absl::OkStatus();
}

absl::Status ScenarioFiles::Include(const Files& files, const std::string& from,
                                    const DocumentNode& node) {
  if (node.kind == DocumentNode::Kind::kList) {
    for (const DocumentNode::Child& child : node.children) {
      RETURN_IF_ERROR(Include(files, from, *child.value));
    }
  }
  if (node.kind != DocumentNode::Kind::kScalar) return absl::OkStatus();
  const std::string path = PathIncluded(files, from, node.text);
  const std::string named_at = absl::StrCat(from, ":", node.line, ": include");
  if (std::ranges::count(open_, path) > 0) {
    return BadInput("%s: these files include each other in a cycle: %s -> %s", named_at,
                    absl::StrJoin(open_, " -> "), path);
  }
  if (++included_ > kMaxIncludedFiles || open_.size() >= kMaxNesting) {
    return BadInput("%s: the limit is %d included files, %d deep", named_at, kMaxIncludedFiles,
                    kMaxNesting);
  }
  return Merge(files, path, named_at);
}

// Makes the paths that this file wrote relative to it.
void ScenarioFiles::AnchorPaths(const DocumentNode& root, const std::string& file) {
  const auto anchor = [&](std::string& path) { path = PathWrittenIn(file, path); };
  if (root.Find("damage_table") != nullptr) anchor(*scenario_.mutable_damage_table());
  if (root.Find("script") != nullptr) anchor(*scenario_.mutable_script());
  if (const DocumentNode* mode = root.Find("mode"); mode && mode->Find("script") != nullptr)
    anchor(*scenario_.mutable_mode()->mutable_script());
  if (const DocumentNode* skills = root.Find("skills")) {
    for (const DocumentNode::Child& skill : skills->children) {
      if (skill.value->Find("script") != nullptr && scenario_.skills().contains(skill.key))
        anchor(*scenario_.mutable_skills()->at(skill.key).mutable_script());
    }
  }
  const DocumentNode* written = root.Find("level");
  if (written == nullptr) return;
  v1::LevelSource& level = *scenario_.mutable_level();
  if (written->Find("file") != nullptr && std::filesystem::path(level.file()).has_extension())
    anchor(*level.mutable_file());
  const auto anchor_all = [&](v1::NameList& list) {
    for (std::string& path : *list.mutable_names()) anchor(path);
  };
  if (written->Find("files") != nullptr) anchor_all(*level.mutable_files());
  if (written->Find("walkable") != nullptr) anchor_all(*level.mutable_walkable());
}

}  // namespace enfilade
