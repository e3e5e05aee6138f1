// advance: goes to the goal of its order, and then searches ever farther around it.

#include "core/mind/skills/skill.h"

namespace enfilade::advance_skill {

struct Memory {
  uint32_t order_number = 0;
  Tick searching_since = kNever;
  Tick next_choice = 0;
  bool following = false;
  Vec3 leaders_goal{0};
  bool past_waypoint = false;
  bool kept_out = false;   // It found no way to its goal, and searches until it tries again.
  uint8_t looks_left = 0;  // The seconds that it still has to look round the room that it is in.
  ENFILADE_FIELDS(Memory, (1, order_number), (2, searching_since), (3, next_choice), (4, following),
                  (5, leaders_goal), (6, past_waypoint), (7, kept_out), (8, looks_left));
};

constexpr float kAtGoalMeters = 1;
constexpr float kSquadSpreadMeters = 4;
constexpr float kRetrySeconds = 20;
constexpr int kLookRoundRoomSeconds = 2;

NavPoint GoalOf(const Soldier& soldier) {
  const Order& order = soldier.mind.orders.order;
  if (order.kind == OrderKind::kNone) return soldier.mind.post.at;
  return {order.goal, order.polygon};
}

NavPoint Beside(const Soldier& soldier, NavPoint point) {
  const Vec2 offset = soldier.Dice("beside").InDisc(kSquadSpreadMeters);
  return soldier.Walk(point, offset).end;
}

// Halfway there and off to one side, so that squads do not file through the same door. The dice
// are the squad's, so its members agree.
std::optional<NavPoint> SquadWaypoint(const Soldier& soldier, float spread) {
  constexpr float kShortestApproachMeters = 30;
  const std::span<const Slot> squad = soldier.squadmates();
  const Vec3 way = GoalOf(soldier).position - soldier.position();
  if (squad.size() < 2 || spread == 0 || Length(way) < kShortestApproachMeters) return std::nullopt;
  Random dice(soldier.context.seed, squad.front(), soldier.mind.orders.order.number, "waypoint");
  const Vec3 aside = Lift(Perpendicular(Flat(way))) * dice.Between(-spread, spread);
  return NearestLandmark(soldier, soldier.position() + way / 2.0F + aside, Length(way) / 2);
}

const Teammate* NearestFighter(const Soldier& soldier, float radius_meters) {
  const Teammate* nearest = nullptr;
  float least = kInfinity;
  soldier.blackboard.ForEachNear(soldier.position(), radius_meters, [&](const Teammate& teammate) {
    if (!teammate.announcement.sees_target || teammate.slot == soldier.self.slot) return;
    const float distance = Distance(teammate.at.position, soldier.position());
    if (distance >= least || !soldier.MayGoToIsland(soldier.navmesh().IslandOf(teammate.at.poly)))
      return;
    least = distance;
    nearest = &teammate;
  });
  return nearest;
}

const Teammate* SearchingLeader(const Soldier& soldier) {
  if (const Assignment& assignment = soldier.mind.assignment; assignment.role == Role::kSearch) {
    const Teammate* buddy = soldier.blackboard.Find(assignment.buddy);
    return buddy != nullptr && buddy->slot != soldier.self.slot && buddy->announcement.searching
               ? buddy
               : nullptr;
  }
  for (const Slot slot : soldier.squadmates()) {
    if (slot == soldier.self.slot) break;
    const Teammate* member = soldier.blackboard.Find(slot);
    if (member != nullptr && member->announcement.searching) return member;
  }
  return nullptr;
}

// A little ahead of the friend, so as to come out facing what it faces.
void Support(const Soldier& soldier, Actions& act, const Teammate& fighter) {
  const Navigator& navigator = soldier.mind.navigator;
  const float off = Distance(navigator.journey.goal.position, fighter.at.position);
  if (navigator.under_way() && off < 3 * kSquadSpreadMeters) return;
  const Vec2 ahead = fighter.heading * kSquadSpreadMeters;
  const NavPoint place = soldier.Walk(fighter.at, ahead).end;
  act.GoTo({Beside(soldier, place), Gait::kRun, kAtGoalMeters});
}

void FollowLeader(const Soldier& soldier, Actions& act, const Teammate& leader, Memory& memory) {
  const NavPoint goal = leader.announcement.destination;
  if (memory.following && Distance(goal.position, memory.leaders_goal) < kSquadSpreadMeters) return;
  memory.following = true;
  memory.leaders_goal = goal.position;
  act.GoTo({Beside(soldier, goal), Gait::kRun, kAtGoalMeters});
}

class Advance : public SkillBase {
 public:
  static constexpr SkillTraits kTraits{.keeps_memory = true};

  using SkillBase::SkillBase;

