#include "core/mind/skills/skill_list.h"

namespace enfilade {

// The one list of standard skills: a number that saves hold and so never changes, and the name.
// clang-format off
#define ENFILADE_SKILLS(SKILL) \
  SKILL(1, idle) \
  SKILL(2, patrol) \
  SKILL(3, advance) \
  SKILL(4, alert) \
  SKILL(5, hunting) \
  SKILL(6, open_combat) \
  SKILL(7, cover) \
  SKILL(8, charge) \
  SKILL(9, react) \
  SKILL(10, startle) \
  SKILL(11, dodge) \
  SKILL(12, suppress) \
  SKILL(13, squad_combat) \
  SKILL(14, formation) \
  SKILL(15, pull_back) \
  SKILL(16, grenade) \
  SKILL(17, grenade_avoidance) \
  SKILL(18, script) \
  SKILL(19, errand) \
  SKILL(20, cap) \
  SKILL(21, turret) \
  SKILL(22, melee) \
  SKILL(23, flee) \
  SKILL(24, revive) \
  SKILL(25, turtle) \
  SKILL(26, attack) \
  SKILL(27, defend) \
  SKILL(28, resupply) \
  SKILL(29, clear_room) \
  SKILL(30, hold_room) \
  SKILL(31, wary_entry) \
  SKILL(32, firefight) \
  SKILL(33, objective)
// clang-format on

#define ENFILADE_DECLARE(id, name) \
  namespace name##_skill {         \
    SkillMaker Maker();            \
  }
ENFILADE_SKILLS(ENFILADE_DECLARE)

namespace {

struct ListedSkill {
  SkillId id;
  std::string_view name;
  SkillMaker (*maker)();
};

#define ENFILADE_LIST(id, name) ListedSkill{id, #name, name##_skill::Maker},
constexpr std::array kListedSkills = {ENFILADE_SKILLS(ENFILADE_LIST)};
static_assert(kListedSkills.size() + kMaxLuaSkills < kSkillIds);

SkillSet SkillsNamed(const AiModel& ai, const std::vector<std::string>& names) {
  SkillSet skills = 0;
  for (const std::string& name : names) skills |= OnlySkill(ai.SkillNamed(name));
  return skills;
}

void NoteTraits(SkillId id, const Skill& skill, AiModel& ai) {
  const SkillTraits traits = skill.traits();
  if (traits.takes_cover) ai.cover_skills |= OnlySkill(id);
  if (traits.follows_plans) ai.plan_skills |= OnlySkill(id);
  if (traits.keeps_formation) ai.formation_skills |= OnlySkill(id);
  if (traits.strikes) ai.strike_skills |= OnlySkill(id);
  if (traits.needs_items) ai.item_skills |= OnlySkill(id);
  if (traits.clears_rooms) ai.drill_skills |= OnlySkill(id);
  if (traits.fights_as_one) ai.firefight_skills |= OnlySkill(id);
  ai.memory_bytes.at(id) = skill.FirstMemory().size();
}

}  // namespace

void ReadSkills(const Rules& rules, const LuaSkillMaker& make_lua_skill, AiModel& ai) {
  std::array<SkillEntry, kSkillIds> in_lua;
  SkillId next_id = kSkillIds - 1;
  for (const SkillRules& skill : rules.skills) {
    if (!skill.script) continue;
    in_lua.at(next_id).skill = make_lua_skill(next_id, skill);
    ai.lua_skills |= OnlySkill(next_id);
    ai.names.at(next_id--) = skill.name;
  }
  for (const ListedSkill& listed : kListedSkills) ai.names.at(listed.id) = listed.name;

  for (size_t i = 0; i < rules.skills.size(); ++i)
    ai.places.at(ai.SkillNamed(rules.skills[i].name)) = i + 1;

  ai.archetypes.clear();
  for (const ArchetypeRules& archetype : rules.archetypes) {
    ArchetypeSkills& skills = ai.archetypes.emplace_back(
        ArchetypeSkills{.difficulty = archetype.difficulty,
                        .by_id = in_lua,
                        .tactics = SquadTactics(archetype.skill_numbers)});
    for (const ListedSkill& listed : kListedSkills) {
      skills.by_id.at(listed.id).skill = listed.maker()(archetype.skill_numbers, listed.name);
      NoteTraits(listed.id, *skills.by_id.at(listed.id).skill, ai);
    }
    for (const auto& [name, priority] : archetype.skill_priorities) {
      const SkillId id = ai.SkillNamed(name);
      skills.by_id.at(id).priority = priority;
      skills.by_band.at(static_cast<int>(priority.band)) |= OnlySkill(id);
    }
    skills.listed = SkillsNamed(ai, archetype.skills);
    if (!rules.has_items) skills.listed &= ~ai.item_skills;
    // One who can run out of rounds must have something to do then.
    if (archetype.finite_rounds && skills.listed != 0)
      skills.listed |= OnlySkill(ai.SkillNamed("flee"));
  }
  ai.withheld_skills.clear();
  for (const DifficultyRules& difficulty : rules.difficulties)
    ai.withheld_skills.push_back(SkillsNamed(ai, difficulty.without_skills));
}

AiModel BuildAiModel(const Rules& rules, const Level& level, const std::vector<Link>& links,
                     Markup markup, const LuaSkillMaker& make_lua_skill) {
  AiModel ai{.markup = std::move(markup),
             .nodes = FindNodes(level.navmesh()),
             .islands = IslandReach(level, links),
             .link_edges = LinkEdges(level, links)};
  ReadSkills(rules, make_lua_skill, ai);
  std::vector<PointGrid::Point> points;
  for (const Landmark& landmark : level.landmarks()) {
    points.push_back({Flat(landmark.point.position), static_cast<uint32_t>(points.size()),
                      static_cast<uint32_t>(landmark.island)});
  }
  ai.landmarks.Build(points);
  return ai;
}

}  // namespace enfilade
