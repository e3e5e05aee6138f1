#include "core/mind/arbiter/decide.h"

namespace enfilade {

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
  SkillSet allowed = ai.allowed[mind.archetype] | orders.added_skills;
  for (const auto& [needed, name] : implied) {
    if (needed) allowed |= OnlySkill(SkillNamed(name));
  }
  allowed &= ~orders.removed_skills;
  // It may be holding cover that it can no longer use.
  if ((mind.arbiter.allowed & ~allowed & ai.cover_skills) != 0) mind.position = {};
  mind.arbiter.allowed = allowed;
}

void GiveTask(const AiModel& ai, const Task& task, Mind& mind) {
  if (mind.task.running() || task.running()) Halt(mind.navigator);
  mind.task = task;
  RefreshSkills(ai, mind);
}

void GiveZone(int zone, Mind& mind) {
  mind.orders.zone = zone;
  mind.zone_belief = {};
  mind.position.next_choice = 0;
  Halt(mind.navigator);
}

void Decide(Soldier& soldier) {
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
  soldier.workspace.upcoming.IssueSome();
  Steer(soldier);
  SettleGaze(soldier);
  TendWeapon(soldier);
  if (mind.assignment.role == Role::kLead && mind.arbiter.band == Band::kAmbient)
    intent.move *= mind.assignment.pace;

  constexpr float kOnEdgeSeconds = 10;
  const Tick alarm = std::max(mind.beliefs.gunfire_tick, mind.beliefs.shot_at_tick);
  if (soldier.SecondsSince(alarm) < kOnEdgeSeconds) intent.awareness = Awareness::kCombat;

  if (soldier.target != nullptr) {
    intent.awareness = Awareness::kCombat;
    intent.focus = soldier.target->track;
    soldier.announcement.target = soldier.target->track;
    soldier.announcement.sees_target = soldier.target->visible;
  }
  soldier.announcement.aiming = intent.aim;
  soldier.announcement.aim_point = intent.aim_point;
  soldier.announcement.grenade_tick = mind.grenades.turn_tick;
  if (mind.navigator.under_way()) soldier.announcement.destination = mind.navigator.journey.goal;
  if (mind.position.chosen && mind.position.kept_tick == soldier.now())
    soldier.announcement.destination = mind.position.at;
}

int AnswerRouteRequest(Soldier& soldier) {
  LocateZone(soldier);
  soldier.target = soldier.mind.beliefs.Find(soldier.mind.target.track);
  return FindRoute(soldier);
}

}  // namespace enfilade
