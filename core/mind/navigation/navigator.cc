#include "core/mind/navigation/navigator.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "core/level/blockers.h"
#include "core/level/link_search.h"
#include "core/level/nav/funnel.h"
#include "core/mind/navigation/corridor.h"
#include "core/mind/navigation/linked_route.h"
#include "core/mind/navigation/local_detour.h"
#include "core/mind/navigation/tactical_route.h"
#include "core/mind/navigation/workspace.h"
#include "core/mind/navigation/zones.h"
#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

// A search that hits its limit is run again with a wider one, when the credit allows.
constexpr int kFirstSearchLimit = 8192;
constexpr int kWidestSearchLimit = 1 << 28;

constexpr float kUrgentLeadSeconds = 0.5F;
constexpr float kCornerLifeSeconds = 0.3F;
constexpr float kCheckpointSeconds = 1.5F;
constexpr int kMostSetbacks = 8;
constexpr float kBlockedReportSeconds = 10;
constexpr float kFailedLinkSeconds = 30;

// A soldier who is stuck this near its goal takes the goal to be occupied, and has arrived.
constexpr float kCrowdedGoalMeters = 2.5F;

void AskForRoute(Tick now, Navigator& navigator) {
  navigator.asked_tick = std::min(navigator.asked_tick, now);
  navigator.search_limit = kFirstSearchLimit;
}

void EndJourney(Progress progress, Navigator& navigator) {
  navigator.progress = progress;
  navigator.asked_tick = kNever;
  navigator.corridor = std::vector<PolyId>();  // These two free their memory.
  navigator.waypoints = std::vector<NavPoint>();
  navigator.links.clear();
  navigator.local_detour.points.clear();
}

void PostRequest(MutableSoldier& soldier) {
  const Navigator& navigator = soldier.mind.navigator;
  const float meters = Distance(soldier.position(), navigator.journey.goal.position);
  const Tick lead = navigator.journey.urgent ? soldier.Ticks(kUrgentLeadSeconds) : 0;
  soldier.requests.routes.push_back(
      {.faction = soldier.self.faction,
       .rank = navigator.asked_tick - lead,
       .slot = soldier.self.slot,
       .estimated_expansions =
           8 + static_cast<int>((navigator.journey.tactical ? 10 : 3) * meters)});
}

float SpeedOf(const Soldier& soldier) {
  const BodyRules& body = soldier.archetype.body;
  if (soldier.intent.crouch) return body.crouch_speed;
  return soldier.mind.navigator.journey.gait == Gait::kWalk ? body.walk_speed : body.run_speed;
}

float StepMeters(const Soldier& soldier) {
  return SpeedOf(soldier) * soldier.rate().tick_seconds();
}

bool IsWithin(const Soldier& soldier, Vec3 point, float meters) {
  constexpr float kSameFloorMeters = 1.2F;
  return DistanceSquared(Flat(soldier.position()), Flat(point)) <= Square(meters) &&
         std::abs(soldier.position().y - point.y) < kSameFloorMeters;
}

// The next polygon of its corridor that it believes to be shut, if that is at hand.
std::optional<PolyId> ShutPolyAhead(const Soldier& soldier, const Navigator& navigator) {
  for (const PolyId poly :
       navigator.corridor | std::views::drop(navigator.cursor) | std::views::take(3)) {
    if (soldier.faction.overlay.IsShut(poly)) return poly;
  }
  return std::nullopt;
}

void CheckHeadway(MutableSoldier& soldier, Navigator& navigator) {
  if (soldier.now() - navigator.checkpoint_tick < soldier.Ticks(kCheckpointSeconds)) return;
  const float expected_meters = SpeedOf(soldier) * kCheckpointSeconds;
  const bool stuck = Distance(soldier.position(), navigator.checkpoint) < expected_meters / 8;
  navigator.checkpoint = soldier.position();
  navigator.checkpoint_tick = soldier.now();
  navigator.setbacks = stuck ? navigator.setbacks + 1 : 0;
  if (!stuck) return;

  if (const std::optional<PolyId> shut = ShutPolyAhead(soldier, navigator)) {
    PlugBlocker(soldier, *shut);
    AskForRoute(soldier.now(), navigator);
  } else if (IsWithin(soldier, navigator.journey.goal.position, kCrowdedGoalMeters)) {
    EndJourney(Progress::kArrived, navigator);
  } else if (navigator.setbacks > kMostSetbacks && !IsWaitingForFriends(soldier)) {
    EndJourney(Progress::kFailed, navigator);
  } else {
    navigator.journey.tactical = false;
    AskForRoute(soldier.now(), navigator);
  }
}

