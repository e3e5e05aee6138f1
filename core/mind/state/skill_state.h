// What the arbiter remembers, and what each of a soldier's skills does.
#pragma once

#include <string>
#include <vector>

#include "core/agent/skill_id.h"
#include "core/defs/rules/skill_rules.h"
#include "core/mind/state/assignment.h"
#include "core/mind/state/lua_skill_state.h"
#include "core/mind/state/navigation_state.h"

namespace enfilade {

struct Cooldown {
  SkillId skill = kNoSkill;
  Tick until = 0;

  ENFILADE_FIELDS(Cooldown, (1, skill), (2, until));
};

// A skill that a reflex has interrupted. Its claim on a position is kept up meanwhile.
struct SuspendedSkill {
  SkillId skill = kNoSkill;
  Tick since = 0;  // When it began, before the interruption.
  bool holds_position = false;
  bool was_under_way = false;
  Journey journey;

  ENFILADE_FIELDS(SuspendedSkill, (1, skill), (2, since), (3, holds_position), (4, was_under_way),
                  (5, journey));
};

// The facts whose change lets the arbiter return at once to the skill that it has just left.
struct Situation {
  Track target = kNoTrack;
  bool sees_target = false;
  Role role = Role::kNone;

  bool operator==(const Situation&) const = default;

  ENFILADE_FIELDS(Situation, (1, target), (2, sees_target), (3, role));
};

struct Arbiter {
  SkillSet allowed = 0;
  SkillId running = kNoSkill;
  Band band = Band::kAmbient;
  Tick since = 0;
  Tick wanted_tick = 0;  // When the running skill last had cause to run.
  Tick news_tick = 0;
  Situation situation;
  SkillId previous = kNoSkill;  // The skill before the running one, until `situation` changes.
  std::string reason;           // Why the running skill began.
  std::vector<Cooldown> cooldowns;
  SuspendedSkill suspended;

  ENFILADE_FIELDS(Arbiter, (1, allowed), (2, running), (3, since), (4, reason), (5, cooldowns),
                  (6, band), (7, wanted_tick), (8, news_tick), (9, situation), (10, previous),
                  (11, suspended));
};

// Only for the skills that the soldier has.
struct SkillMemories {
  SkillSet skills = 0;
  std::string bytes;  // The packed memory of each of those skills, in the order of their numbers.
  std::vector<LuaSkillMemory> of_lua;

  ENFILADE_FIELDS(SkillMemories, (1, skills), (2, bytes), (3, of_lua));
};

}  // namespace enfilade
