// Skills by number, and sets of them.
#pragma once

#include <cstdint>

namespace enfilade {

// A standard skill's number is in mind/skills/skill_list.cc. Those in Lua count down from the top.
using SkillId = uint8_t;
inline constexpr SkillId kNoSkill = 0;
inline constexpr int kSkillIds = 64;

using SkillSet = uint64_t;

inline SkillSet OnlySkill(SkillId skill) { return SkillSet{1} << skill; }
inline bool Allows(SkillSet set, SkillId skill) { return (set & OnlySkill(skill)) != 0; }

}  // namespace enfilade