  Bid Wants(const Soldier& soldier, const Memory& memory) const {
    if (soldier.mind.orders.order.kind == OrderKind::kPullBack)
      return Pass("it was told to pull back");
    const bool searching =
        memory.searching_since != kNever && memory.order_number == soldier.mind.orders.order.number;
    return Want(searching ? "it is searching the area" : "it has an order to advance");
  }

  void Enter(const Soldier& /*soldier*/, Actions& /*act*/, Memory& memory) const {
    // After a fight it goes straight on.
    memory.past_waypoint = true;
    memory.next_choice = 0;
    memory.following = false;
  }

  void Update(const Soldier& soldier, Actions& act, Memory& memory) const {
    const Navigator& navigator = soldier.mind.navigator;
    if (memory.order_number != soldier.mind.orders.order.number) {
      memory = {.order_number = soldier.mind.orders.order.number};
      act.Halt();
    }
    if (memory.kept_out && soldier.SecondsSince(memory.searching_since) > kRetrySeconds) {
      memory = {.order_number = memory.order_number, .past_waypoint = true};
      act.Halt();
    }
    const bool searching = memory.searching_since != kNever;
    if (watchful_ || searching) act.SeeWith(Awareness::kCombat);

    if (searching) {
      if (soldier.now() >= memory.searching_since) Search(soldier, act, memory);
    } else if (!navigator.under_way()) {
      Approach(soldier, act, memory);
    }
  }

 private:
  void Approach(const Soldier& soldier, Actions& act, Memory& memory) const {
    const Progress progress = soldier.mind.navigator.progress;
    if (progress == Progress::kIdle && !memory.past_waypoint) {
      if (const std::optional<NavPoint> waypoint = SquadWaypoint(soldier, approach_spread_)) {
        act.GoTo({.goal = Beside(soldier, *waypoint),
                  .arrive_meters = kSquadSpreadMeters,
                  .ordered = true});
        return;
      }
    }
    if (progress == Progress::kIdle || !memory.past_waypoint) {
      memory.past_waypoint = true;
      act.GoTo({.goal = GoalOf(soldier), .arrive_meters = kAtGoalMeters, .ordered = true});
      return;
    }
    const bool leads = soldier.mind.assignment.role == Role::kLead;
    memory.searching_since = soldier.now() + (leads ? soldier.Ticks(halt_seconds_) : 0);
    memory.next_choice = soldier.now() + soldier.Ticks(1);
    const bool fenced_off = soldier.zone && !soldier.zone->Contains(GoalOf(soldier).position);
    if (progress == Progress::kArrived && !fenced_off) act.SayArrived();
    memory.kept_out =
        progress == Progress::kFailed && !fenced_off &&
        soldier.context.ai.islands.Leads(soldier.navmesh().IslandOf(soldier.self.polygon),
                                         soldier.navmesh().IslandOf(GoalOf(soldier).poly));
  }

  void Search(const Soldier& soldier, Actions& act, Memory& memory) const {
    const Navigator& navigator = soldier.mind.navigator;
    act.SaySearching();
    act.CrossOffWhatIsInView();
    if (!navigator.under_way()) act.LookAround();
    if (soldier.now() < memory.next_choice) return;
    memory.next_choice = soldier.now() + soldier.Ticks(1);

    if (const Teammate* fighter = NearestFighter(soldier, support_meters_)) {
      Support(soldier, act, *fighter);
    } else if (const Teammate* leader = SearchingLeader(soldier)) {
      FollowLeader(soldier, act, *leader, memory);
    } else if (!navigator.under_way() && memory.looks_left > 0) {
      --memory.looks_left;
    } else if (!navigator.under_way()) {
      const float seconds = soldier.rate().Seconds(soldier.now() - memory.searching_since);
      const SearchArea area{GoalOf(soldier).position,
                            search_meters_ + search_meters_per_second_ * seconds, stale_seconds_,
                            Vec2(soldier.mind.assignment.side, 0)};
      if (const auto place = act.PickPlaceToSearch(area)) {
        act.GoTo({*place, Gait::kRun, kAtGoalMeters});
        const bool indoors = soldier.regions()[soldier.regions().RegionOf(*place)].indoors;
        memory.looks_left = indoors ? kLookRoundRoomSeconds : 0;
      }
    }
  }

  bool watchful_ = Flag("watchful");
  float search_meters_ = Number("search_radius");
  float search_meters_per_second_ = Number("search_growth");
  float support_meters_ = Number("support_radius");
  float approach_spread_ = Number("approach_spread");
  float halt_seconds_ = Number("halt_time");
  float stale_seconds_ = Number("stale_time");
};

SkillMaker Maker() { return MakeSkill<Advance, Memory>; }

}  // namespace enfilade::advance_skill
