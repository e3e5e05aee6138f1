// objective: carries out its commander's order. It goes there by the way that it is given, uses,
// fetches or guards what it finds, and leaves any real fight to the other skills.

#include <algorithm>

#include "core/base/trig.h"
#include "core/mind/positions/hiding.h"
#include "core/mind/skills/skill.h"

namespace enfilade::objective_skill {

struct Memory {
  Place post;
  Vec3 post_goal{0};  // The goal and the watch that the post was chosen for.
  Vec3 post_watch{0};
  Vec3 passed_via{0};
  Tick retry_tick = 0;
  bool running = false;

  ENFILADE_FIELDS(Memory, (1, post), (2, post_goal), (3, post_watch), (4, passed_via),
                  (5, retry_tick), (6, running));
};

constexpr float kAtSpotMeters = 0.5F;
constexpr float kAtViaMeters = 6;
// It looks for a post once it is this near to the ground on which it may take one.
constexpr float kPostSearchMeters = 12;
constexpr float kPropRangeMeters = 20;
// However great its hurry, it fights an enemy who is this near. A carrier has most to lose.
constexpr float kCorneredMeters = 12;
constexpr float kCarrierCorneredMeters = 25;
constexpr float kGrabMeters = 4;
// So that it does not change its mind at every step along one of those limits.
constexpr float kSlackMeters = 2;
constexpr float kRunningFireMeters = 60;
constexpr float kPostedFightSeconds = 6;

const ObjectiveSetup& SetupOf(const Soldier& soldier) {
  return soldier.faction.objectives[soldier.order->objective].setup;
}

bool IsInPlaceToUse(const Soldier& soldier) {
  return soldier.order->works && SetupOf(soldier).kind == ObjectiveKind::kUse &&
         Distance(soldier.position(), soldier.order->goal.position) <
             0.7F * SetupOf(soldier).area.radius_meters;
}

// The middle of the prop that it is to destroy, if it has a shot at that.
std::optional<Vec3> PropInSight(const Soldier& soldier) {
  if (!soldier.order->works || SetupOf(soldier).kind != ObjectiveKind::kDestroy || !soldier.armed())
    return std::nullopt;
  const Rules& rules = soldier.context.rules;
  const auto prop =
      std::ranges::find(rules.blockers, SetupOf(soldier).subject, &BlockerRules::name);
  const Vec3 middle = rules.blocker_boxes[prop->first_box].center();
  const Vec3 face = rules.blocker_boxes[prop->first_box].NearestTo(soldier.self.eye);
  const bool has_shot =
      Distance(face, soldier.self.eye) < kPropRangeMeters &&
      !soldier.context.level.bvh().Occluded(soldier.self.eye, middle) &&
      soldier.IsClear(soldier.self.eye, face + Normalized(soldier.self.eye - face) * 0.1F);
  return has_shot ? std::optional(middle) : std::nullopt;
}

// A journey that ends short is tried again after a while, and not in every thought.
void HeadFor(const Soldier& soldier, Actions& act, NavPoint goal, float meters, Memory& memory) {
  constexpr float kRetrySeconds = 1;
  const Navigator& navigator = soldier.mind.navigator;
  const bool is_same_goal = Distance(navigator.journey.goal.position, goal.position) <= meters;
  if (is_same_goal && navigator.under_way()) return;
  if (navigator.progress != Progress::kIdle && !navigator.under_way() &&
      soldier.now() < memory.retry_tick)
    return;
  memory.retry_tick = soldier.now() + soldier.Ticks(kRetrySeconds);
  act.GoTo({.goal = goal, .arrive_meters = std::min(meters, 2.0F), .ordered = true});
}

// It sweeps its eyes over what it has to watch. Each soldier has a rhythm of its own.
void KeepWatch(const Soldier& soldier, Actions& act, float facing_degrees) {
  constexpr float kGlanceSeconds = 2.5F;
  constexpr float kGlanceDegrees = 50;
  if (soldier.target != nullptr && soldier.SecondsSince(soldier.target->tick) < 2 * kGlanceSeconds)
    return act.Aim(*soldier.target);
  const Tick beat =
      (soldier.now() + 7 * Tick{soldier.self.slot}) / soldier.rate().Period(kGlanceSeconds);
  Random dice(soldier.context.seed, soldier.self.slot, beat, "watch");
  act.LookTowards(facing_degrees + dice.Between(-kGlanceDegrees, kGlanceDegrees));
}

// An escort goes ahead of its man, and one who follows a player keeps out of his way, behind.
void KeepBeside(const Soldier& soldier, Actions& act, const Teammate& leader, Memory& memory) {
  constexpr float kBesideMeters = 3;
  Random dice(soldier.context.seed, soldier.self.slot, 0, "beside");
  const float ahead_meters = soldier.order->job == Job::kEscort ? 7 : -3;
  const Vec2 offset = leader.heading * ahead_meters + dice.InDisc(kBesideMeters);
  const NavPoint place = soldier.Walk(leader.at, offset).end;
  if (Distance(soldier.position(), place.position) > kBesideMeters) {
    HeadFor(soldier, act, place, kBesideMeters, memory);
  } else if (!soldier.mind.navigator.under_way()) {
    KeepWatch(soldier, act, FacingOf(leader.heading) + dice.Between(-90, 90));
  }
}

Place ChoosePost(const Soldier& soldier) {
  const CommanderOrder& order = *soldier.order;
  std::vector<Vec3> taken;
  soldier.blackboard.ForEachNear(order.goal.position, order.spread_meters + kPostSearchMeters,
                                 [&](const Teammate& teammate) {
                                   if (teammate.slot != soldier.self.slot)
                                     taken.push_back(teammate.announcement.destination.position);
                                 });
  const Place post = FindPost(soldier, {order.goal, order.spread_meters, order.watch, taken});
  const Cylinder ground{order.goal.position, order.spread_meters, 1};
  if (ground.Contains(post.at.position, 2 * kZoneMarginMeters)) return post;
  return {soldier.Walk(order.goal, soldier.Dice("post").InDisc(order.spread_meters / 2)).end};
}

void TakePost(const Soldier& soldier, Actions& act, Memory& memory) {
  constexpr float kNewBearingCosine = 0.3F;
  constexpr float kAtPostMeters = 1.8F;
  const CommanderOrder& order = *soldier.order;
  const Vec3 goal = order.goal.position;
  const bool faces_the_same_way = order.watch == memory.post_watch ||
                                  Dot(Normalized(Flat(memory.post_watch - goal)),
                                      Normalized(Flat(order.watch - goal))) > kNewBearingCosine;
  const bool still_serves = memory.post.exists() && faces_the_same_way &&
                            Distance(memory.post_goal, goal) < order.spread_meters / 2 &&
                            soldier.MayStandAt(memory.post.at.position);
  if (!still_serves) {
    memory.post = ChoosePost(soldier);
    memory.post_goal = goal;
    memory.post_watch = order.watch;
  }
  act.TakePosition(memory.post.at, memory.post.cover);
  if (soldier.mind.navigator.under_way()) return;
  if (Distance(soldier.position(), memory.post.at.position) > kAtPostMeters) {
    if (soldier.mind.navigator.progress != Progress::kIdle) memory.post = {};  // It fell short.
    return HeadFor(soldier, act, soldier.mind.position.at, kAtSpotMeters, memory);
  }
  const bool has_cover = memory.post.cover != kNoCover;
  const Vec3 stand =
      has_cover ? soldier.covers()[memory.post.cover].fire.position : memory.post.at.position;
  act.StepTo(soldier.MayStandAt(stand) ? stand : memory.post.at.position);
  KeepWatch(soldier, act, FacingOf(Flat(order.watch - soldier.position())));
}

class FollowOrders : public SkillBase {
 public:
  using SkillBase::SkillBase;

