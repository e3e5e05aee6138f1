#include "core/defs/schema/unused.h"

#include <array>

#include <absl/strings/str_format.h>
#include <absl/strings/str_split.h>

namespace enfilade {
namespace {

// A script gives names in quotes, and may add a number to one.
class ScriptNames {
 public:
  explicit ScriptNames(std::string_view script)
      : pieces_(absl::StrSplit(absl::string_view(script.data(), script.size()),
                               absl::ByAnyChar("\"'"))) {}

  bool Mention(const std::string& name) const {
    const std::string stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
    return pieces_.contains(name) || (!stem.empty() && pieces_.contains(stem));
  }

 private:
  std::set<absl::string_view> pieces_;
};

// " at [1, 0, 2]", or nothing.
std::string PlaceOfEntry(const Message& entry) {
  const MessageField* at = entry.GetDescriptor()->FindFieldByName("at");
  if (at == nullptr || !entry.GetReflection()->HasField(entry, at)) return "";
  const Message& point = entry.GetReflection()->GetMessage(entry, at);
  const auto part = [&](int axis) { return NumberIn(point, *at->message_type()->field(axis)); };
  return absl::StrFormat(" at [%.10g, %.10g, %.10g]", part(0), part(1), part(2));
}

}  // namespace

bool WorksUnnamed(std::string_view section) {
  constexpr std::array<std::string_view, 12> kSections = {
      "triggers", "flee_points", "firing_points", "turrets", "links", "blockers",
      "props",    "foliage",     "cover_points",  "pickups", "doors", "objectives"};
  return std::ranges::count(kSections, section) > 0;
}

std::set<std::string> EntryPaths(const Message& scenario) {
  std::set<std::string> paths;
  for (const MessageField* section : SetFields(scenario)) {
    if (!section->is_map()) continue;
    for (const auto& [name, entry] : Entries(scenario, *section))
      paths.insert(FieldPath(section->name(), name));
  }
  return paths;
}

std::vector<std::string> FindUnusedEntries(const Message& scenario,
                                           const std::set<std::string>& used,
                                           std::string_view script, const Faults& faults) {
  const ScriptNames script_names(script);
  std::vector<std::string> unused;
  for (const MessageField* section : SetFields(scenario)) {
    if (!section->is_map() || WorksUnnamed(section->name())) continue;
    for (const auto& [name, entry] : Entries(scenario, *section)) {
      const std::string path = FieldPath(section->name(), name);
      if (used.contains(path) || script_names.Mention(name)) continue;
      unused.push_back(absl::StrFormat("%s: %s%s is unused: no definition or script names it",
                                       faults.OriginOf(path), path, PlaceOfEntry(*entry)));
    }
  }
  return unused;
}

}  // namespace enfilade
