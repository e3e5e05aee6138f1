// What a skill is made of. A skill is a class that holds its parameters and has:
//
//   static constexpr SkillTraits kTraits;
//   struct Memory { ... };                      plain data with a field list, kept in the Mind
//   explicit Skill(const SkillSettings&);       reads its message in skill_definitions.proto
//   Bid Wants(const Soldier&, const Memory&);   has no side effects
//   void Enter(Soldier&, Memory&);              and likewise Update, each tick, and Exit
//
// Skills never name each other, so any of them can be left out.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/agent/event.h"
#include "core/base/fields.h"
#include "core/base/random.h"
#include "core/base/ticks.h"
#include "core/defs/rules/mind_rules.h"

namespace enfilade {

struct Soldier;

// A skill of a later band always overrules one of an earlier band.
enum class Band : uint8_t { kAmbient, kSearch, kCombat, kReflex, kScript };

inline std::string_view NameOf(Band band) {
  constexpr std::array kNames = {"ambient", "search", "combat", "reflex", "script"};
  return kNames.at(static_cast<int>(band));
}

struct SkillTraits {
  Band band = Band::kAmbient;
  float hold_seconds = 0;
  float cooldown_seconds = 0;
  bool takes_cover = false;      // Places of cover are offered only to a soldier with such a skill.
  bool follows_plans = false;    // Likewise a part in a manoeuvre,
  bool keeps_formation = false;  // and a place in a formation.
  bool strikes = false;          // It lets an unarmed soldier fight.
};

struct Bid {
  float urge = 0;           // From 0, which is no bid, to 1.
  std::string_view reason;  // A string literal.
};

inline Bid Pass(std::string_view reason) { return {0, reason}; }

using SkillSet = uint64_t;
inline SkillSet OnlySkill(SkillId skill) { return SkillSet{1} << skill; }
inline bool Allows(SkillSet set, SkillId skill) { return (set & OnlySkill(skill)) != 0; }

// One skill's parameters, by the field names of its message.
class SkillSettings {
 public:
  SkillSettings(const SkillNumbers& numbers, std::string_view skill)
      : numbers_(numbers), prefix_(std::string(skill) + ".") {}

  float Number(const std::string& field) const {
    return static_cast<float>(numbers_.at(prefix_ + field));
  }
  bool Flag(const std::string& field) const { return Number(field) != 0; }
  Range<float> Interval(const std::string& field) const {
    return {Number(field + ".min"), Number(field + ".max")};
  }

 private:
  const SkillNumbers& numbers_;
  std::string prefix_;
};

}  // namespace enfilade
