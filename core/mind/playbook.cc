#include "core/mind/playbook.h"

#include <string>
#include <utility>

namespace enfilade {

Playbook MakePlaybook(const Rules& rules, const Level& level,
                      std::vector<std::vector<NavPoint>> patrol_stops) {
  Playbook playbook{.patrol_stops = std::move(patrol_stops)};
  for (const ArchetypeRules& archetype : rules.archetypes) {
    playbook.skills.push_back(MakeSkills(archetype.skill_numbers));
    SkillSet allowed = 0;
    for (const std::string& name : archetype.skills) allowed |= OnlySkill(SkillNamed(name));
    playbook.allowed.push_back(allowed);
  }

  SkillMemories unused;
  ForEachSkill(playbook.skills.front(), unused,
               [&](SkillId id, const auto& skill, const auto& /*memory*/) {
                 if (skill.kTraits.takes_cover) playbook.cover_skills |= OnlySkill(id);
                 if (skill.kTraits.follows_plans) playbook.plan_skills |= OnlySkill(id);
                 if (skill.kTraits.keeps_formation) playbook.formation_skills |= OnlySkill(id);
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
