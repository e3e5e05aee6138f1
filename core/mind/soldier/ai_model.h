// The part of the Model that minds use: skills with their parameters, and markup on the navmesh.
#pragma once

#include <optional>
#include <vector>

#include "core/base/shapes/point_grid.h"
#include "core/defs/rules/rules.h"
#include "core/level/level.h"
#include "core/mind/positions/node_hopping.h"
#include "core/mind/skills/skill_list.h"

namespace enfilade {

// Where the scenario's points are on the navmesh. Each list is in the order of its rules.
struct Markup {
  std::vector<std::vector<NavPoint>> patrol_stops;
  std::vector<NavPoint> places;
  std::vector<NavPoint> flee_points;
  std::vector<NavPoint> firing_points;
  std::vector<NavPoint> turrets;
  std::vector<std::optional<NavPoint>> pack_places;
};

struct AiModel {
  std::vector<Skills> skills;  // By archetype, like `allowed`.
  std::vector<SkillSet> allowed;
  SkillSet cover_skills = 0;
  SkillSet plan_skills = 0;
  SkillSet formation_skills = 0;
  SkillSet strike_skills = 0;
  Markup markup;
  Nodes nodes;
  PointGrid landmarks;  // A point's kind is its island.
};

AiModel BuildAiModel(const Rules& rules, const Level& level, Markup markup);

// For rules that differ only in their values.
void ReadSkills(const Rules& rules, AiModel& ai);

}  // namespace enfilade
