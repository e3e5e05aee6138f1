// When a squad that knows of an enemy takes up each manoeuvre, and when it gives it up.

#include <algorithm>

#include "core/mind/navigation/zones.h"
#include "core/mind/positions/search.h"
#include "core/mind/squad/maneuvers.h"

namespace enfilade {
namespace {

constexpr float kOnePlaceMeters = 4;
constexpr float kThreatMovedMeters = 20;
constexpr float kNeighborhoodMeters = 30;

// A plan is made against a place, so it outlasts changes of target.
const Contact* EnemyNearest(const Soldier& leader, Vec3 point, float oldest_seconds) {
  const Contact* nearest = nullptr;
  float least = kInfinity;
  const Tick oldest = leader.now() - leader.Ticks(oldest_seconds);
  for (const Contact& contact : leader.mind.beliefs.contacts) {
    const float squared = DistanceSquared(contact.position, point);
    if (contact.track == kNoTrack || contact.tick <= oldest || squared >= least) continue;
    least = squared;
    nearest = &contact;
  }
  return nearest;
}

bool IsEnemyAtHand(const Team& team) {
  return std::ranges::any_of(team.members, [&](const Member& member) {
    const Contact* enemy = EnemyNearest(team.leader, member.position(), kKeptDownSeconds);
    return enemy != nullptr &&
           Distance(enemy->position, member.position()) < team.tactics().assault_meters;
  });
}

bool IsClosing(const Team& team, const Contact& enemy) {
  constexpr float kRunningAtUsSpeed = 2;
  return Dot(enemy.appearance.velocity, Normalized(Flat(team.Center() - enemy.position))) >
         kRunningAtUsSpeed;
}

void KeepStakeout(const Team& team, const Contact& enemy) {
  Stakeout& stakeout = team.squad.stakeout;
  if (Distance(stakeout.position, enemy.position) > kOnePlaceMeters || stakeout.enemy == kNoTrack)
    stakeout = {enemy.track, enemy.position, team.leader.now()};
}

void BeginOrderedRetreat(const Team& team, const Contact* enemy) {
  const Soldier& leader = team.leader;
  const Order& order = leader.mind.orders.order;
  const Vec3 behind =
      leader.position() + Normalized(leader.position() - order.goal) * kNeighborhoodMeters;
  const Plan plan{.maneuver = Maneuver::kPullBack,
                  .reason = "it has an order to pull back",
                  .ordered = true,
                  .threat = enemy != nullptr ? enemy->position : behind};
  if (!BeginBounds(team, plan, IntoZone(leader, {order.goal, order.polygon})))
    team.squad.stand_until = leader.now() + leader.Ticks(team.tactics().retry_seconds);
}

bool TryRetreat(const Team& team, const Contact& enemy) {
  const Soldier& leader = team.leader;
  const SquadTactics& tactics = team.tactics();
  // With an enemy close by, retreating is more dangerous than staying.
  if (tactics.pull_back_odds == 0 || leader.now() < team.squad.stand_until || IsEnemyAtHand(team))
    return false;
  const auto enemies = static_cast<float>(team.EnemiesNear(enemy.position, kNeighborhoodMeters));
  if (enemies < tactics.pull_back_odds * static_cast<float>(team.size())) return false;
  float friends = 0;
  leader.blackboard.ForEachNear(leader.position(), kNeighborhoodMeters,
                                [&](const Teammate&) { ++friends; });
  if (enemies < tactics.pull_back_odds * friends) return false;

  team.squad.stand_until = leader.now() + leader.Ticks(team.tactics().between_retreats_seconds);
  const Vec2 away = Normalized(Flat(leader.position() - enemy.position)) * tactics.pull_back_meters;
  const std::optional<NavPoint> goal =
      NearestLandmark(leader, leader.position() + Lift(away), tactics.pull_back_meters / 2);
  return goal && BeginBounds(team,
                             {.maneuver = Maneuver::kPullBack,
                              .reason = "it is badly outnumbered",
                              .threat = enemy.position},
                             *goal);
}

bool Outnumbers(const Team& team, const Contact& enemy, float odds) {
  const int enemies = team.EnemiesNear(enemy.position, team.tactics().farthest_flank_meters);
  return odds * static_cast<float>(enemies) <= static_cast<float>(team.size());
}

bool TryFlank(const Team& team, const Contact& enemy) {
  const Soldier& leader = team.leader;
  const SquadTactics& tactics = team.tactics();
  const float meters = Distance(team.Center(), enemy.position);
  // One who ran out of sight cannot be fixed, and would meet the flankers one at a time.
  const bool ran_off =
      enemy.appearance.motion == Motion::kRunning && enemy.appearance.cover == CoverUse::kNone;
  if (!tactics.fix_and_flank || ran_off ||
      leader.SecondsSince(team.squad.stakeout.since) < tactics.flank_after_seconds ||
      meters > team.tactics().farthest_flank_meters || meters < tactics.flank_meters ||
      !Outnumbers(team, enemy, tactics.flank_odds))
    return false;
  if (BeginFlanking(team, enemy)) return true;
  team.squad.stakeout.since = leader.now();
  return false;
}

void TryAdvance(const Team& team, const Contact& enemy) {
  const Soldier& leader = team.leader;
  const Order& order = leader.mind.orders.order;
  if (!team.tactics().bounding_overwatch || order.kind != OrderKind::kAdvance ||
      IsClosing(team, enemy) || IsEnemyAtHand(team) ||
      !Outnumbers(team, enemy, team.tactics().advance_odds))
    return;

  // The first enemy to be seen may be one of many.
  constexpr float kSizingUpSeconds = 3;
  if (leader.IsInFirefight() && leader.SecondsSince(team.squad.firefight.began) < kSizingUpSeconds)
    return;

  // An enemy behind the squad does not draw it back from its goal.
  const Vec2 way = Flat(order.goal - leader.position());
  const bool passed =
      Dot(way, Flat(enemy.position - leader.position())) < 0 && Length(way) > kNeighborhoodMeters;
  const std::optional<NavPoint> goal =
      leader.navmesh().Nearest(passed ? order.goal : enemy.position, 3);
  const Plan plan{.maneuver = Maneuver::kAdvance,
                  .reason = "an enemy is ahead of its advance, beyond assault range",
                  .threat = enemy.position};
  if (!goal || !BeginBounds(team, plan, *goal))
    team.squad.rest_until = leader.now() + leader.Ticks(team.tactics().retry_seconds);
}

void ChooseCombatPlan(const Team& team, const Contact* enemy) {
  const Soldier& leader = team.leader;
  if (leader.mind.IsPullingBack()) {
    if (leader.now() >= team.squad.stand_until) BeginOrderedRetreat(team, enemy);
    return;
  }
  const bool is_free = enemy != nullptr && !leader.zone && leader.now() >= team.squad.rest_until;
  if (is_free && TryRetreat(team, *enemy)) return;
  if (!leader.HoldsItsGround()) {
    if (is_free && !TryFlank(team, *enemy)) TryAdvance(team, *enemy);
  } else if (!(is_free && BeginEnvelopment(team)) && team.plan().maneuver != Maneuver::kFirefight) {
    team.Begin({.maneuver = Maneuver::kFirefight,
                .reason = "the enemy is too many to rush, so it fights from posts"});
  }
}

void ContinueAdvance(const Team& team) {
  Plan& plan = team.plan();
  const Contact* enemy = EnemyNearest(team.leader, plan.threat, kKeptDownSeconds);
  if (enemy == nullptr) {
    team.End("it has lost contact", 0);
  } else if (IsEnemyAtHand(team)) {
    team.End("the enemy is within assault range", 1);
  } else if (!Outnumbers(team, *enemy, team.tactics().advance_odds) ||
             team.leader.HoldsItsGround()) {
    team.End("the enemy is too many to bound into", team.tactics().retry_seconds);
  } else if (!plan.moving && TryFlank(team, *enemy)) {
    return;
  } else if (Distance(enemy->position, plan.threat) > kThreatMovedMeters) {
    team.End("the enemy is somewhere else now", 0);
  } else {
    plan.threat = enemy->position;
    ContinueBounds(team);
  }
}

void ContinueCombatPlan(const Team& team) {
  Plan& plan = team.plan();
  if (plan.order_number != team.leader.mind.orders.order.number) {
    team.End("it has a new order", 0);
    team.squad.stand_until = 0;
  } else if ((team.leader.mind.arbiter.allowed & team.leader.context.ai.plan_skills) == 0) {
    team.End("its leader has lost the skill", 0);
  } else if (team.size() < 2) {
    team.End("nobody is left to cover a move", 1);
  } else if (plan.maneuver == Maneuver::kFixAndFlank) {
    ContinueFlanking(team);
  } else if (plan.maneuver == Maneuver::kEnvelop) {
    ContinueEnvelopment(team);
  } else if (plan.maneuver == Maneuver::kFirefight) {
    if (team.leader.HoldsItsGround()) return;
    team.End(team.leader.IsInFirefight() ? "it has the upper hand" : "it has no front to hold", 0);
  } else if (plan.maneuver == Maneuver::kAdvance) {
    ContinueAdvance(team);
  } else {
    if (const Contact* enemy = EnemyToPlanOn(team.leader)) plan.threat = enemy->position;
    ContinueBounds(team);
  }
}

}  // namespace

const Contact* EnemyToPlanOn(const Soldier& leader) {
  return EnemyNearest(leader, leader.position(), kPlanNewsSeconds);
}

bool IsCombatPlan(const Plan& plan) {
  return plan.maneuver == Maneuver::kAdvance || plan.maneuver == Maneuver::kPullBack ||
         plan.maneuver == Maneuver::kFixAndFlank || plan.maneuver == Maneuver::kFirefight ||
         plan.maneuver == Maneuver::kEnvelop;
}

void PlanCombat(const Team& team, const Contact* enemy) {
  if (enemy != nullptr) KeepStakeout(team, *enemy);
  if (IsCombatPlan(team.plan())) ContinueCombatPlan(team);
  const bool is_open = !IsCombatPlan(team.plan()) || team.plan().maneuver == Maneuver::kFirefight;
  if (is_open && team.size() > 1) ChooseCombatPlan(team, enemy);
}

}  // namespace enfilade