// It runs through a corner at full speed, but does not overshoot the end.
void HeadFor(MutableSoldier& soldier, Vec3 point, bool is_end) {
  const Vec2 way = Flat(point - soldier.position());
  const float scale = is_end ? std::max(Length(way), StepMeters(soldier)) : Length(way);
  if (scale > 0) soldier.intent.move = way / scale;
  soldier.intent.gait = soldier.mind.navigator.journey.gait;
}

void FollowWaypoints(MutableSoldier& soldier, Navigator& navigator) {
  constexpr float kCutCornerMeters = 0.8F;
  std::vector<NavPoint>& waypoints = navigator.waypoints;
  while (waypoints.size() > 1 && IsWithin(soldier, waypoints.back().position, kCutCornerMeters) &&
         (IsWithin(soldier, waypoints.back().position, StepMeters(soldier)) ||
          soldier.CanWalk(soldier.here(), waypoints.end()[-2].position))) {
    waypoints.pop_back();
  }
  navigator.corner_is_end = waypoints.size() == 1;
  HeadFor(soldier, waypoints.back().position, navigator.corner_is_end);

  if (soldier.now() < navigator.corner_expires) return;
  navigator.corner_expires = soldier.now() + soldier.Ticks(kCornerLifeSeconds);
  // A line that only shaves a corner is walked by sliding. Anything worse needs a new route.
  const Vec2 step = soldier.intent.move * Navmesh::kLongestSlideMeters;
  const NavPoint next = soldier.Slide(soldier.here(), step);
  if (Dot(Flat(next.position - soldier.position()), step) > LengthSquared(step) / 4) return;
  navigator.journey.tactical = false;
  AskForRoute(soldier.now(), navigator);
}

// A route may bend out of the zone. Rather than follow it, the soldier gives the goal up.
bool IsLeavingZone(const Soldier& soldier) {
  if (!soldier.zone || !soldier.zone->Contains(soldier.position())) return false;
  const Vec3 next = soldier.position() + Lift(soldier.intent.move * StepMeters(soldier));
  return !soldier.zone->Contains(next, 0.1F) &&
         FlatDistance(next, soldier.zone->base) >
             FlatDistance(soldier.position(), soldier.zone->base);
}

void FollowCorridor(MutableSoldier& soldier, Navigator& navigator) {
  const Navmesh& navmesh = soldier.navmesh();
  if (navigator.corridor[navigator.cursor] != soldier.self.polygon) {
    navigator.corner_expires = 0;
    if (!Rejoin(navmesh, soldier.faction.overlay, soldier.self.polygon, navigator.corridor,
                navigator.cursor)) {
      navigator.corridor.clear();
      AskForRoute(soldier.now(), navigator);
      return;
    }
  }
  if (soldier.now() >= navigator.corner_expires) {
    const auto ahead = std::span<const PolyId>(navigator.corridor).subspan(navigator.cursor);
    const Corner corner = FirstCorner(navmesh, ahead, soldier.position(), navigator.corridor_end);
    navigator.corner = corner.position;
    navigator.corner_is_end = corner.is_goal;
    navigator.corner_expires = soldier.now() + soldier.Ticks(kCornerLifeSeconds);
  }

  if (FlatDistance(navigator.corner, soldier.position()) < 2 * StepMeters(soldier))
    navigator.corner_expires = 0;
  HeadFor(soldier, navigator.corner, navigator.corner_is_end);
}

void BeginRoute(Tick now, Navigator& navigator) {
  navigator.corridor = std::vector<PolyId>();
  navigator.waypoints.clear();
  navigator.links.clear();
  navigator.cursor = 0;
  navigator.corner_is_end = false;
  navigator.local_detour.points.clear();
  navigator.corner_expires = 0;
  navigator.asked_tick = kNever;
  navigator.checkpoint_tick = now;
}

// A goal under a small blocker is moved to its edge.
NavPoint BesideBlockers(const Soldier& soldier, NavPoint goal) {
  if (!soldier.faction.overlay.IsShut(goal.poly)) return goal;
  const std::optional<WayOut> way = FindWayOut(soldier.navmesh(), goal, soldier.faction.overlay);
  return way && Distance(way->end.position, goal.position) < kCrowdedGoalMeters ? way->end : goal;
}

