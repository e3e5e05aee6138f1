#include "core/mind/soldier/ai_model.h"

#include <string>
#include <utility>

namespace enfilade {

void ReadSkills(const Rules& rules, AiModel& ai) {
  ai.skills.clear();
  ai.allowed.clear();
  for (const ArchetypeRules& archetype : rules.archetypes) {
    ai.skills.push_back(MakeSkills(archetype.skill_numbers));
    SkillSet allowed = 0;
    for (const std::string& name : archetype.skills) allowed |= OnlySkill(SkillNamed(name));
    ai.allowed.push_back(allowed);
  }
}

AiModel BuildAiModel(const Rules& rules, const Level& level, Markup markup) {
  AiModel ai{.markup = std::move(markup), .nodes = FindNodes(level.navmesh())};
  ReadSkills(rules, ai);

  SkillMemories unused;
  ForEachSkill(ai.skills.front(), unused,
               [&](SkillId id, const auto& skill, const auto& /*memory*/) {
                 if (skill.kTraits.takes_cover) ai.cover_skills |= OnlySkill(id);
                 if (skill.kTraits.follows_plans) ai.plan_skills |= OnlySkill(id);
                 if (skill.kTraits.keeps_formation) ai.formation_skills |= OnlySkill(id);
                 if (skill.kTraits.strikes) ai.strike_skills |= OnlySkill(id);
               });

  std::vector<PointGrid::Point> points;
  for (const Landmark& landmark : level.landmarks()) {
    points.push_back({Flat(landmark.point.position), static_cast<uint32_t>(points.size()),
                      static_cast<uint32_t>(landmark.island)});
  }
  ai.landmarks.Build(points);
  return ai;
}

}  // namespace enfilade
