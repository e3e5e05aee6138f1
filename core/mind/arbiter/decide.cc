#include "core/mind/arbiter/decide.h"

#include <utility>

#include "core/mind/arbiter/arbiter.h"
#include "core/mind/combat/fire_control.h"
#include "core/mind/combat/gaze.h"
#include "core/mind/combat/reach.h"
#include "core/mind/combat/targeting.h"
#include "core/mind/navigation/navigator.h"
#include "core/mind/navigation/workspace.h"
#include "core/mind/navigation/zones.h"

namespace enfilade {

namespace {

void DropJourneys(Mind& mind) {
  Halt(mind.navigator);
  mind.arbiter.suspended.was_under_way = false;
}

}  // namespace

Mind NewMind(const AiModel& ai, ArchetypeId archetype, const StandingOrders& orders,
             const Post& post) {
  Mind mind{.archetype = archetype, .orders = orders, .post = post};
  RefreshSkills(ai, mind);
  return mind;
}

void RefreshSkills(const AiModel& ai, Mind& mind) {
  const StandingOrders& orders = mind.orders;
  const bool has_task = mind.task.kind != TaskKind::kNone;
  const std::initializer_list<std::pair<bool, const char*>> implied = {
      {orders.order.kind == OrderKind::kAdvance, "advance"},
      {orders.order.kind == OrderKind::kPullBack, "pull_back"},
      {orders.taken_over || (has_task && !mind.task.watchful), "script"},
      {has_task && mind.task.watchful, "errand"},
      {orders.pack != Acting::kNoPack, "cap"},
      {orders.fleeing, "flee"}};
  SkillSet allowed = ai.archetypes[mind.archetype].listed | orders.added_skills;
  for (const auto& [needed, name] : implied) {
    if (needed) allowed |= OnlySkill(ai.SkillNamed(name));
  }
  allowed &= ~(orders.removed_skills | orders.broken_skills);
  // It may be holding cover that it can no longer use.
  if ((mind.arbiter.allowed & ~allowed & ai.cover_skills) != 0) mind.position = {};
  AllowSkills(ai, allowed, mind);
}

void GiveTask(const AiModel& ai, const Task& task, Mind& mind) {
  if (mind.task.running() || task.running()) DropJourneys(mind);
  mind.task = task;
  RefreshSkills(ai, mind);
}

void GiveZone(int zone, Mind& mind) {
  mind.orders.zone = zone;
  mind.zone_belief = {};
  mind.position.next_choice = 0;
  DropJourneys(mind);
}

void Decide(MutableSoldier& soldier) {
  Mind& mind = soldier.mind;
  Intent& intent = soldier.intent;
  const Awareness awareness = intent.awareness;
  soldier.was_wary = awareness == Awareness::kCombat;
  // Only the view carries over from the last tick.
  intent = {.facing_degrees = intent.facing_degrees, .pitch_degrees = intent.pitch_degrees};
  soldier.announcement = {.destination = soldier.here()};
  if (soldier.self.on_link) {
    RideLink(soldier.now(), mind.navigator);
    intent.awareness = awareness;
    return;
  }
  if (mind.arbiter.allowed == 0 && mind.arbiter.running == kNoSkill) {
    const Tick oldest = soldier.now() - soldier.archetype.vision.memory_ticks;
    if (soldier.IsDue(1)) mind.beliefs.ForgetOlderThan(oldest);
    return;
  }

  LocateZone(soldier);
  JudgeReach(soldier);
  UpdateTarget(soldier);
  soldier.workspace.upcoming.IssueSome();
  RunSkills(soldier);
  if (soldier.gives_up_target) mind.beliefs.Forget(std::exchange(soldier.target, nullptr)->track);
  soldier.workspace.upcoming.IssueSome();
  Steer(soldier);
  SettleGaze(soldier);
  TendWeapon(soldier);
  if (mind.assignment.role == Role::kLead && mind.arbiter.band == Band::kAmbient)
    intent.move *= mind.assignment.pace;

  const Tick alarm = std::max(mind.beliefs.gunfire_tick, mind.beliefs.shot_at_tick);
  if (soldier.SecondsSince(alarm) < soldier.archetype.habits.on_edge_seconds)
    intent.awareness = Awareness::kCombat;

  if (soldier.target != nullptr) {
    intent.awareness = Awareness::kCombat;
    intent.focus = soldier.target->track;
    soldier.announcement.target = soldier.target->track;
    soldier.announcement.sees_target = soldier.target->visible;
  }
  soldier.announcement.aiming = intent.aim;
  soldier.announcement.aim_point = intent.aim_point;
  soldier.announcement.grenade_tick = mind.throw_turn_tick;
  if (mind.navigator.under_way()) soldier.announcement.destination = mind.navigator.journey.goal;
  if (mind.position.chosen && mind.position.kept_tick == soldier.now())
    soldier.announcement.destination = mind.position.at;
}

int AnswerRouteRequest(MutableSoldier& soldier) {
  LocateZone(soldier);
  soldier.target = soldier.mind.beliefs.Find(soldier.mind.target.track);
  return FindRoute(soldier);
}

}  // namespace enfilade
