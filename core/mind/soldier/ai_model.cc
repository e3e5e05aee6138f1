#include "core/mind/soldier/ai_model.h"

#include <string>
#include <utility>

namespace enfilade {

void ReadSkills(const Rules& rules, Playbook& playbook) {
  playbook.skills.clear();
  playbook.allowed.clear();
  for (const ArchetypeRules& archetype : rules.archetypes) {
    playbook.skills.push_back(MakeSkills(archetype.skill_numbers));
    SkillSet allowed = 0;
    for (const std::string& name : archetype.skills) allowed |= OnlySkill(SkillNamed(name));
    playbook.allowed.push_back(allowed);
  }
}

Playbook MakePlaybook(const Rules& rules, const Level& level, Markup markup) {
  Playbook playbook{.markup = std::move(markup), .nodes = FindNodes(level.navmesh())};
  ReadSkills(rules, playbook);

  SkillMemories unused;
  ForEachSkill(playbook.skills.front(), unused,
               [&](SkillId id, const auto& skill, const auto& /*memory*/) {
                 if (skill.kTraits.takes_cover) playbook.cover_skills |= OnlySkill(id);
                 if (skill.kTraits.follows_plans) playbook.plan_skills |= OnlySkill(id);
                 if (skill.kTraits.keeps_formation) playbook.formation_skills |= OnlySkill(id);
                 if (skill.kTraits.strikes) playbook.strike_skills |= OnlySkill(id);
               });

  std::vector<PointGrid::Point> points;
  for (const Landmark& landmark : level.landmarks()) {
    points.push_back({Flat(landmark.point.position), static_cast<uint32_t>(points.size()),
                      static_cast<uint32_t>(landmark.island)});
  }
  playbook.landmarks.Build(points);
  return playbook;
}

}  // namespace enfilade