  Bid Wants(const Soldier& soldier, const Memory& memory) const {
    if (soldier.order == nullptr) return Pass("its commander has no job for it");
    const CommanderOrder& order = *soldier.order;
    const Beliefs& beliefs = soldier.mind.beliefs;
    const bool is_cornered = IsCornered(soldier, memory);
    if (IsInPlaceToUse(soldier) && (order.urgent || !IsUnderFire(soldier)) && !is_cornered)
      return Want("it is using its objective");
    if (order.urgent && !is_cornered)
      return Want(order.job == Job::kDeliver ? "it is running for it" : "time is running out");
    if (IsInReachOfThing(soldier, memory) && !is_cornered)
      return Want("what it came for is within reach");
    if (soldier.SecondsSince(std::max(beliefs.ambushed_tick, beliefs.sniped_tick)) < quiet_seconds_)
      return Pass("it is under fire from someone unseen");
    if (order.job == Job::kHunt && soldier.target != nullptr) return Pass("it has found the enemy");
    if (IsUnderFire(soldier) || IsEnemyWithin(soldier, order.wary ? kInfinity : fight_meters_) ||
        IsFightingFromPost(soldier))
      return Want("it has an order, once the fight allows", fighting_urge_);
    return Want("it has an order from its commander", travel_urge_);
  }

