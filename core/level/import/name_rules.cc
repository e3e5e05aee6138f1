#include "core/level/import/name_rules.h"

#include <algorithm>
#include <array>

#include <absl/strings/ascii.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <fnmatch.h>

#include "core/base/text.h"

namespace enfilade {
namespace {

// Only `*` is special, since names such as "Wall [2]" are common.
bool MatchesPattern(const std::string& pattern, const std::string& name) {
  const std::string escaped =
      absl::StrReplaceAll(pattern, {{"\\", "\\\\"}, {"[", "\\["}, {"?", "\\?"}});
  return fnmatch(escaped.c_str(), name.c_str(), FNM_CASEFOLD) == 0;
}

// The textures by which Quake's and Source's editors mark faces that a player never sees.
bool IsHelperName(const std::string& name) {
  constexpr std::array kHelpers = {"clip", "playerclip", "trigger",   "hint",
                                   "skip", "origin",     "areaportal"};
  std::string word = absl::AsciiStrToLower(name.substr(name.find_last_of('/') + 1));
  if (word.starts_with("tools")) word.erase(0, 5);
  return std::ranges::count(kHelpers, word) > 0;
}

}  // namespace

std::optional<Treatment> TreatmentNamed(const std::string& word) {
  if (word == "ignore") return Treatment::kIgnore;
  if (word == "walkable") return Treatment::kWalkable;
  if (word == "block_movement_only") return Treatment::kBlockMovementOnly;
  if (word == "block_sight_only") return Treatment::kBlockSightOnly;
  return std::nullopt;
}

NameRules::NameRules(const ImportOptions& options) {
  const auto add = [&](const char* key, const std::vector<std::string>& patterns) {
    for (const std::string& pattern : patterns) rules_.push_back({key, pattern});
  };
  add("ignore", options.ignore);
  add("block_movement_only", options.block_movement_only);
  add("block_sight_only", options.block_sight_only);
}

Treatment NameRules::Match(const std::string& name) {
  if (name.empty()) return Treatment::kSolid;
  const auto [entry, is_new] = seen_.try_emplace(name, Treatment::kSolid);
  if (!is_new) return entry->second;
  for (Rule& rule : rules_) {
    if (!MatchesPattern(rule.pattern, name)) continue;
    rule.matched = true;
    entry->second = std::max(entry->second, TreatmentNamed(rule.key).value_or(Treatment::kSolid));
  }
  return entry->second;
}

std::vector<std::string> NameRules::Warnings() const {
  constexpr size_t kMostHelpersNamed = 8;
  std::vector<std::string> names;
  std::vector<std::string> helpers;
  for (const auto& [name, treatment] : seen_) {
    names.push_back(name);
    if (treatment == Treatment::kSolid && IsHelperName(name) && helpers.size() < kMostHelpersNamed)
      helpers.push_back("'" + name + "'");
  }

  std::vector<std::string> warnings;
  for (const Rule& rule : rules_) {
    if (rule.matched) continue;
    warnings.push_back(absl::StrFormat("level.%s: no object or material is named '%s'%s", rule.key,
                                       rule.pattern, Suggestion(rule.pattern, names)));
  }
  if (!helpers.empty()) {
    warnings.push_back(absl::StrFormat(
        "an editor's helper faces count as solid walls: %s. List triggers and hints under "
        "level.ignore, and clip brushes under level.block_movement_only",
        absl::StrJoin(helpers, ", ")));
  }
  return warnings;
}

}  // namespace enfilade
