// What a soldier remembers for a skill that is written in Lua.
#pragma once

#include <string>
#include <vector>

#include "core/agent/percept.h"
#include "core/agent/skill_id.h"
#include "core/base/ticks.h"

namespace enfilade {

// A contact, which is followed as it moves; or with no track, a point.
struct Mark {
  Vec3 point{0};
  Track track = kNoTrack;

  ENFILADE_FIELDS(Mark, (1, point), (2, track));
};

// A skill in Lua is not called in every thought. What it last asked for is done again in between.
struct HeldActions {
  bool crouches = false;
  bool reloads = false;
  bool looks = false;
  bool aims = false;
  bool fires = false;
  Mark look;
  Mark aim;

  ENFILADE_FIELDS(HeldActions, (1, crouches), (2, reloads), (3, looks), (4, aims), (5, fires),
                  (6, look), (7, aim));
};

struct StoredTerm {
  std::string name;
  float value = 0;

  ENFILADE_FIELDS(StoredTerm, (1, name), (2, value));
};

struct ChosenPosition {
  Vec3 position{0};
  std::vector<StoredTerm> terms;

  ENFILADE_FIELDS(ChosenPosition, (1, position), (2, terms));
};

struct LuaSkillMemory {
  SkillId skill = kNoSkill;
  std::string table;  // Its `memory`, as bytes.
  Tick thought_tick = kLongAgo;
  float urge = 0;  // With `reason`, what `wants` last answered.
  std::string reason;
  HeldActions held;
  bool claims = false;
  bool has_begun = false;  // The skill has just been chosen, and has yet to have its first update.
  std::vector<ChosenPosition> best;  // What `best_position` last found, if anything.

  ENFILADE_FIELDS(LuaSkillMemory, (1, skill), (2, table), (3, thought_tick), (4, urge), (5, reason),
                  (6, held), (7, claims), (8, best), (9, has_begun));
};

}  // namespace enfilade