void GiveUpGoal(const Soldier& soldier, Navigator& navigator) {
  EndJourney(Progress::kFailed, navigator);
  const NavPoint goal = navigator.journey.goal;
  if (goal.poly == kNoPoly) return;
  const std::vector<bool> leads =
      IslandsLeadingTo(soldier.context.level, soldier.context.links, goal.poly);
  if (!leads[soldier.navmesh().IslandOf(soldier.self.polygon)]) return;
  navigator.blocked_goal = goal;
  if (soldier.now() - navigator.blocked_tick >= soldier.Ticks(kBlockedReportSeconds))
    navigator.blocked_tick = soldier.now();
}

// Near a link it asks for it, and stands aside while someone else is on it.
void ApproachLink(MutableSoldier& soldier, Navigator& navigator) {
  constexpr float kQueueMeters = 3;
  constexpr float kAtLinkMeters = 0.7F;
  const LinkId id = navigator.links.front();
  const Vec3 start = soldier.context.links[id].from.position;
  if (!IsWithin(soldier, start, kQueueMeters)) return;
  soldier.intent.link = id;
  if (soldier.self.queued) {
    soldier.intent.move = Vec2(0);
    navigator.checkpoint_tick = soldier.now();
  }
  const bool refused = !soldier.self.queued && IsWithin(soldier, start, kAtLinkMeters);
  navigator.refused_ticks = refused ? navigator.refused_ticks + 1 : 0;
  if (navigator.refused_ticks < soldier.Ticks(1)) return;
  navigator.refused_ticks = 0;
  if (soldier.now() >= navigator.failed_links_until) navigator.failed_links.clear();
  navigator.failed_links.push_back(id);
  navigator.failed_links_until = soldier.now() + soldier.Ticks(kFailedLinkSeconds);
  AskForRoute(soldier.now(), navigator);
}

// When standing characters hold it up, it goes round them, or by another route, or gives up.
void GetPastBystanders(MutableSoldier& soldier, Navigator& navigator) {
  constexpr float kBodyAwayMeters = 1;
  constexpr float kTakenSeconds = 0.4F;
  const bool had_detour = !navigator.local_detour.points.empty();
  const Passage passage = LookForLocalDetour(soldier);
  // Someone is standing on the goal itself.
  if (soldier.SecondsSince(navigator.local_detour.held_up_since) >= kTakenSeconds &&
      IsWithin(soldier, navigator.journey.goal.position, kBodyAwayMeters) &&
      soldier.CanWalk(soldier.here(), navigator.journey.goal.position))
    return EndJourney(Progress::kArrived, navigator);
  switch (passage) {
    case Passage::kNoNews:
      break;
    case Passage::kLocalDetour:
      navigator.asked_tick = kNever;
      if (!had_detour) navigator.checkpoint_tick = soldier.now();
      break;
    case Passage::kNeedsRoute:
      navigator.journey.tactical = false;
      AskForRoute(soldier.now(), navigator);
      break;
    case Passage::kShut:
      GiveUpGoal(soldier, navigator);
      break;
  }
}

// A local detour leaves the route, so a new route is asked for at its end.
void FollowLocalDetour(MutableSoldier& soldier, Navigator& navigator) {
  std::vector<Vec3>& points = navigator.local_detour.points;
  HeadFor(soldier, points.back(), false);
  if (!IsWithin(soldier, points.back(), 1.5F * StepMeters(soldier))) return;
  HeadFor(soldier, points.back(), true);
  points.pop_back();
  if (!points.empty()) return;
  BeginRoute(soldier.now(), navigator);
  AskForRoute(soldier.now(), navigator);
}

}  // namespace

void GoTo(MutableSoldier& soldier, Journey journey) {
  journey.goal = BesideBlockers(soldier, IntoZone(soldier, journey.goal));
  Navigator& navigator = soldier.mind.navigator;
  // What was shut to the last journey may have been opened for this one.
  if (journey.ordered && !navigator.under_way()) navigator.local_detour.plugged_tick = kLongAgo;
  constexpr float kSameGoalMeters = 0.5F;
  if (navigator.under_way() &&
      Distance(navigator.journey.goal.position, journey.goal.position) < kSameGoalMeters) {
    navigator.journey.gait = journey.gait;
    return;
  }
  navigator.progress = Progress::kUnderWay;
  navigator.journey = journey;
  navigator.checkpoint = soldier.position();
  navigator.checkpoint_tick = soldier.now();
  navigator.setbacks = 0;
  AskForRoute(soldier.now(), navigator);
  if (navigator.blocked_goal.poly != kNoPoly && navigator.blocked_goal.poly == journey.goal.poly &&
      soldier.now() - navigator.blocked_tick < soldier.Ticks(kBlockedReportSeconds)) {
    EndJourney(Progress::kFailed, navigator);
  }
}

