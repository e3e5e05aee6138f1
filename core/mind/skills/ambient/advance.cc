#include "core/mind/skills/ambient/advance.h"

#include "core/mind/positions/search.h"
#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

constexpr float kAtGoalMeters = 1;
constexpr float kSweepStaleSeconds = 120;
constexpr float kSquadSpreadMeters = 4;

NavPoint GoalOf(const Soldier& soldier) {
  const Order& order = soldier.mind.orders.order;
  if (order.kind == OrderKind::kNone) return soldier.mind.post.at;
  return {order.goal, order.polygon};
}

NavPoint Beside(const Soldier& soldier, NavPoint point) {
  const Vec2 offset = soldier.Dice("beside").InDisc(kSquadSpreadMeters);
  return soldier.navmesh().Walk(point, offset, soldier.faction.overlay).end;
}

// Halfway there and off to one side, so that squads do not file through the same door. The dice
// are the squad's, so its members agree.
std::optional<NavPoint> SquadWaypoint(const Soldier& soldier, float spread) {
  constexpr float kShortestApproachMeters = 30;
  const StandingOrders& orders = soldier.mind.orders;
  const Vec3 way = GoalOf(soldier).position - soldier.position();
  if (orders.squad_size < 2 || spread == 0 || Length(way) < kShortestApproachMeters)
    return std::nullopt;
  Random dice(soldier.context.seed, orders.squad_begin, orders.order.number, "waypoint");
  const Vec3 aside = Lift(Perpendicular(Flat(way))) * dice.Between(-spread, spread);
  return NearestLandmark(soldier, soldier.position() + way / 2.0F + aside, Length(way) / 2);
}

const Teammate* NearestFighter(const Soldier& soldier, float radius_meters) {
  const Teammate* nearest = nullptr;
  float least = kInfinity;
  const int island = soldier.navmesh().IslandOf(soldier.self.polygon);
  soldier.blackboard.ForEachNear(soldier.position(), radius_meters, [&](const Teammate& teammate) {
    if (!teammate.announcement.sees_target || teammate.slot == soldier.self.slot) return;
    const float distance = Distance(teammate.at.position, soldier.position());
    if (distance >= least || soldier.navmesh().IslandOf(teammate.at.poly) != island) return;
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
  for (Slot slot = soldier.mind.orders.squad_begin; slot < soldier.self.slot; ++slot) {
    const Teammate* member = soldier.blackboard.Find(slot);
    if (member != nullptr && member->announcement.searching) return member;
  }
  return nullptr;
}

// A little ahead of the friend, so as to come out facing what it faces.
void Support(Soldier& soldier, const Teammate& fighter) {
  const Navigator& navigator = soldier.mind.navigator;
  const float off = Distance(navigator.journey.goal.position, fighter.at.position);
  if (navigator.under_way() && off < 3 * kSquadSpreadMeters) return;
  const Vec2 ahead = fighter.heading * kSquadSpreadMeters;
  const NavPoint place = soldier.navmesh().Walk(fighter.at, ahead, soldier.faction.overlay).end;
  GoTo(soldier, {Beside(soldier, place), Gait::kRun, kAtGoalMeters});
}

void FollowLeader(Soldier& soldier, const Teammate& leader, Advance::Memory& memory) {
  const NavPoint goal = leader.announcement.destination;
  if (memory.following && Distance(goal.position, memory.leaders_goal) < kSquadSpreadMeters) return;
  memory.following = true;
  memory.leaders_goal = goal.position;
  GoTo(soldier, {Beside(soldier, goal), Gait::kRun, kAtGoalMeters});
}

}  // namespace

Advance::Advance(const SkillSettings& settings)
    : watchful_(settings.Flag("watchful")),
      search_meters_(settings.Number("search_radius")),
      search_meters_per_second_(settings.Number("search_growth")),
      support_meters_(settings.Number("support_radius")),
      approach_spread_(settings.Number("approach_spread")),
      halt_seconds_(settings.Number("halt_time")) {}

Bid Advance::Wants(const Soldier& soldier, const Memory& memory) const {
  if (soldier.mind.orders.order.kind == OrderKind::kPullBack)
    return Pass("it was told to pull back");
  const bool searching =
      memory.searching_since != kNever && memory.order_number == soldier.mind.orders.order.number;
  return {0.8F, searching ? "it is searching the area" : "it has an order to advance"};
}

void Advance::Enter(Soldier& /*soldier*/, Memory& memory) const {
  // After a fight it goes straight on.
  memory.past_waypoint = true;
  memory.next_choice = 0;
  memory.following = false;
}

void Advance::Update(Soldier& soldier, Memory& memory) const {
  Navigator& navigator = soldier.mind.navigator;
  if (memory.order_number != soldier.mind.orders.order.number) {
    memory = {.order_number = soldier.mind.orders.order.number};
    Halt(navigator);
  }
  const bool searching = memory.searching_since != kNever;
  if (watchful_ || searching) soldier.intent.awareness = Awareness::kCombat;

  if (searching) {
    if (soldier.now() >= memory.searching_since) Search(soldier, memory);
  } else if (!navigator.under_way()) {
    Approach(soldier, memory);
  }
}

void Advance::Approach(Soldier& soldier, Memory& memory) const {
  const Progress progress = soldier.mind.navigator.progress;
  if (progress == Progress::kIdle && !memory.past_waypoint) {
    if (const std::optional<NavPoint> waypoint = SquadWaypoint(soldier, approach_spread_)) {
      GoTo(soldier, {Beside(soldier, *waypoint), Gait::kRun, kSquadSpreadMeters});
      return;
    }
  }
  if (progress == Progress::kIdle || !memory.past_waypoint) {
    memory.past_waypoint = true;
    GoTo(soldier, {GoalOf(soldier), Gait::kRun, kAtGoalMeters});
    return;
  }
  const bool leads = soldier.mind.assignment.role == Role::kLead;
  memory.searching_since = soldier.now() + (leads ? soldier.Ticks(halt_seconds_) : 0);
  memory.next_choice = soldier.now() + soldier.Ticks(1);
  const bool fenced_off = soldier.zone && !soldier.zone->Contains(GoalOf(soldier).position);
  if (progress == Progress::kArrived && !fenced_off) {
    soldier.events.push_back({.kind = EventKind::kArrived, .actor = soldier.self.slot});
  }
}

void Advance::Search(Soldier& soldier, Memory& memory) const {
  const Navigator& navigator = soldier.mind.navigator;
  soldier.announcement.searching = true;
  CrossOffWhatIsInView(soldier);
  if (!navigator.under_way()) LookAround(soldier);
  if (soldier.now() < memory.next_choice) return;
  memory.next_choice = soldier.now() + soldier.Ticks(1);

  if (const Teammate* fighter = NearestFighter(soldier, support_meters_)) {
    Support(soldier, *fighter);
  } else if (const Teammate* leader = SearchingLeader(soldier)) {
    FollowLeader(soldier, *leader, memory);
  } else if (!navigator.under_way()) {
    const float seconds = soldier.rate().Seconds(soldier.now() - memory.searching_since);
    const SearchArea area{GoalOf(soldier).position,
                          search_meters_ + search_meters_per_second_ * seconds, kSweepStaleSeconds};
    if (const auto place = PickPlaceToSearch(soldier, area)) {
      GoTo(soldier, {*place, Gait::kRun, kAtGoalMeters});
    }
  }
}

}  // namespace enfilade
