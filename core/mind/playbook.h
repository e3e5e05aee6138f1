// The part of the Model that minds use: skills with their parameters, and markup on the navmesh.
#pragma once

#include <vector>

#include "core/base/point_grid.h"
#include "core/defs/rules.h"
#include "core/level/level.h"
#include "core/mind/skills/skill_list.h"

namespace enfilade {

struct Playbook {
  std::vector<Skills> skills;  // By archetype, like `allowed`.
  std::vector<SkillSet> allowed;
  SkillSet cover_skills = 0;
  SkillSet plan_skills = 0;
  SkillSet formation_skills = 0;
  std::vector<std::vector<NavPoint>> patrol_stops;  // By patrol path.
  PointGrid landmarks;                              // A point's kind is its island.
};

Playbook MakePlaybook(const Rules& rules, const Level& level,
                      std::vector<std::vector<NavPoint>> patrol_stops);

}  // namespace enfilade
