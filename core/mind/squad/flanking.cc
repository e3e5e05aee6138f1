#include <algorithm>

#include "core/base/trig.h"
#include "core/mind/navigation/danger.h"
#include "core/mind/navigation/workspace.h"
#include "core/mind/positions/hiding.h"
#include "core/mind/squad/maneuvers.h"

namespace enfilade {
namespace {

constexpr float kFlankPostMeters = 4;
constexpr float kEnemyGoneMeters = 8;
constexpr int kMostFlankExpansions = 1500;

struct Flank {
  NavPoint at;
  float cost_seconds = 0;
};

// Ground at the enemy's side from which he can be seen even if he crouches.
std::optional<NavPoint> GroundAtSide(const Team& team, const Contact& enemy, float side) {
  const Soldier& leader = team.leader;
  // A guess from the sound of his fire may lie inside his cover, where nothing could be seen.
  const std::optional<NavPoint> snapped = leader.navmesh().Nearest(enemy.position, 2);
  const Vec3 post = snapped ? snapped->position : enemy.position;
  const float front = FacingOf(Flat(team.Center() - post));
  const int island = leader.navmesh().IslandOf(leader.self.polygon);
  for (const float share : {1.0F, 0.7F, 1.3F, 0.45F}) {
    for (const float degrees : {90.0F, 110.0F, 75.0F}) {
      const Vec2 offset =
          FacingDirection(front + side * degrees) * (share * team.tactics().flank_meters);
      const std::optional<NavPoint> ground =
          leader.navmesh().Nearest(post + Lift(offset), 1.5F, island);
      if (ground && leader.IsClear(Raised(ground->position, kBakedEyeMeters),
                                   Raised(post, kBakedCrouchedHeadMeters)))
        return ground;
    }
  }
  return std::nullopt;
}

std::optional<Flank> FindFlank(const Team& team, const Contact& enemy, float side) {
  const Soldier& leader = team.leader;
  const std::optional<NavPoint> ground = GroundAtSide(team, enemy, side);
  if (!ground) return std::nullopt;
  const PointId from = leader.PointNear(leader.here());
  const PointId to = leader.PointNear(*ground);
  if (from == kNoPoint || to == kNoPoint) return std::nullopt;

  const std::vector<ReachedPoint> way = leader.workspace.tactical_search.FindWay(
      leader, Danger(leader, RiskMode::kTable), from, to, kMostFlankExpansions, 0);
  float exposed_meters = 0;
  for (size_t i = 1; i < way.size(); ++i)
    exposed_meters += way[i].risk * (way[i].meters - way[i - 1].meters);
  if (way.empty() ||
      exposed_meters > team.tactics().flank_exposure_meters * std::max(team.Odds(), 2.0F))
    return std::nullopt;
  return Flank{*ground, way.back().cost_seconds};
}

bool IsFlanker(const Member& member) { return member.assignment().role == Role::kFlank; }

}  // namespace

bool BeginFlanking(const Team& team, const Contact& enemy) {
  std::optional<Flank> flank = FindFlank(team, enemy, 1);
  const std::optional<Flank> other = FindFlank(team, enemy, -1);
  if (!flank || (other && other->cost_seconds < flank->cost_seconds)) flank = other;
  if (!flank) return false;

  // The members already on that side flank, unless they are the ones who can keep the enemy down.
  team.Split(Flat(flank->at.position - team.Center()));
  const auto can_fix = [&](int element) {
    return std::ranges::any_of(team.members, [&](const Member& member) {
      return member.assignment().element == element && CanCover(team, member, enemy.position);
    });
  };
  if (!can_fix(0) && !can_fix(1)) return false;
  team.Begin({.maneuver = Maneuver::kFixAndFlank,
              .reason = "the enemy is outnumbered and keeps to one place",
              .enemy = enemy.track,
              .threat = enemy.position,
              .mover = static_cast<uint8_t>(can_fix(0) ? 1 : 0),
              .moving = true});

  std::vector<Vec3> taken;
  for (const Member& member : team.members) {
    if (member.assignment().element != team.plan().mover) {
      team.Assign(member, {.role = Role::kCover, .watch = enemy.position, .relied_on = true});
      continue;
    }
    const Place post = FindPost(team.leader, {flank->at, kFlankPostMeters, enemy.position, taken});
    taken.push_back(post.at.position);
    team.Assign(member, {.role = Role::kFlank, .place = post, .watch = enemy.position});
  }
  return true;
}

void ContinueFlanking(const Team& team) {
  const Plan& plan = team.plan();
  const Contact* enemy = team.leader.mind.beliefs.Find(plan.enemy);
  const auto flankers = std::ranges::count_if(team.members, IsFlanker);
  const auto is_on_the_way = [](const Member& member) {
    return IsFlanker(member) && !member.assignment().done;
  };

  if (enemy == nullptr) {
    team.End("the enemy is dead or lost", 0);
  } else if (Distance(enemy->position, plan.threat) > kEnemyGoneMeters) {
    team.End("the enemy has moved", 0);
  } else if (flankers == 0 || flankers == team.size()) {
    team.End("one element is lost", team.tactics().flank_rest_seconds);
  } else if (std::ranges::none_of(team.members, is_on_the_way)) {
    team.End("the flankers have gone as far as they can", team.tactics().flank_rest_seconds);
  } else if (team.leader.SecondsSince(plan.stage_began) > team.tactics().longest_flank_seconds) {
    team.End("the flankers are taking too long", team.tactics().flank_rest_seconds);
  }
}

}  // namespace enfilade
