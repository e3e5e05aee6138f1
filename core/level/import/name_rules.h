// What a level's geometry does, by the names of its objects and materials.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/level/import/import.h"

namespace enfilade {

// In order of strength: of the rules that a triangle's names match, the last here holds.
enum class Treatment : uint8_t {
  kSolid,
  kBlockSightOnly,
  kBlockMovementOnly,
  kWalkable,
  kIgnore,
};

// The treatment that has this name in a scenario, or among a node's extras.
std::optional<Treatment> TreatmentNamed(const std::string& word);

class NameRules {
 public:
  explicit NameRules(const ImportOptions& options);

  Treatment Match(const std::string& name);

  // Of rules that matched nothing, and of editors' helper faces that no rule matched.
  std::vector<std::string> Warnings() const;

 private:
  struct Rule {
    std::string key;
    std::string pattern;
    bool matched = false;
  };

  std::vector<Rule> rules_;
  std::map<std::string, Treatment> seen_;
};

}  // namespace enfilade
