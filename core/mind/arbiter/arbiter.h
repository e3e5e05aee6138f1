// Picks the skill that runs.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/agent/event.h"
#include "core/base/fields.h"
#include "core/base/ticks.h"
#include "core/mind/skills/skill.h"

namespace enfilade {

struct Cooldown {
  SkillId skill = kNoSkill;
  Tick until = 0;
  ENFILADE_FIELDS(Cooldown, (1, skill), (2, until));
};

struct Arbiter {
  SkillSet allowed = 0;
  SkillId running = kNoSkill;
  Band band = Band::kAmbient;
  Tick since = 0;
  std::string reason;  // Why it began.
  std::vector<Cooldown> cooldowns;
  ENFILADE_FIELDS(Arbiter, (1, allowed), (2, running), (3, since), (4, reason), (5, cooldowns),
                  (6, band));
};

// The highest band wins, and within a band the greatest urge. A running skill that still bids is
// safe from its own band for its hold time; one that has ended may not bid during its cooldown.
// Then the winner runs for one tick.
void RunSkills(Soldier& soldier);

}  // namespace enfilade
