// One thing that a soldier has been told to do, and how far it has got.
#pragma once

#include <array>
#include <string_view>

#include "core/base/ticks.h"
#include "core/level/nav/navmesh.h"

namespace enfilade {

struct Soldier;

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

// One tick of the soldier's task, which must be running. It can be taken up again after any break.
// Where it ends becomes the soldier's post.
void CarryOutTask(Soldier& soldier, float arrive_meters);

// One tick of an action pack, whose loop lasts `loop_ticks`.
TaskStatus PlayPack(Soldier& soldier, int pack, Tick loop_ticks, PackProgress& pack_progress);

}  // namespace enfilade
