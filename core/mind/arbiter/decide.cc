#include "core/mind/arbiter/decide.h"

namespace enfilade {

Mind NewMind(const Playbook& playbook, ArchetypeId archetype, const Duty& duty, const Post& post) {
  Mind mind{.archetype = archetype, .duty = duty, .post = post};
  RefreshSkills(playbook, mind);
  return mind;
}

void RefreshSkills(const Playbook& playbook, Mind& mind) {
  const Duty& duty = mind.duty;
  const bool has_task = mind.task.kind != TaskKind::kNone;
  const std::initializer_list<std::pair<bool, const char*>> implied = {
      {duty.order.kind == OrderKind::kAdvance, "advance"},
      {duty.order.kind == OrderKind::kPullBack, "pull_back"},
      {duty.taken_over || (has_task && !mind.task.watchful), "script"},
      {has_task && mind.task.watchful, "errand"},
      {duty.pack != Acting::kNoPack, "cap"},
      {duty.fleeing, "flee"}};
  SkillSet allowed = playbook.allowed[mind.archetype] | duty.added_skills;
  for (const auto& [needed, name] : implied) {
    if (needed) allowed |= OnlySkill(SkillNamed(name));
  }
  allowed &= ~duty.removed_skills;
  // It may be holding cover that it can no longer use.
  if ((mind.arbiter.allowed & ~allowed & playbook.cover_skills) != 0) mind.position = {};
  mind.arbiter.allowed = allowed;
}

void GiveTask(const Playbook& playbook, const Task& task, Mind& mind) {
  if (mind.task.running() || task.running()) Halt(mind.navigator);
  mind.task = task;
  RefreshSkills(playbook, mind);
}

void GiveZone(int zone, Mind& mind) {
  mind.duty.zone = zone;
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
  soldier.notice = {.destination = soldier.here()};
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
    soldier.notice.target = soldier.target->track;
    soldier.notice.sees_target = soldier.target->visible;
  }
  soldier.notice.aiming = intent.aim;
  soldier.notice.aim_point = intent.aim_point;
  soldier.notice.grenade_tick = mind.grenades.turn_tick;
  if (mind.navigator.under_way()) soldier.notice.destination = mind.navigator.journey.goal;
  if (mind.position.chosen && mind.position.kept_tick == soldier.now())
    soldier.notice.destination = mind.position.at;
}

int AnswerRouteRequest(Soldier& soldier) {
  LocateZone(soldier);
  soldier.target = soldier.mind.beliefs.Find(soldier.mind.target.track);
  return FindRoute(soldier);
}

}  // namespace enfilade
