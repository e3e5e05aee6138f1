// The part of the Model that minds use: skills with their parameters, and markup on the navmesh.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/agent/skill_id.h"
#include "core/base/shapes/point_grid.h"
#include "core/defs/rules/rules.h"
#include "core/level/island_reach.h"
#include "core/level/level.h"
#include "core/level/link_edges.h"
#include "core/mind/soldier/squad_tactics.h"

namespace enfilade {

class Skill;

// Where the scenario's points are on the navmesh. Each list is in the order of its rules.
struct Markup {
  std::vector<std::vector<NavPoint>> patrol_stops;
  std::vector<NavPoint> places;
  std::vector<NavPoint> flee_points;
  std::vector<NavPoint> firing_points;
  std::vector<NavPoint> turrets;
  std::vector<NavPoint> pickups;
  std::vector<std::optional<NavPoint>> pack_places;
};

// The places between which drones hop.
struct Nodes {
  std::vector<NavPoint> points;
  PointGrid grid;
};

// One skill, with one archetype's parameters.
struct SkillEntry {
  std::shared_ptr<const Skill> skill;  // Null for a number that no skill has.
  SkillPriority priority;
};

struct ArchetypeSkills {
  SkillSet listed = 0;
  int difficulty = 0;
  std::array<SkillSet, kBands> by_band{};
  std::array<SkillEntry, kSkillIds> by_id;
  SquadTactics tactics;
};

struct AiModel {
  std::vector<ArchetypeSkills> archetypes;
  std::array<std::string, kSkillIds> names = {"none"};
  std::array<uint8_t, kSkillIds> places{};  // Each skill's place in Rules::skills, from 1.
  std::array<uint16_t, kSkillIds> memory_bytes{};
  SkillSet lua_skills = 0;
  std::vector<SkillSet> withheld_skills;  // By difficulty.
  // The skills that have each of SkillTraits.
  SkillSet cover_skills = 0;
  SkillSet plan_skills = 0;
  SkillSet formation_skills = 0;
  SkillSet strike_skills = 0;
  SkillSet item_skills = 0;
  SkillSet drill_skills = 0;
  SkillSet firefight_skills = 0;

  Markup markup;
  Nodes nodes;
  IslandReach islands;
  LinkEdges link_edges;
  PointGrid landmarks;  // A point's kind is its island.

  // An unknown name gives kNoSkill.
  SkillId SkillNamed(std::string_view name) const {
    return (std::ranges::find(names, name) - names.begin()) % kSkillIds;
  }
};

}  // namespace enfilade
