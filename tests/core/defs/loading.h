// Loads scenarios from memory.
#pragma once

#include <algorithm>
#include <map>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "content/built_in.h"
#include "core/base/status.h"
#include "core/defs/load.h"

namespace enfilade {

// Two lines, so that what a test adds begins on line 3.
inline constexpr char kTwoSides[] = "level: range\nfactions: {red: {hostile_to: [blue]}, blue: }\n";

struct ScenarioText {
  std::string yaml;  // The file "a.yaml".
  std::map<std::string, std::string> files;
  std::vector<std::string> sets;

  absl::StatusOr<Definitions> TryLoad() const {
    MemoryFiles memory(files);
    memory.Add("a.yaml", yaml);
    return LoadDefinitions({&memory, "a.yaml", &BuiltInFiles(), sets});
  }

  Definitions Load() const {
    absl::StatusOr<Definitions> loaded = TryLoad();
    if (!loaded.ok()) throw std::runtime_error(MessageOf(loaded.status()));
    return *std::move(loaded);
  }

  std::string Error() const { return MessageOf(TryLoad().status()); }
};

inline ScenarioText TwoSides(const std::string& more, std::vector<std::string> sets = {}) {
  return {.yaml = kTwoSides + more, .sets = std::move(sets)};
}

inline ArchetypeRules ArchetypeNamed(const Rules& rules, const std::string& name) {
  return rules.archetypes.at(std::ranges::find(rules.archetypes, name, &ArchetypeRules::name) -
                             rules.archetypes.begin());
}

}  // namespace enfilade
