#include "core/mind/skills/task.h"

#include "core/mind/combat/gaze.h"
#include "core/mind/navigation/navigator.h"
#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

// Halting the navigator makes the next call set out afresh.
TaskStatus TravelTo(MutableSoldier& soldier, Journey journey) {
  Navigator& navigator = soldier.mind.navigator;
  journey.ordered = true;
  if (navigator.progress == Progress::kIdle) GoTo(soldier, journey);
  if (navigator.under_way()) return TaskStatus::kRunning;
  const bool arrived = navigator.progress == Progress::kArrived;
  Halt(navigator);
  return arrived ? TaskStatus::kDone : TaskStatus::kFailed;
}

Gait GaitOf(const Task& task) { return task.walks ? Gait::kWalk : Gait::kRun; }

TaskStatus FollowPathOnce(MutableSoldier& soldier, float arrive_meters, Task& task) {
  const std::vector<PatrolStop>& stops = soldier.context.rules.patrols[task.subject].stops;
  const PatrolStop& stop = stops[task.stop];
  if (task.wait_until == kNever) {
    const NavPoint goal = soldier.context.ai.markup.patrol_stops[task.subject][task.stop];
    const TaskStatus leg = TravelTo(soldier, {goal, GaitOf(task), arrive_meters});
    if (leg != TaskStatus::kDone) return leg;
    task.wait_until = soldier.now() + stop.wait_ticks;
  }
  if (stop.facing_degrees) LookTowards(soldier, *stop.facing_degrees);
  if (soldier.now() < task.wait_until) return TaskStatus::kRunning;
  task.wait_until = kNever;
  return ++task.stop == std::ssize(stops) ? TaskStatus::kDone : TaskStatus::kRunning;
}

TaskStatus TurnTo(MutableSoldier& soldier, Vec3 point) {
  const float facing = FacingOf(Flat(point - soldier.position()));
  LookTowards(soldier, facing);
  const bool there = std::abs(TurnDegrees(soldier.self.facing_degrees, facing)) < 1;
  return there || soldier.archetype.body.turn_degrees_per_tick == 0 ? TaskStatus::kDone
                                                                    : TaskStatus::kRunning;
}

// Where its faction believes the prop to stand, if it does.
const UprightBox* BelievedBoxOf(const Soldier& soldier, int prop) {
  const Rules& rules = soldier.context.rules;
  const BlockerRules& blocker = rules.blockers[prop];
  for (const uint32_t box : soldier.faction.overlay.standing) {
    if (box >= blocker.first_box && box < blocker.first_box + blocker.places)
      return &rules.blocker_boxes[box];
  }
  return nullptr;
}

TaskStatus StrikeProp(MutableSoldier& soldier, const Task& task) {
  const UprightBox* box = BelievedBoxOf(soldier, task.subject);
  if (box == nullptr) return TaskStatus::kDone;
  const Vec3 chest = Raised(soldier.position(), soldier.archetype.body.height_meters * kChestShare);
  const Vec3 nearest = box->NearestTo(chest);
  if (Distance(chest, nearest) < 0.9F * soldier.archetype.strike.reach_meters) {
    Halt(soldier.mind.navigator);
    LookAt(soldier, nearest);
    soldier.intent.strike = true;
    return TaskStatus::kRunning;
  }
  // The soldier walks to this far from the middle of the prop's side that faces it.
  constexpr float kStandOffMeters = 0.8F;
  const Vec3 local = box->ToLocal(chest);
  const int axis = box->size.x < box->size.z ? 0 : 2;
  Vec3 place(0, -box->size.y / 2, 0);
  place[axis] = std::copysign(box->size[axis] / 2 + kStandOffMeters, local[axis]);
  const std::optional<NavPoint> ground = soldier.navmesh().Nearest(box->FromLocal(place), 2);
  const bool on_the_way =
      ground && TravelTo(soldier, {*ground, GaitOf(task)}) == TaskStatus::kRunning;
  return on_the_way ? TaskStatus::kRunning : TaskStatus::kFailed;
}

TaskStatus AdvanceTask(MutableSoldier& soldier, float arrive_meters, Task& task) {
  switch (task.kind) {
    case TaskKind::kMoveTo:
      return TravelTo(soldier, {task.goal, GaitOf(task), arrive_meters});
    case TaskKind::kFollowPath:
      return FollowPathOnce(soldier, arrive_meters, task);
    case TaskKind::kPlay:
      return PlayPack(
          soldier, task.subject,
          soldier.context.rules.mission.packs[task.subject].parts[PackProgress::kLooping].ticks,
          task.pack_progress);
    case TaskKind::kFace:
      return TurnTo(soldier, task.goal.position);
    case TaskKind::kBreakProp:
      return StrikeProp(soldier, task);
    case TaskKind::kNone:
      break;
  }
  return TaskStatus::kDone;
}

}  // namespace

void CarryOutTask(MutableSoldier& soldier, float arrive_meters) {
  Task& task = soldier.mind.task;
  task.status = AdvanceTask(soldier, arrive_meters, task);
  const bool has_bearing = soldier.activity.ongoing.watching == Watching::kBearing;
  soldier.mind.post = {soldier.here(),
                       has_bearing ? soldier.intent.facing_degrees : soldier.self.facing_degrees};
  // Between journeys, a task may end or go on to its next step in any tick.
  if (!soldier.mind.navigator.under_way()) soldier.ThinkAgainBy(soldier.now() + 1);
  if (task.status == TaskStatus::kFailed)
    soldier.Report(TaskFailedEvent{{"it has found no way there"}});
  const bool was_a_move = task.kind == TaskKind::kMoveTo || task.kind == TaskKind::kFollowPath;
  if (task.status == TaskStatus::kDone && was_a_move) soldier.Report(ArrivedEvent{});
}

TaskStatus PlayPack(MutableSoldier& soldier, int pack, Tick loop_ticks,
                    PackProgress& pack_progress) {
  const PackRules& rules = soldier.context.rules.mission.packs[pack];
  if (pack_progress.part == PackProgress::kApproaching) {
    if (const std::optional<NavPoint>& stage = soldier.context.ai.markup.pack_places[pack]) {
      const TaskStatus trip = TravelTo(soldier, {*stage, Gait::kWalk});
      if (trip != TaskStatus::kDone) return trip;
    }
    pack_progress = {0, soldier.now()};
  }
  const auto end_of_part = [&] {
    const bool looping = pack_progress.part == PackProgress::kLooping;
    return pack_progress.part_began +
           (looping ? loop_ticks : rules.parts.at(pack_progress.part).ticks);
  };
  while (soldier.now() >= end_of_part()) {
    if (pack_progress.part == PackProgress::kLeaving) return TaskStatus::kDone;
    pack_progress = {pack_progress.part + 1, soldier.now()};
  }
  soldier.ThinkAgainBy(end_of_part());
  LookTowards(soldier, rules.facing_degrees.value_or(soldier.self.facing_degrees));
  soldier.ignores_glances = true;
  soldier.intent.acting = {pack, pack_progress.part};
  soldier.intent.crouch = rules.crouch;
  soldier.intent.awareness = Awareness::kPreoccupied;
  return TaskStatus::kRunning;
}

}  // namespace enfilade
