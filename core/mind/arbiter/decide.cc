#include "core/mind/arbiter/decide.h"

#include <utility>

#include "core/mind/arbiter/arbiter.h"
#include "core/mind/combat/fire_control.h"
#include "core/mind/combat/gaze.h"
#include "core/mind/combat/reach.h"
#include "core/mind/combat/targeting.h"
#include "core/mind/combat/weapon_choice.h"
#include "core/mind/navigation/navigator.h"
#include "core/mind/navigation/workspace.h"
#include "core/mind/navigation/zones.h"
#include "core/mind/positions/node_hopping.h"
#include "core/mind/rooms/door_handling.h"

namespace enfilade {

namespace {

void DropJourneys(Mind& mind) {
  Halt(mind.navigator);
  mind.arbiter.suspended.was_under_way = false;
}

// Nothing that the last thought asked for carries over, but for the view.
void BeginThought(MutableSoldier& soldier) {
  Activity& activity = soldier.activity;
  Intent& intent = soldier.intent;
  soldier.mind.beliefs.Refresh(activity.target);
  soldier.was_wary = intent.awareness == Awareness::kCombat;
  activity.thought_tick = soldier.now();
  // A thought out of turn stands for the next regular one, unless that is some way off.
  const Tick period = soldier.rate().think_period();
  activity.next_thought = NextDue(soldier.now() + 2 * period / 3, soldier.self.slot, period);
  activity.pinned = soldier.self.pinned;
  activity.reloading = soldier.self.reloading;
  activity.behavior = soldier.mind.orders.behavior;
  activity.ongoing = {};
  intent = {.facing_degrees = intent.facing_degrees,
            .pitch_degrees = intent.pitch_degrees,
            .weapon_slot = soldier.self.held};
  soldier.announcement = {.destination = soldier.here()};
}

void ChooseActions(MutableSoldier& soldier) {
  Mind& mind = soldier.mind;
  LocateZone(soldier);
  JudgeReach(soldier);
  UpdateTarget(soldier);
  RunSkills(soldier);
  OngoingActions& ongoing = soldier.activity.ongoing;
  if (soldier.gives_up_target) {
    mind.beliefs.Forget(std::exchange(soldier.target, nullptr)->track);
    ongoing.gunwork = Gunwork::kNone;
    soldier.activity.Wake();
  }
  SettleGaze(soldier);
  TendWeapon(soldier);
  ChooseWeapon(soldier);

  if (mind.navigator.under_way()) ongoing.footwork = Footwork::kJourney;
  ongoing.zoned = soldier.zone.has_value();
  if (mind.assignment.role == Role::kLead && mind.arbiter.band == Band::kAmbient)
    ongoing.pace = mind.assignment.pace;
  if (soldier.archetype.think_ticks > 0) soldier.ThinkAgainBy(NextTurnToThink(soldier));
}

// The end of a journey, for better or worse, calls for a thought.
void Travel(MutableSoldier& soldier) {
  OngoingActions& ongoing = soldier.activity.ongoing;
  Steer(soldier);
  soldier.intent.move *= ongoing.pace;
  WorkDoorAhead(soldier);
  if (ongoing.footwork != Footwork::kJourney) return;
  if (!soldier.mind.navigator.under_way()) soldier.activity.Wake();
  ongoing.steer_tick =
      soldier.now() +
      (ongoing.zoned || soldier.intent.door != kNoDoor ? 0 : TicksOfClearRun(soldier));
}

// Whether the intent would be wrong if it stood for a tenth of a second.
bool NeedsEveryTick(const Soldier& soldier) {
  constexpr float kCloseMeters = 8;
  const Intent& intent = soldier.intent;
  const OngoingActions& ongoing = soldier.activity.ongoing;
  if (intent.roll || intent.strike || intent.throw_grenade || intent.reload ||
      intent.door != kNoDoor)
    return true;
  if (ongoing.watching == Watching::kBearing && ongoing.turn_degrees != 0) return true;
  if (intent.aim && (DistanceSquared(intent.aim_point, soldier.self.eye) < Square(kCloseMeters) ||
                     soldier.tracks_aim() || MostShooters(soldier, soldier.target) > 0))
    return true;
  return ongoing.footwork == Footwork::kSidestep && intent.move != Vec2(0);
}

void ScheduleAction(MutableSoldier& soldier) {
  Activity& activity = soldier.activity;
  const OngoingActions& ongoing = activity.ongoing;
  const bool follows = ongoing.gunwork != Gunwork::kNone || ongoing.watching > Watching::kBearing;
  const bool changing = activity.fire_control.lane_blocked || soldier.intent.move != Vec2(0) ||
                        soldier.self.velocity != Vec2(0) ||
                        activity.target.appearance.velocity != Vec2(0);
  activity.next_action =
      follows && changing ? soldier.now() + soldier.rate().think_period() / 2 : kNever;
  if (ongoing.footwork == Footwork::kJourney)
    activity.next_action = std::min(activity.next_action, ongoing.steer_tick);
  if (NeedsEveryTick(soldier)) activity.next_action = soldier.now() + 1;
}

void ChooseAwareness(MutableSoldier& soldier) {
  const Beliefs& beliefs = soldier.mind.beliefs;
  const Tick alarm = std::max(beliefs.gunfire_tick, beliefs.shot_at_tick);
  if (soldier.target != nullptr ||
      soldier.SecondsSince(alarm) < soldier.archetype.habits.on_edge_seconds)
    soldier.intent.awareness = Awareness::kCombat;
  if (soldier.target != nullptr) soldier.intent.focus = soldier.target->track;
}

void Announce(MutableSoldier& soldier) {
  const Mind& mind = soldier.mind;
  Announcement& announcement = soldier.announcement;
  announcement.target = soldier.intent.focus;
  announcement.sees_target = soldier.SeesTarget();
  announcement.aiming = soldier.intent.aim;
  announcement.aim_point = soldier.intent.aim_point;
  announcement.grenade_tick = mind.throw_turn_tick;
  if (mind.navigator.under_way()) announcement.destination = mind.navigator.journey.goal;
  if (mind.position.chosen && mind.position.kept_tick == soldier.now())
    announcement.destination = mind.position.at;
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
  SkillSet allowed = ai.archetypes[mind.archetype].listed;
  allowed &= ~ai.withheld_skills[DifficultyOf(ai, mind.archetype, orders)];
  allowed |= orders.added_skills;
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
  mind.position.chosen_in = {};
  DropJourneys(mind);
}

void Think(MutableSoldier& soldier) {
  const Awareness awareness = soldier.intent.awareness;
  BeginThought(soldier);
  Mind& mind = soldier.mind;
  if (soldier.self.on_link) {
    RideLink(soldier.now(), mind.navigator);
    soldier.intent.awareness = awareness;
    soldier.ThinkAgainBy(soldier.now() + 1);
  } else if (mind.arbiter.allowed == 0 && mind.arbiter.running == kNoSkill) {
    mind.beliefs.ForgetOlderThan(soldier.now() - soldier.archetype.vision.memory_ticks);
  } else {
    ChooseActions(soldier);
    Travel(soldier);
    TurnHead(soldier);
    ChooseAwareness(soldier);
    Announce(soldier);
  }
  if (mind.position.kept_tick != soldier.now()) mind.position = {};
  soldier.activity.target = soldier.target != nullptr ? *soldier.target : Contact();
  ScheduleAction(soldier);
}

void Act(MutableSoldier& soldier) {
  Intent& intent = soldier.intent;
  const Activity& activity = soldier.activity;
  intent.roll = intent.strike = intent.throw_grenade = intent.reload = intent.fire = false;
  intent.door = kNoDoor;
  if (activity.target.track != kNoTrack) soldier.target = &activity.target;

  if (activity.ongoing.footwork == Footwork::kSidestep) {
    intent.move = Vec2(0);
    StepTo(soldier, activity.ongoing.step_to);
  } else if (activity.ongoing.footwork == Footwork::kJourney &&
             (soldier.now() >= activity.ongoing.steer_tick || soldier.self.held_up)) {
    intent.move = Vec2(0);
    intent.link = kNoLink;
    if (activity.ongoing.zoned) LocateZone(soldier);
    Travel(soldier);
  }
  CarryOnShooting(soldier);
  TurnHead(soldier);
  ScheduleAction(soldier);
}

int AnswerRouteRequest(MutableSoldier& soldier) {
  LocateZone(soldier);
  soldier.target = soldier.mind.beliefs.Find(soldier.mind.target.track);
  const int work = FindRoute(soldier);
  if (!soldier.mind.navigator.under_way()) soldier.activity.Wake();
  return work;
}

}  // namespace enfilade
