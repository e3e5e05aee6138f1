// Skills as the tick reads them. skill_definitions.proto says what each field means.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "core/base/ticks.h"
#include "core/defs/rules/mission_rules.h"

namespace enfilade {

inline constexpr int kMaxLuaSkills = 24;

enum class Band : uint8_t { kAmbient, kSearch, kCombat, kReflex, kScript };
inline constexpr std::array<std::string_view, 5> kBandNames = {"ambient", "search", "combat",
                                                               "reflex", "script"};
inline constexpr int kBands = kBandNames.size();

inline std::string_view NameOf(Band band) { return kBandNames.at(static_cast<int>(band)); }

struct SkillPriority {
  Band band = Band::kAmbient;
  float urge = 0;
  Tick hold_ticks = 0;
  Tick linger_ticks = 0;
  Tick cooldown_ticks = 0;
};

struct SkillRules {
  std::string name;
  std::optional<ScriptSource> script;  // Set for a skill in Lua. Only those use the fields below.
  std::map<std::string, std::variant<bool, double, std::string>> params;
  Tick think_ticks = 1;

  bool operator==(const SkillRules&) const = default;
};

// Every number of SkillParams by its path, such as "idle.look_time.min", with booleans as 0 and 1.
// Each skill reads its own once, when the Model is built, so that this layer knows no skill.
using SkillNumbers = std::map<std::string, double, std::less<>>;

}  // namespace enfilade
