// What a soldier has been told to do.
#pragma once

#include <array>
#include <string_view>

#include "core/agent/order.h"
#include "core/agent/pose.h"
#include "core/agent/skill_id.h"
#include "core/agent/zone.h"
#include "core/base/fields.h"
#include "core/base/ticks.h"
#include "core/level/nav/navmesh.h"

namespace enfilade {

inline constexpr int kNoSquad = -1;

// These orders outlast a death, and hold again in the next life.
struct StandingOrders {
  Order order;
  int patrol = -1;       // An index into the patrol paths.
  int squad = kNoSquad;  // An index into the squads.
  int zone = kNoZone;
  int behavior = 0;     // An index into the combat behaviours.
  int targeting = -1;   // An index into Rules::targetings, in place of its archetype's.
  int difficulty = -1;  // Likewise, into Rules::difficulties.
  int pack = Acting::kNoPack;
  SkillSet added_skills = 0;
  SkillSet removed_skills = 0;
  SkillSet broken_skills = 0;  // Skills in Lua that are switched off after an error.
  bool taken_over = false;
  bool fleeing = false;
  // The soldier's place in the order in which its group takes turns to think.
  int group_index = 0;
  int group_size = 1;

  ENFILADE_FIELDS(StandingOrders, (1, order), (2, patrol), (15, squad), (16, broken_skills),
                  (5, zone), (6, behavior), (7, targeting), (8, pack), (9, added_skills),
                  (10, removed_skills), (11, taken_over), (12, fleeing), (13, group_index),
                  (14, group_size), (17, difficulty));
};

// Where a soldier stands when it has nothing to do.
struct Post {
  NavPoint at;
  float facing_degrees = 0;
  ENFILADE_FIELDS(Post, (1, at), (2, facing_degrees));
};

// How far an action pack has got.
struct PackProgress {
  static constexpr int kApproaching = -1;
  static constexpr int kLooping = 1;
  static constexpr int kLeaving = 2;

  int part = kApproaching;
  Tick part_began = 0;

  ENFILADE_FIELDS(PackProgress, (1, part), (2, part_began));
};

enum class TaskKind : uint8_t { kNone, kMoveTo, kFollowPath, kPlay, kFace, kBreakProp };

enum class TaskStatus : uint8_t { kRunning, kDone, kFailed };

inline std::string_view NameOf(TaskKind kind) {
  constexpr std::array kNames = {"none", "move_to", "follow_path", "play", "face", "break_prop"};
  return kNames.at(static_cast<int>(kind));
}

struct Task {
  TaskKind kind = TaskKind::kNone;
  NavPoint goal;    // Of a move; or the point to face, which is on no polygon.
  int subject = 0;  // The index of the path, the pack or the prop.
  bool watchful = false;
  bool walks = false;

  TaskStatus status = TaskStatus::kRunning;
  int stop = 0;
  Tick wait_until = kNever;
  PackProgress pack_progress;

  bool running() const { return kind != TaskKind::kNone && status == TaskStatus::kRunning; }

  ENFILADE_FIELDS(Task, (1, kind), (2, goal), (3, subject), (4, watchful), (5, walks), (6, status),
                  (7, stop), (8, wait_until), (9, pack_progress));
};

}  // namespace enfilade
