#include <algorithm>

#include "core/base/trig.h"
#include "core/level/nav/funnel.h"
#include "core/mind/navigation/danger.h"
#include "core/mind/navigation/tactical_route.h"
#include "core/mind/navigation/workspace.h"
#include "core/mind/positions/hiding.h"
#include "core/mind/squad/maneuvers.h"

namespace enfilade {
namespace {

constexpr float kPostRadiusMeters = 6;
// A bound that takes this many times its running time is not waited for.
constexpr float kBoundPatience = 2.5F;
constexpr int kMostPlanExpansions = 20'000;
// A narrow place costs this share of its time again, since one element has to pass the other.
constexpr float kChokeToll = 1;

std::vector<Vec3> RouteForBounds(MutableSoldier& leader, NavPoint goal) {
  const TacticalRoute tactical = FindTacticalRoute(leader, goal, kChokeToll);
  if (!tactical.waypoints.empty()) {
    std::vector<Vec3> points = {leader.position()};
    for (const NavPoint& waypoint : tactical.waypoints) points.push_back(waypoint.position);
    return points;
  }
  std::optional<RouteSearch>& search = leader.workspace.route_search;
  if (!search) search.emplace(leader.navmesh());
  const Route route =
      search->Find(leader.here(), goal, leader.faction.overlay, kMostPlanExpansions);
  if (route.status != RouteStatus::kComplete) return {};
  return StraightPath(leader.navmesh(), route.polys, leader.position(), goal.position);
}

float LengthOfRoute(std::span<const Vec3> route) {
  float meters = 0;
  for (size_t i = 1; i < route.size(); ++i) meters += Distance(route[i - 1], route[i]);
  return meters;
}

Vec3 PointAlong(std::span<const Vec3> route, float meters) {
  for (size_t i = 1; i < route.size(); ++i) {
    const float leg = Distance(route[i - 1], route[i]);
    if (meters < leg) return route[i - 1] + (route[i] - route[i - 1]) * (meters / leg);
    meters -= leg;
  }
  return route.back();
}

// The distance along the route of the point on it that is nearest to `position`.
float MetersAlong(std::span<const Vec3> route, Vec3 position) {
  float meters = 0;
  float best_meters = 0;
  float least = kInfinity;
  for (size_t i = 1; i < route.size(); ++i) {
    const Vec3 nearest = NearestOnSegment(route[i - 1], route[i], position);
    if (DistanceSquared(nearest, position) < least) {
      least = DistanceSquared(nearest, position);
      best_meters = meters + Distance(route[i - 1], nearest);
    }
    meters += Distance(route[i - 1], route[i]);
  }
  return best_meters;
}

float ProgressOf(const Team& team, int element) {
  float sum = 0;
  for (const Member& member : team.members) {
    if (member.assignment().element == element)
      sum += MetersAlong(team.plan().route, member.position());
  }
  return sum / static_cast<float>(team.CountOf(element));
}

// The end of the next bound: half a bound past the other element, if a bound reaches that far.
Vec3 NextAnchor(const Team& team) {
  const Plan& plan = team.plan();
  const float length = team.tactics().bound_meters;
  const float from = ProgressOf(team, plan.mover);
  const float past_others = ProgressOf(team, 1 - plan.mover) + length / 2;
  return PointAlong(plan.route, std::clamp(past_others, from + length / 2, from + length));
}

// With the enemy out of view, it is enough to overlook the ground that the movers are making for.
bool IsCoverReady(const Team& team, Vec3 anchor) {
  const Plan& plan = team.plan();
  return std::ranges::any_of(team.members, [&](const Member& member) {
    if (member.assignment().element == plan.mover) return false;
    if (plan.maneuver == Maneuver::kAdvance && (member.self.pinned || member.self.reloading))
      return false;
    return CanCover(team, member, plan.threat) || CanCover(team, member, anchor);
  });
}

// Below these odds, a member in cover bounds only to other cover, and all fight freely between
// bounds. This is not FireOrders::upper_hand, which goes by `upper_hand_odds`.
bool HasOddsOfTwoToOne(const Team& team) { return team.Odds() >= 2; }

// The longer an advance has waited for a safe moment, and the more guns it has to keep each enemy
// down, the more it will risk.
float MostExposureSeconds(const Team& team) {
  constexpr float kDoubledAfterSeconds = 10;
  const float waited_seconds = team.leader.SecondsSince(team.plan().stage_began);
  return team.tactics().bound_exposure_seconds * (1 + waited_seconds / kDoubledAfterSeconds) *
         std::max(team.Odds() - 1, 1.0F);
}

// What an enemy counts for while his head is down, and while it is being kept down.
constexpr float kHeadDownShare = 0.6F;
constexpr float kKeptDownShare = 0.06F;
// Reports are this late, so an enemy perceived within this time may well still be exposed.
constexpr float kStillUpSeconds = 1.2F;
// Ending in the open, or in cover that is flanked, counts as this much more of the dash.
constexpr float kOpenPostSeconds = 10;

bool IsKeptDown(const Team& team, const Contact& enemy) {
  return std::ranges::any_of(team.members, [&](const Member& member) {
    const FireOrders& orders = member.mind->fire_orders;
    return member.assignment().element != team.plan().mover && orders.pins &&
           Distance(orders.mark, enemy.aim_point()) < 1;
  });
}

float FireOn(const Team& team, Vec3 feet, float head_meters = kBakedHeadMeters) {
  const Soldier& leader = team.leader;
  float fire = 0;
  for (const Contact& enemy : leader.mind.beliefs.contacts) {
    const float age_seconds = leader.SecondsSince(enemy.tick);
    if (enemy.track == kNoTrack || age_seconds > kPlanNewsSeconds) continue;
    if (!leader.IsClear(Raised(enemy.position, kBakedEyeMeters), Raised(feet, head_meters)))
      continue;
    const bool up =
        enemy.visible || (enemy.source == Source::kTold && age_seconds < kStillUpSeconds);
    const float down_share = IsKeptDown(team, enemy) ? kKeptDownShare : kHeadDownShare;
    fire += RiskAtRange(Distance(enemy.position, feet)) * (up ? 1 : down_share);
  }
  return fire;
}

// What a dash would cost a member, by what its leader knows: the time in the sights of each enemy,
// added up, beyond what staying where it is would cost. An enemy counts for less the farther away
// he is, and for less while his head is down.
float AddedExposureSeconds(const Team& team, const Member& member, const Place& post) {
  const Soldier& leader = team.leader;
  const Vec3 way = post.at.position - member.position();
  const float dash_seconds = leader.RunSeconds(Length(way));
  const float at_end = FireOn(team, post.at.position);
  const float on_the_way = (FireOn(team, member.position() + way / 3.0F) +
                            FireOn(team, member.position() + way / 1.5F) + at_end) /
                           3;
  // A member who has looked for cover and found none loses nothing by moving.
  const bool stranded = member.mind->position.chosen && !IsInCover(member);
  const float here = stranded ? FireOn(team, member.position()) : 0;
  const float after =
      post.cover == kNoCover ? at_end : FireOn(team, post.at.position, kBakedCrouchedHeadMeters);
  return (on_the_way - here) * dash_seconds + (after - here) * kOpenPostSeconds;
}

bool IsFreeToGo(const Team& team, const Member& member) {
  if (team.plan().maneuver == Maneuver::kPullBack) return true;
  constexpr float kHeavyFire = 0.3F;
  if (IsInCover(member)) return member.self.suppression <= kHeavyFire;
  // A member who is heading for cover gets there before it bounds.
  return member.mind->position.chosen || !member.mind->navigator.under_way();
}

bool IsWorthGoingTo(const Team& team, const Member& member, const Place& post) {
  constexpr float kLeastGainMeters = 2;
  const std::vector<Vec3>& route = team.plan().route;
  if (MetersAlong(route, post.at.position) <
      MetersAlong(route, member.position()) + kLeastGainMeters)
    return false;
  if (team.plan().maneuver == Maneuver::kPullBack) return true;
  if (post.cover == kNoCover && IsInCover(member) && !HasOddsOfTwoToOne(team)) return false;
  return AddedExposureSeconds(team, member, post) <= MostExposureSeconds(team);
}

// A straggler in an advance catches up by bounds of its own, not in one long dash.
Vec3 AnchorFor(const Team& team, const Member& member, Vec3 shared_anchor) {
  const Plan& plan = team.plan();
  const float length = team.tactics().bound_meters;
  const float own = MetersAlong(plan.route, member.position());
  const bool straggles = MetersAlong(plan.route, shared_anchor) - own > 1.5F * length;
  return straggles && plan.maneuver == Maneuver::kAdvance ? PointAlong(plan.route, own + length)
                                                          : shared_anchor;
}

// A post for each member, in order. Those who cover, or have no safe way forward, get none.
std::vector<Place> PostsFor(const Team& team, Vec3 shared_anchor) {
  const Soldier& leader = team.leader;
  std::vector<Vec3> taken;
  for (const Member& member : team.members) taken.push_back(member.position());

  std::vector<Place> posts(team.members.size());
  for (size_t i = 0; i < posts.size(); ++i) {
    const Member& member = team.members[i];
    if (member.assignment().element != team.plan().mover || !IsFreeToGo(team, member)) continue;
    const Vec3 anchor = AnchorFor(team, member, shared_anchor);
    const NavPoint center = leader.navmesh().Nearest(anchor, 2).value_or(leader.here());
    // On the route if it can, or else straight ahead of where it is.
    const Vec2 step = Flat(anchor - member.position());
    const Vec2 onward =
        Normalized(Flat(team.plan().route.back() - member.position())) * Length(step);
    const NavPoint ahead = leader.Walk(member.at(), onward).end;
    for (const NavPoint& around : {center, ahead}) {
      const Place post = FindPost(leader, {around, kPostRadiusMeters, team.plan().threat, taken});
      if (!IsWorthGoingTo(team, member, post)) continue;
      posts[i] = post;
      taken.push_back(post.at.position);
      break;
    }
  }
  return posts;
}

void AllCover(const Team& team) {
  Plan& plan = team.plan();
  plan.moving = false;
  plan.stage_began = team.leader.now();
  for (const Member& member : team.members) {
    team.Assign(member, {.role = Role::kCover,
                         .watch = plan.threat,
                         .retreating = plan.maneuver == Maneuver::kPullBack});
  }
}

void SendElement(const Team& team, std::span<const Place> posts) {
  Plan& plan = team.plan();
  plan.moving = true;
  plan.stage_began = team.leader.now();
  for (size_t i = 0; i < posts.size(); ++i) {
    const Member& member = team.members[i];
    const bool moves = posts[i].exists();
    team.Assign(member, {.role = moves ? Role::kMove : Role::kCover,
                         .place = posts[i],
                         .watch = plan.threat,
                         .retreating = plan.maneuver == Maneuver::kPullBack,
                         .relied_on = !moves});
  }
}

bool IsBoundOver(const Team& team) {
  const Soldier& leader = team.leader;
  const float running_seconds = leader.RunSeconds(team.tactics().bound_meters);
  return leader.SecondsSince(team.plan().stage_began) > kBoundPatience * running_seconds ||
         std::ranges::none_of(team.members, [](const Member& member) {
           return member.assignment().role == Role::kMove && !member.assignment().done;
         });
}

void FinishBounds(const Team& team) {
  if (team.plan().ordered) {
    for (const Member& member : team.members) {
      const float facing = FacingOf(Flat(team.plan().threat - member.position()));
      member.mind->CompleteOrder(member.at(), facing);
      team.leader.events.push_back({member.self.slot, ArrivedEvent{}});
    }
  }
  team.End("it has come to the end of its route", 1);
}

void StartNextBound(const Team& team) {
  Plan& plan = team.plan();
  plan.mover = ProgressOf(team, 0) <= ProgressOf(team, 1) ? 0 : 1;
  if (ProgressOf(team, plan.mover) > LengthOfRoute(plan.route) - kPostRadiusMeters) {
    FinishBounds(team);
    return;
  }
  const float waited_seconds = team.leader.SecondsSince(plan.stage_began);
  if (plan.maneuver == Maneuver::kAdvance && waited_seconds > team.tactics().stalled_seconds) {
    team.End("it has found no safe way forward", team.tactics().stalled_seconds);
    return;
  }
  // If the rear element cannot move, the other gets every second turn, unless it is well ahead.
  const bool level = ProgressOf(team, 1 - plan.mover) - ProgressOf(team, plan.mover) <
                     team.tactics().bound_meters / 2;
  if (plan.maneuver == Maneuver::kAdvance && level && static_cast<int>(waited_seconds) % 2 == 1)
    plan.mover = 1 - plan.mover;

  const Vec3 anchor = NextAnchor(team);
  const bool retreating = plan.maneuver == Maneuver::kPullBack;
  // A retreat goes on in the end, covered or not.
  const bool must_go = retreating && waited_seconds > team.tactics().settle_seconds;
  if (!must_go && !IsCoverReady(team, anchor)) return;
  const std::vector<Place> posts = PostsFor(team, anchor);
  if (std::ranges::any_of(posts, &Place::exists)) {
    SendElement(team, posts);
  } else if (must_go) {
    FinishBounds(team);
  }
}

}  // namespace

bool BeginBounds(const Team& team, Plan plan, NavPoint goal) {
  plan.route = RouteForBounds(team.leader, goal);
  if (plan.route.size() < 2) return false;
  team.Begin(std::move(plan));
  team.Split(Flat(team.plan().threat - team.Center()));
  AllCover(team);
  return true;
}

void ContinueBounds(const Team& team) {
  Plan& plan = team.plan();
  const auto is_new = [](const Member& member) { return member.assignment().role == Role::kNone; };
  if (team.CountOf(0) == 0 || team.CountOf(1) == 0) {
    team.Split(Flat(plan.threat - team.Center()));
    AllCover(team);
  } else if (plan.moving ? IsBoundOver(team) : std::ranges::any_of(team.members, is_new)) {
    AllCover(team);
  }
  const bool steady = plan.moving || HasOddsOfTwoToOne(team);
  for (const Member& member : team.members) {
    member.assignment().watch = plan.threat;
    member.assignment().relied_on = steady && member.assignment().role == Role::kCover;
  }
  if (!plan.moving) StartNextBound(team);
}

}  // namespace enfilade
