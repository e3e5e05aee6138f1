#include "core/mind/skills/skill_list.h"

#include <algorithm>
#include <array>

namespace enfilade {
namespace {

struct NamedSkill {
  SkillId id;
  std::string_view name;
};

#define ENFILADE_ENTRY(id, name, Class) NamedSkill{id, #name},
constexpr std::array kNamedSkills = {ENFILADE_SKILLS(ENFILADE_ENTRY)};
#undef ENFILADE_ENTRY

}  // namespace

Skills MakeSkills(const SkillNumbers& numbers) {
#define ENFILADE_MAKE(id, name, Class) Class(SkillSettings(numbers, #name)),
  return {ENFILADE_SKILLS(ENFILADE_MAKE)};
#undef ENFILADE_MAKE
}

std::string_view SkillName(SkillId skill) {
  const auto* found = std::ranges::find(kNamedSkills, skill, &NamedSkill::id);
  return found == kNamedSkills.end() ? "none" : found->name;
}

SkillId SkillNamed(std::string_view name) {
  const auto* found = std::ranges::find(kNamedSkills, name, &NamedSkill::name);
  return found == kNamedSkills.end() ? kNoSkill : found->id;
}

std::vector<std::string> SkillNames() {
  std::vector<std::string> names;
  names.reserve(kNamedSkills.size());
  for (const NamedSkill& skill : kNamedSkills) names.emplace_back(skill.name);
  return names;
}

}  // namespace enfilade
