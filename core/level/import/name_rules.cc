#include "core/level/import/name_rules.h"

#include <algorithm>

#include <absl/strings/str_format.h>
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
  std::vector<std::string> names;
  names.reserve(seen_.size());
  for (const auto& [name, treatment] : seen_) names.push_back(name);

  std::vector<std::string> warnings;
  for (const Rule& rule : rules_) {
    if (rule.matched) continue;
    warnings.push_back(absl::StrFormat("level.%s: no object or material is named '%s'%s", rule.key,
                                       rule.pattern, Suggestion(rule.pattern, names)));
  }
  return warnings;
}

}  // namespace enfilade