void GoAlong(MutableSoldier& soldier, const Journey& journey, std::span<const NavPoint> waypoints) {
  GoTo(soldier, journey);
  Navigator& navigator = soldier.mind.navigator;
  if (!navigator.under_way() || navigator.journey.goal.position != journey.goal.position) return;
  BeginRoute(soldier.now(), navigator);
  navigator.waypoints.assign(waypoints.rbegin(), waypoints.rend());
}

void GoNear(MutableSoldier& soldier, Vec3 position, Journey journey) {
  const Navmesh& navmesh = soldier.navmesh();
  const int island = navmesh.IslandOf(soldier.self.polygon);
  // The wide search is slow, and seldom needed.
  for (const float reach_meters : {1.0F, 10.0F}) {
    std::optional<NavPoint> goal = navmesh.Nearest(position, reach_meters);
    if (goal && !soldier.MayGoToIsland(navmesh.IslandOf(goal->poly)))
      goal = navmesh.Nearest(position, reach_meters, island);
    if (goal) {
      journey.goal = *goal;
      GoTo(soldier, journey);
      return;
    }
  }
  EndJourney(Progress::kFailed, soldier.mind.navigator);
}

void GoTowards(MutableSoldier& soldier, Vec3 guess, Journey journey) {
  for (const float share : {1.0F, 0.75F, 0.5F, 0.25F}) {
    GoNear(soldier, soldier.position() + (guess - soldier.position()) * share, journey);
    if (soldier.mind.navigator.under_way()) return;
  }
}

bool StepTo(MutableSoldier& soldier, Vec3 point) {
  constexpr float kThereMeters = 0.08F;
  soldier.activity.ongoing.footwork = Footwork::kSidestep;
  soldier.activity.ongoing.step_to = point;
  const Vec2 way = Flat(point - soldier.position());
  if (Length(way) < kThereMeters) return true;
  // With a body or a wall in the way, it is as near as it will get.
  const bool stopped = LengthSquared(soldier.self.velocity) < Square(kThereMeters);
  if (stopped && (soldier.self.held_up || !soldier.CanWalk(soldier.here(), point))) return true;
  // Just under the speed that counts as running, which would spoil its aim.
  constexpr float kShareOfRunning = 0.6F;
  const float step = soldier.archetype.body.run_speed * soldier.rate().tick_seconds();
  soldier.intent.move = ClampLength(way / std::max(step, 1e-3F), kShareOfRunning);
  soldier.intent.gait = Gait::kRun;
  return false;
}

void Halt(Navigator& navigator) { EndJourney(Progress::kIdle, navigator); }

void Reroute(const NavOverlay& overlay, Tick now, Navigator& navigator) {
  navigator.blocked_goal.poly = kNoPoly;
  if (!navigator.under_way()) return;
  if (std::ranges::any_of(navigator.corridor, [&](PolyId poly) { return overlay.IsShut(poly); }))
    navigator.corridor.clear();
  AskForRoute(now, navigator);
}

void RideLink(Tick now, Navigator& navigator) {
  BeginRoute(now, navigator);
  if (navigator.under_way()) AskForRoute(now, navigator);
}