  void Update(const Soldier& soldier, Actions& act, Memory& memory) const {
    if (soldier.order == nullptr) return;
    const CommanderOrder& order = *soldier.order;
    memory.running = true;
    act.SeeWith(Awareness::kCombat);
    if (IsInPlaceToUse(soldier)) {
      act.Halt();
      act.Crouch();
      act.UseObjective();
      return KeepWatch(soldier, act, FacingOf(Flat(order.watch - soldier.position())));
    }
    if (const std::optional<Vec3> prop = PropInSight(soldier);
        prop && act.FireAt(*prop, "destroying its objective"))
      return act.Halt();
    Travel(soldier, act, memory);
    if (soldier.armed() && soldier.SeesTarget() && IsEnemyWithin(soldier, kRunningFireMeters))
      act.Engage(*soldier.target);
  }

 private:
  bool IsUnderFire(const Soldier& soldier) const {
    return soldier.SecondsSince(soldier.mind.beliefs.shot_at_tick) < quiet_seconds_;
  }

  bool IsEnemyWithin(const Soldier& soldier, float meters) const {
    return soldier.target != nullptr &&
           soldier.SecondsSince(soldier.target->tick) < quiet_seconds_ &&
           Distance(soldier.position(), soldier.target->position) < meters;
  }

  // Once it has turned to fight, it takes more than a step or a duck by the enemy to free it.
  static bool IsCornered(const Soldier& soldier, const Memory& memory) {
    constexpr float kDuckedSeconds = 1;
    if (soldier.target == nullptr) return false;
    const float meters =
        soldier.order->job == Job::kDeliver ? kCarrierCorneredMeters : kCorneredMeters;
    return std::ranges::any_of(soldier.mind.beliefs.contacts, [&](const Contact& enemy) {
      const float range = Distance(soldier.position(), enemy.position);
      if (memory.running) return enemy.visible && range < meters;
      return (enemy.visible || soldier.SecondsSince(enemy.seen_tick) < kDuckedSeconds) &&
             range < meters + kSlackMeters;
    });
  }

  static bool IsInReachOfThing(const Soldier& soldier, const Memory& memory) {
    const CommanderOrder& order = *soldier.order;
    return order.spread_meters == 0 && !order.works &&
           Distance(soldier.position(), order.goal.position) <
               kGrabMeters + (memory.running ? kSlackMeters : 0);
  }

  // One who is where it should be has nowhere to hurry to.
  static bool IsFightingFromPost(const Soldier& soldier) {
    return soldier.order->leash.radius_meters > 0 && soldier.target != nullptr &&
           soldier.SecondsSince(soldier.target->tick) < kPostedFightSeconds;
  }

  static void Travel(const Soldier& soldier, Actions& act, Memory& memory) {
    const CommanderOrder& order = *soldier.order;
    if (order.via.poly != kNoPoly && order.via.position != memory.passed_via) {
      const Navigator& navigator = soldier.mind.navigator;
      const bool has_failed = navigator.progress == Progress::kFailed &&
                              navigator.journey.goal.position == order.via.position;
      if (!has_failed && Distance(soldier.position(), order.via.position) > kAtViaMeters)
        return HeadFor(soldier, act, order.via, 2, memory);
      memory.passed_via = order.via.position;
    }
    if (const Teammate* leader = soldier.blackboard.Find(order.follows))
      return KeepBeside(soldier, act, *leader, memory);
    const float meters = Distance(soldier.position(), order.goal.position);
    if (order.spread_meters == 0) {
      if (meters > kAtSpotMeters) HeadFor(soldier, act, order.goal, kAtSpotMeters, memory);
    } else if (meters < order.spread_meters + kPostSearchMeters * (memory.post.exists() ? 2 : 1)) {
      TakePost(soldier, act, memory);
    } else {
      HeadFor(soldier, act, order.goal, order.spread_meters / 2, memory);
    }
  }

  float fight_meters_ = Number("fight_range");
  float quiet_seconds_ = Number("quiet_time");
  float travel_urge_ = Number("travel_urge");
  float fighting_urge_ = Number("fighting_urge");
};

SkillMaker Maker() { return MakeSkill<FollowOrders, Memory>; }

}  // namespace enfilade::objective_skill
