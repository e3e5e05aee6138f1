// What a scenario's rules make of a level's geometry, by the names of its objects and materials.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/level/import/import.h"
#include "core/level/import/treatment.h"

namespace enfilade {

// The treatment that has this name in a scenario, or among a node's extras.
std::optional<Treatment> TreatmentNamed(const std::string& word);

class NameRules {
 public:
  explicit NameRules(const ImportOptions& options);

  Treatment Match(const std::string& name);

  // A warning for each rule that matched nothing.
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
