#include "content/levels/built_in_levels.h"

#include <array>

#include "content/levels/builder.h"
#include "content/levels/compound.h"
#include "content/levels/demo.h"
#include "content/levels/town.h"

namespace enfilade {
namespace {

Mesh RangeLevel() {
  LevelBuilder level;
  level.Floor(Plot::Around({0, 0}, {200, 200}));
  return level.Take();
}

struct NamedLevel {
  std::string_view name;
  Mesh (*build)();
};

constexpr std::array kBuiltInLevels{NamedLevel{"compound", CompoundLevel},
                                    NamedLevel{"demo", DemoLevel}, NamedLevel{"range", RangeLevel},
                                    NamedLevel{"town", TownLevel}};

}  // namespace

std::vector<std::string> BuiltInLevelNames() {
  std::vector<std::string> names;
  names.reserve(kBuiltInLevels.size());
  for (const NamedLevel& level : kBuiltInLevels) names.emplace_back(level.name);
  return names;
}

std::optional<Mesh> BuiltInLevel(std::string_view name) {
  for (const NamedLevel& level : kBuiltInLevels) {
    if (level.name == name) return level.build();
  }
  return std::nullopt;
}

}  // namespace enfilade
