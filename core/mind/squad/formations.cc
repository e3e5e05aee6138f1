
#include "core/base/trig.h"
#include "core/mind/positions/hiding.h"
#include "core/mind/squad/maneuvers.h"

namespace enfilade {
namespace {

constexpr float kCrumbMeters = 0.5F;
// After a longer jump, by a link or a teleport, the old footsteps lead nowhere.
constexpr float kBrokenTrailMeters = 4;
constexpr float kHaltSeconds = 0.5F;
constexpr float kStragglingMeters = 2;
constexpr float kWaitingPace = 0.85F;
constexpr float kWatchPointMeters = 30;
// How far the arms of the wedge sweep back, and how far outwards those in them look.
constexpr float kWedgeDegrees = 135;
constexpr float kAdvancingWedgeDegrees = 105;
constexpr float kWedgeLookDegrees = 45;
constexpr float kFileLookDegrees = 25;

void ExtendTrail(const Member& leader, Tick now, float length_meters, Trail& trail) {
  const Vec3 step =
      trail.crumbs.empty() ? Vec3(kInfinity) : leader.position() - trail.crumbs.back().position;
  if (Length(step) > kBrokenTrailMeters) {
    trail = {{leader.at()}, FacingDirection(leader.self.facing_degrees)};
    return;
  }
  if (leader.mind->navigator.under_way()) trail.moved_tick = now;
  if (Length(step) < kCrumbMeters) return;
  trail.heading = Normalized(Flat(step), trail.heading);
  trail.crumbs.push_back(leader.at());
  if (static_cast<float>(trail.crumbs.size()) * kCrumbMeters > length_meters + 2 * kCrumbMeters)
    trail.crumbs.erase(trail.crumbs.begin());
}

struct Footstep {
  NavPoint at;
  Vec2 direction{0};
};

// Nothing if the leader has not come that far yet.
std::optional<Footstep> FootstepBehind(const Soldier& leader, const Trail& trail, float meters) {
  NavPoint newer = leader.here();
  for (size_t i = trail.crumbs.size(); i-- > 0;) {
    const NavPoint& older = trail.crumbs[i];
    const Vec2 leg = Flat(newer.position - older.position);
    if (meters < Length(leg)) {
      const Vec2 direction = Normalized(leg);
      return Footstep{leader.Walk(newer, -direction * meters).end, direction};
    }
    meters -= Length(leg);
    newer = older;
  }
  return std::nullopt;
}

Vec3 WatchPoint(Vec3 feet, float facing_degrees) {
  return feet + Lift(FacingDirection(facing_degrees) * kWatchPointMeters);
}

float SideOf(int number) { return number % 2 == 0 ? 1 : -1; }

Assignment PlaceInFile(const Team& team, int number, float spacing_meters) {
  const Member& member = team.members[number];
  const auto step =
      FootstepBehind(team.leader, team.squad.trail, spacing_meters * static_cast<float>(number));
  // The member waits until the leader has walked far enough for it to join the file.
  if (!step) return {.watch = WatchPoint(member.position(), FacingOf(team.squad.trail.heading))};
  return {.place = {step->at},
          .watch = WatchPoint(step->at.position,
                              FacingOf(step->direction) + SideOf(number) * kFileLookDegrees),
          .velocity = step->direction * team.members.front().speed};
}

// Nothing where walls leave no room for it.
std::optional<NavPoint> PointOnArm(const Team& team, int number, float spacing_meters,
                                   float sweep_degrees) {
  const Soldier& leader = team.leader;
  const int rank = (number + 1) / 2;
  const Vec2 arm =
      FacingDirection(FacingOf(team.squad.trail.heading) + SideOf(number) * sweep_degrees);
  const float meters = spacing_meters * static_cast<float>(rank);
  const NavPoint at = leader.Walk(leader.here(), arm * meters).end;
  if (FlatDistance(at.position, leader.position()) <= meters - spacing_meters / 2)
    return std::nullopt;
  return at;
}

Assignment PlaceAtHalt(const Team& team, int number, float spacing_meters) {
  if (const std::optional<NavPoint> at = PointOnArm(team, number, spacing_meters, kWedgeDegrees)) {
    const float facing = FacingOf(team.squad.trail.heading) + SideOf(number) * kWedgeLookDegrees;
    return {.place = {*at}, .watch = WatchPoint(at->position, facing)};
  }
  Assignment in_file = PlaceInFile(team, number, spacing_meters);
  in_file.velocity = Vec2(0);
  return in_file;
}

// In a file only the first soldier can fire ahead, so a squad that expects an enemy spreads out.
Assignment PlaceInAdvance(const Team& team, int number, float spacing_meters) {
  const std::optional<NavPoint> at =
      PointOnArm(team, number, spacing_meters, kAdvancingWedgeDegrees);
  if (!at) return PlaceInFile(team, number, spacing_meters);
  const Vec2 heading = team.squad.trail.heading;
  return {.place = {*at},
          .watch = WatchPoint(at->position, FacingOf(heading)),
          .velocity = heading * team.members.front().speed};
}

// One who has gone on alone rejoins only by a straight walk, as a route might first lead it back.
bool IsOnTheWay(const Team& team, const Member& member, const Assignment& assignment) {
  const Vec3 place = assignment.place.at.position;
  const Vec2 way = Flat(place - member.position());
  return assignment.place.exists() &&
         Dot(way, Normalized(member.self.velocity)) > -kStragglingMeters &&
         (member.assignment().role == Role::kFollow || team.leader.CanWalk(member.at(), place));
}

}  // namespace

void KeepFormation(const Team& team, float spacing_meters) {
  const Member& leader = team.members.front();
  Trail& trail = team.squad.trail;
  ExtendTrail(leader, team.leader.now(), spacing_meters * static_cast<float>(team.size()), trail);
  const bool halted = team.leader.SecondsSince(trail.moved_tick) > kHaltSeconds;

  const bool expects_enemy = leader.intent->awareness == Awareness::kCombat;
  const auto place_of = halted ? PlaceAtHalt : (expects_enemy ? PlaceInAdvance : PlaceInFile);
  bool straggling = false;
  for (int number = 1; number < team.size(); ++number) {
    const Member& member = team.members[number];
    Assignment assignment = place_of(team, number, spacing_meters);
    if (place_of == PlaceInAdvance && !IsOnTheWay(team, member, assignment)) {
      team.Assign(member, {});  // There is no time to wait or turn back, so it goes on alone.
      continue;
    }
    assignment.role = Role::kFollow;
    assignment.awareness = leader.intent->awareness;
    team.Assign(member, assignment);
    straggling = straggling ||
                 (assignment.place.exists() &&
                  Distance(member.position(), assignment.place.at.position) > kStragglingMeters);
  }
  // A leader who expects an enemy does not wait: reaching the ground first matters more.
  const bool waits = straggling && !expects_enemy && leader.intent->gait != Gait::kWalk;
  team.Assign(leader, {.role = Role::kLead, .pace = waits ? kWaitingPace : 1});
}

void PostGuards(const Team& team, std::optional<Vec3> threat) {
  constexpr float kShareOfRadius = 0.6F;
  constexpr float kFacingArcDegrees = 120;
  const Soldier& leader = team.leader;
  const Cylinder zone = leader.zone.value_or(Cylinder());
  const NavPoint middle = leader.navmesh().Nearest(zone.base, 3).value_or(leader.here());
  const float sector = (threat ? kFacingArcDegrees : 360) / static_cast<float>(team.size());
  const float first = threat
                          ? FacingOf(Flat(*threat - zone.base)) - (kFacingArcDegrees - sector) / 2
                          : leader.mind.post.facing_degrees;

  std::vector<Vec3> taken;
  for (int number = 0; number < team.size(); ++number) {
    const float facing = first + sector * static_cast<float>(number);
    const float reach_meters = zone.radius_meters * kShareOfRadius;
    const NavPoint anchor = leader.Walk(middle, FacingDirection(facing) * reach_meters).end;
    const Vec3 watch = threat.value_or(WatchPoint(anchor.position, facing));
    const Place post = FindPost(leader, {anchor, reach_meters, watch, taken});
    taken.push_back(post.at.position);
    team.Assign(team.members[number], {.role = Role::kGuard, .place = post, .watch = watch});
  }
}

}  // namespace enfilade
