// The one list of skills.
#pragma once

#include <string_view>
#include <tuple>

#include "core/mind/skills/ambient/advance.h"
#include "core/mind/skills/ambient/errand.h"
#include "core/mind/skills/ambient/formation.h"
#include "core/mind/skills/ambient/idle.h"
#include "core/mind/skills/ambient/patrol.h"
#include "core/mind/skills/combat/charge.h"
#include "core/mind/skills/combat/cover.h"
#include "core/mind/skills/combat/flee.h"
#include "core/mind/skills/combat/grenade.h"
#include "core/mind/skills/combat/melee.h"
#include "core/mind/skills/combat/open_combat.h"
#include "core/mind/skills/combat/pull_back.h"
#include "core/mind/skills/combat/revive.h"
#include "core/mind/skills/combat/squad_combat.h"
#include "core/mind/skills/combat/suppress.h"
#include "core/mind/skills/combat/turret.h"
#include "core/mind/skills/drone/attack.h"
#include "core/mind/skills/drone/defend.h"
#include "core/mind/skills/drone/turtle.h"
#include "core/mind/skills/reflex/cap.h"
#include "core/mind/skills/reflex/dodge.h"
#include "core/mind/skills/reflex/grenade_avoidance.h"
#include "core/mind/skills/reflex/script.h"
#include "core/mind/skills/reflex/startle.h"
#include "core/mind/skills/search/alert.h"
#include "core/mind/skills/search/hunting.h"
#include "core/mind/skills/search/react.h"

// A number that saves hold and so never changes; the name, as in SkillParams; and the class.
// clang-format off
#define ENFILADE_SKILLS(SKILL)                   \
  SKILL(1, idle, Idle)                           \
  SKILL(2, patrol, Patrol)                       \
  SKILL(3, advance, Advance)                     \
  SKILL(4, alert, Alert)                         \
  SKILL(5, hunting, Hunting)                     \
  SKILL(6, open_combat, OpenCombat)              \
  SKILL(7, cover, TakeCover)                     \
  SKILL(8, charge, Charge)                       \
  SKILL(9, react, React)                         \
  SKILL(10, startle, Startle)                    \
  SKILL(11, dodge, Dodge)                        \
  SKILL(12, suppress, Suppress)                  \
  SKILL(13, squad_combat, SquadCombat)           \
  SKILL(14, formation, Formation)                \
  SKILL(15, pull_back, PullBack)                 \
  SKILL(16, grenade, UseGrenade)                 \
  SKILL(17, grenade_avoidance, GrenadeAvoidance) \
  SKILL(18, script, Scripted)                    \
  SKILL(19, errand, Errand)                      \
  SKILL(20, cap, Cap)                            \
  SKILL(21, turret, ManTurret)                   \
  SKILL(22, melee, Melee)                        \
  SKILL(23, flee, Flee)                          \
  SKILL(24, revive, ReviveFriend)                \
  SKILL(25, turtle, Turtle)                      \
  SKILL(26, attack, DroneAttack)                 \
  SKILL(27, defend, DroneDefend)
// clang-format on

namespace enfilade {

// NOLINTBEGIN(bugprone-macro-parentheses)

// Every skill, with one archetype's parameters.
struct Skills {
#define ENFILADE_MEMBER(id, name, Class) Class name;
  ENFILADE_SKILLS(ENFILADE_MEMBER)
#undef ENFILADE_MEMBER
};

struct SkillMemories {
#define ENFILADE_MEMBER(id, name, Class) Class::Memory name;
  ENFILADE_SKILLS(ENFILADE_MEMBER)
#undef ENFILADE_MEMBER

  static constexpr auto Fields() {
#define ENFILADE_ENTRY(id, name, Class) MakeField(id, #name, &SkillMemories::name),
    return std::tuple{ENFILADE_SKILLS(ENFILADE_ENTRY)};
#undef ENFILADE_ENTRY
  }
};

// Calls `visit(id, skill, memory)` for every skill.
template <typename Visit>
void ForEachSkill(const Skills& skills, SkillMemories& memories, Visit&& visit) {
#define ENFILADE_VISIT(id, name, Class) visit(SkillId{id}, skills.name, memories.name);
  ENFILADE_SKILLS(ENFILADE_VISIT)
#undef ENFILADE_VISIT
}

// NOLINTEND(bugprone-macro-parentheses)

// Calls `visit(skill, memory)` for one skill, or for none.
template <typename Visit>
void WithSkill(SkillId wanted, const Skills& skills, SkillMemories& memories, Visit&& visit) {
  ForEachSkill(skills, memories, [&](SkillId id, const auto& skill, auto& memory) {
    if (id == wanted) visit(skill, memory);
  });
}

Skills MakeSkills(const SkillNumbers& numbers);

// kNoSkill is called "none", and an unknown name gives kNoSkill.
std::string_view SkillName(SkillId skill);
SkillId SkillNamed(std::string_view name);

std::vector<std::string> SkillNames();

}  // namespace enfilade