void Steer(MutableSoldier& soldier) {
  Navigator& navigator = soldier.mind.navigator;
  // Routes are found after the tick's decisions, so a failure is learnt of a tick later.
  if (navigator.blocked_tick == soldier.now() - 1) {
    soldier.Report(BlockedEvent{navigator.blocked_goal.position});
  }
  // Inside a blocker, it waits to be pushed out.
  if (!navigator.under_way() || soldier.faction.overlay.IsShut(soldier.self.polygon)) return;
  const Journey& journey = navigator.journey;
  // Near is not enough: the goal may be on the other side of a wall.
  const bool clear_run =
      soldier.self.polygon == journey.goal.poly ||
      (navigator.corner_is_end && navigator.links.empty() && navigator.asked_tick == kNever);
  if (clear_run && IsWithin(soldier, journey.goal.position, journey.arrive_meters)) {
    EndJourney(Progress::kArrived, navigator);
    return;
  }
  if (!navigator.corridor.empty() || !navigator.waypoints.empty()) CheckHeadway(soldier, navigator);
  if (soldier.self.held_up && navigator.under_way()) GetPastBystanders(soldier, navigator);
  if (soldier.why != nullptr) ExplainLocalDetour(soldier);
  if (!navigator.local_detour.points.empty()) {
    FollowLocalDetour(soldier, navigator);
  } else {
    if (!navigator.corridor.empty()) FollowCorridor(soldier, navigator);
    if (!navigator.waypoints.empty()) FollowWaypoints(soldier, navigator);
  }
  if (!navigator.links.empty()) ApproachLink(soldier, navigator);
  if (IsLeavingZone(soldier)) {
    soldier.intent.link = kNoLink;
    soldier.intent.move = Vec2(0);
    EndJourney(Progress::kFailed, navigator);
  }
  if (navigator.asked_tick != kNever) PostRequest(soldier);
}

Tick TicksOfClearRun(const Soldier& soldier) {
  constexpr float kNearCornerMeters = 1;
  const Navigator& navigator = soldier.mind.navigator;
  if (navigator.asked_tick != kNever || !navigator.links.empty() ||
      !navigator.local_detour.points.empty() || soldier.self.held_up)
    return 0;
  const Vec3 corner =
      navigator.waypoints.empty() ? navigator.corner : navigator.waypoints.back().position;
  const float margin =
      std::max(kNearCornerMeters, navigator.corner_is_end ? navigator.journey.arrive_meters : 0);
  const float steps =
      (FlatDistance(soldier.position(), corner) - margin) / std::max(StepMeters(soldier), 1e-3F);
  return static_cast<Tick>(Clamp(steps, 0, static_cast<float>(soldier.rate().think_period())));
}

int FindRoute(MutableSoldier& soldier) {
  Navigator& navigator = soldier.mind.navigator;
  navigator.journey.goal = BesideBlockers(soldier, navigator.journey.goal);
  const NavPoint goal = navigator.journey.goal;
  TacticalRoute tactical;
  if (navigator.journey.tactical) tactical = FindTacticalRoute(soldier, goal);
  if (!tactical.waypoints.empty()) {
    BeginRoute(soldier.now(), navigator);
    navigator.waypoints.assign(tactical.waypoints.rbegin(), tactical.waypoints.rend());
    if (tactical.link != kNoLink) navigator.links = {tactical.link};
    return tactical.work;
  }
  navigator.journey.tactical = false;

  auto [route, links] = FindLinkedRoute(soldier);
  switch (route.status) {
    case RouteStatus::kComplete:
      BeginRoute(soldier.now(), navigator);
      navigator.corridor = std::move(route.polys);
      navigator.links = std::move(links);
      navigator.corridor_end = route.end.position;
      break;
    case RouteStatus::kUnreachable:
      GiveUpGoal(soldier, navigator);
      break;
    case RouteStatus::kOutOfBudget:
      navigator.search_limit = std::min(navigator.search_limit * 4, kWidestSearchLimit);
      break;
  }
  return tactical.work + route.expansions;
}

std::string_view ProgressName(const Navigator& navigator) {
  constexpr std::array kNames = {"idle", "under_way", "arrived", "failed"};
  return navigator.asked_tick != kNever ? "waiting"
                                        : kNames.at(static_cast<int>(navigator.progress));
}

std::vector<Vec3> RouteAhead(const Level& level, const std::vector<Link>& links, NavPoint from,
                             Navigator navigator) {
  if (!navigator.waypoints.empty()) {
    std::vector<Vec3> points = {from.position};
    for (const NavPoint& next : std::views::reverse(navigator.waypoints))
      points.push_back(next.position);
    return points;
  }
  if (navigator.corridor.empty()) return {};
  if (!Rejoin(level.navmesh(), {}, from.poly, navigator.corridor, navigator.cursor)) return {};
  const auto ahead = std::span<const PolyId>(navigator.corridor).subspan(navigator.cursor);
  std::vector<Vec3> points =
      StraightPath(level.navmesh(), ahead, from.position, navigator.corridor_end);
  if (navigator.links.empty()) return points;
  RouteSearch search(level.navmesh());
  AppendLinkedPath(level, links, navigator.links, navigator.journey.goal, {}, search, points);
  return points;
}

}  // namespace enfilade
