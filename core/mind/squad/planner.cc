#include "core/mind/squad/planner.h"

#include <algorithm>

#include "core/base/trig.h"
#include "core/mind/navigation/zones.h"
#include "core/mind/positions/search.h"
#include "core/mind/squad/maneuvers.h"
#include "core/mind/squad/reports.h"

namespace enfilade {
namespace {

constexpr float kOnePlaceMeters = 4;
constexpr float kThreatMovedMeters = 20;
constexpr float kNeighborhoodMeters = 30;

bool SharesOrders(const StandingOrders& a, const StandingOrders& b) {
  return a.order.kind == b.order.kind && a.order.goal == b.order.goal && a.patrol == b.patrol &&
         a.zone == b.zone;
}

// Gathers the members who can take part in a plan. The others lose their assignments.
Team GatherTeam(MutableSoldier& leader, std::span<Member> members, Squad& squad, SkillSet skills,
                float meters) {
  size_t count = 1;
  for (Member& member : members.subspan(1)) {
    if ((member.mind->arbiter.allowed & skills) != 0 &&
        SharesOrders(member.mind->orders, leader.mind.orders) &&
        Distance(member.position(), leader.position()) <= meters) {
      std::swap(members[count++], member);
    } else {
      member.assignment() = {};
    }
  }
  return {leader, squad, members.first(count)};
}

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

const Contact* EnemyToPlanOn(const Soldier& leader) {
  return EnemyNearest(leader, leader.position(), kPlanNewsSeconds);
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

void SearchInElements(const Team& team) {
  if (team.plan().maneuver != Maneuver::kSearch) {
    team.Begin({.maneuver = Maneuver::kSearch, .reason = "it has reached its goal"});
    team.Split({1, 0});
  }
  const bool split = team.tactics().split_search && team.size() >= 4;
  std::array<Slot, 2> firsts = {kNoSlot, kNoSlot};
  for (const Member& member : team.members) {
    Slot& first = firsts[split ? member.assignment().element : 0];
    if (first == kNoSlot) first = member.self.slot;
    const int side = member.assignment().element == 0 ? -1 : 1;
    team.Assign(
        member,
        {.role = Role::kSearch, .buddy = first, .side = static_cast<int8_t>(split ? side : 0)});
  }
}

// The posts stand until the zone, the numbers or the bearing of the threat change.
void HoldZone(const Team& team) {
  constexpr float kCosineOfNewBearing = 0.7F;
  const Soldier& leader = team.leader;
  const Vec3 middle = leader.zone.value_or(Cylinder()).base;
  const Contact* threat = leader.target;
  if (threat == nullptr)
    threat = leader.mind.beliefs.Disturbance(leader.now() - leader.Ticks(kPlanNewsSeconds));

  Plan& plan = team.plan();
  const auto is_posted = [&](const Member& member) {
    return member.assignment().role == Role::kGuard &&
           leader.zone->Contains(member.assignment().place.at.position);
  };
  const bool was_wary = plan.threat != middle;
  const bool same_bearing =
      threat == nullptr || Dot(Normalized(Flat(threat->position - middle)),
                               Normalized(Flat(plan.threat - middle))) > kCosineOfNewBearing;
  const bool unchanged =
      plan.maneuver == Maneuver::kHoldZone && was_wary == (threat != nullptr) && same_bearing;
  if (unchanged && (std::ranges::all_of(team.members, is_posted) ||
                    leader.SecondsSince(plan.stage_began) < team.tactics().retry_seconds))
    return;
  if (plan.maneuver == Maneuver::kHoldZone && leader.SecondsSince(plan.stage_began) < 2) return;

  team.Begin({.maneuver = Maneuver::kHoldZone,
              .reason = threat != nullptr ? "it knows from where its zone is threatened"
                                          : "it has a zone to hold",
              .threat = threat != nullptr ? threat->position : middle});
  PostGuards(team, threat != nullptr ? std::optional(threat->position) : std::nullopt);
}

bool HasZoneToHold(const Soldier& leader) {
  const StandingOrders& orders = leader.mind.orders;
  if (!leader.zone || leader.mind.IsPullingBack()) return false;
  if (orders.zone != kNoZone && !leader.context.zones[orders.zone].follow.empty()) return false;
  return orders.order.kind == OrderKind::kPullBack ||
         (orders.order.kind == OrderKind::kNone && orders.patrol < 0);
}

bool IsCombatPlan(const Plan& plan) {
  return plan.maneuver == Maneuver::kAdvance || plan.maneuver == Maneuver::kPullBack ||
         plan.maneuver == Maneuver::kFixAndFlank || plan.maneuver == Maneuver::kFirefight ||
         plan.maneuver == Maneuver::kEnvelop;
}

// Those who hold a zone or live indoors are defenders, and clear nothing. Those who hunt in a
// mode have no time to.
bool MayClearRooms(const Soldier& leader) {
  const Mind& mind = leader.mind;
  return leader.tactics().clears_rooms && leader.HasSkillIn(leader.context.ai.drill_skills) &&
         !leader.zone && leader.order == nullptr &&
         mind.orders.order.kind != OrderKind::kPullBack && !mind.task.running() &&
         (mind.orders.order.kind == OrderKind::kAdvance ||
          !leader.regions()[leader.regions().RegionOf(mind.post.at)].indoors);
}

// Whether the squad is clearing a room in this turn.
bool RunClearing(MutableSoldier& leader, std::span<Member> members, Squad& squad) {
  const bool clearing = squad.plan.maneuver == Maneuver::kClear;
  // A drill is for a few who hide. Against as many as the squad, it only bunches it in a doorway.
  constexpr int kTooManyForADrill = 3;
  const bool is_outmatched =
      leader.HoldsItsGround() && squad.firefight.enemies >= kTooManyForADrill;
  if (!clearing) {
    // It breaks off a firefight only when that has settled into a stalemate.
    const auto fights = [](const Member& member) { return member.announcement->sees_target; };
    const bool stalemate = squad.stakeout.enemy != kNoTrack &&
                           leader.SecondsSince(squad.stakeout.since) > kPlanNewsSeconds;
    const bool is_free = !IsCombatPlan(squad.plan) || squad.plan.maneuver == Maneuver::kAdvance ||
                         squad.plan.maneuver == Maneuver::kFirefight;
    if (!is_free || is_outmatched || leader.now() < squad.rest_until ||
        (!stalemate && std::ranges::any_of(members, fights)) || !MayClearRooms(leader))
      return false;
  }
  const auto can_drill = [&](const Member& member) {
    return (member.mind->arbiter.allowed & leader.context.ai.drill_skills) != 0;
  };
  if (!clearing && std::ranges::count_if(members, can_drill) < 2) return false;
  const Team team = GatherTeam(leader, members, squad, leader.context.ai.drill_skills,
                               leader.archetype.reports.range_meters);
  if (!clearing) return team.size() > 1 && BeginNextRoom(team);

  if (squad.plan.order_number != leader.mind.orders.order.number || !MayClearRooms(leader)) {
    team.End("it has a new order", 0);
  } else if (team.size() < 2) {
    team.End("nobody is left to cover a move", 1);
  } else if (is_outmatched) {
    team.End("the enemy is too many for a drill", 0);
  } else if (leader.IsInFirefight() &&
             leader.regions().opening(squad.plan.drill.ways[0]).kind == OpeningKind::kStairwell) {
    team.End("stairs that are held would take it one at a time", team.tactics().stalled_seconds);
  } else {
    ContinueDrill(team);
  }
  return squad.plan.maneuver == Maneuver::kClear;
}

void RunCombatPlans(MutableSoldier& leader, std::span<Member> members, Squad& squad) {
  const SkillSet plan_skills = leader.context.ai.plan_skills;
  const Contact* enemy = EnemyToPlanOn(leader);
  const bool troubled = enemy != nullptr || leader.mind.IsPullingBack() || leader.HoldsItsGround();
  const bool may_plan = leader.HasSkillIn(plan_skills) && troubled && !HasZoneToHold(leader);
  if (!IsCombatPlan(squad.plan) && !may_plan) return;
  const Team team =
      GatherTeam(leader, members, squad, plan_skills, leader.archetype.reports.range_meters);
  if (enemy != nullptr) KeepStakeout(team, *enemy);
  if (IsCombatPlan(squad.plan)) ContinueCombatPlan(team);
  const bool is_open = !IsCombatPlan(squad.plan) || squad.plan.maneuver == Maneuver::kFirefight;
  if (is_open && team.size() > 1) ChooseCombatPlan(team, enemy);
}

// All who have the skill and can hear the leader take part, whatever their orders.
void RunFirefight(MutableSoldier& leader, std::span<Member> members, Squad& squad) {
  if (leader.now() < squad.firefight.melee_until) return;
  const SkillSet skills = leader.HasSkillIn(leader.context.ai.firefight_skills)
                              ? leader.context.ai.firefight_skills
                              : 0;
  size_t count = 1;
  for (Member& member : members.subspan(1)) {
    if ((member.mind->arbiter.allowed & skills) != 0 &&
        Distance(member.position(), leader.position()) <= leader.archetype.reports.range_meters) {
      std::swap(members[count++], member);
    } else {
      member.mind->fire_orders = {};
    }
  }
  GiveFireOrders({leader, squad, members.first(count)});
}

bool IsPlayingForAnObjective(const Soldier& leader) {
  return leader.order != nullptr && leader.order->job != Job::kHunt;
}

// Set-piece fights take longer than an objective can wait, and its commander does the manoeuvring.
void KeepToReports(const Team& team) {
  team.squad.firefight = {};
  if (team.plan().maneuver != Maneuver::kNone) team.End("it has an objective", 0);
  for (const Member& member : team.members) member.assignment() = {};
}

void RunOutOfCombat(MutableSoldier& leader, std::span<Member> members, Squad& squad) {
  const AiModel& ai = leader.context.ai;
  const SquadTactics& tactics = leader.tactics();
  const SkillSet allowed = leader.mind.arbiter.allowed;
  const float voice_meters = leader.archetype.reports.range_meters;
  const bool forms = (allowed & ai.formation_skills) != 0;

  if (forms && tactics.holds_zone && HasZoneToHold(leader)) {
    HoldZone(GatherTeam(leader, members, squad, ai.formation_skills, voice_meters));
    return;
  }
  if (members.front().announcement->searching && (allowed & ai.plan_skills) != 0) {
    SearchInElements(GatherTeam(leader, members, squad, ai.plan_skills, voice_meters));
    return;
  }

  const float file_meters =
      kNeighborhoodMeters + tactics.spacing_meters * static_cast<float>(members.size());
  const bool calm =
      leader.mind.arbiter.band == Band::kAmbient && !members.front().announcement->searching;
  const Team team = GatherTeam(leader, members, squad, forms && calm ? ai.formation_skills : 0,
                               std::min(voice_meters, file_meters));
  if (squad.plan.maneuver != Maneuver::kNone) team.End("it has other things to do", 0);
  if (team.size() > 1) {
    KeepFormation(team, tactics.spacing_meters);
  } else {
    leader.mind.assignment = {};
    squad.trail.crumbs.clear();
  }
}

}  // namespace

Slot LeaderOf(const Squad& squad, std::span<const Member> members) {
  const auto leads = [&](const Member& member) { return member.self.slot == squad.leader; };
  return std::ranges::any_of(members, leads) ? squad.leader : members.front().self.slot;
}

void RunSquad(MutableSoldier& leader, std::span<Member> members, Squad& squad) {
  ExchangeReports(leader.context.rules, leader.now(), members, squad.reports);
  squad.leader = leader.self.slot;
  const auto leads = [&](const Member& member) { return member.self.slot == squad.leader; };
  const auto first = std::ranges::find_if(members, leads);
  std::rotate(members.begin(), first, first + 1);
  LocateZone(leader);
  leader.target = leader.mind.beliefs.Find(leader.mind.target.track);

  if (members.front().announcement->searching)
    squad.reached_order = leader.mind.orders.order.number;
  if (IsPlayingForAnObjective(leader)) return KeepToReports({leader, squad, members});
  RunFirefight(leader, members, squad);
  if (!RunClearing(leader, members, squad)) {
    RunCombatPlans(leader, members, squad);
    if (!IsCombatPlan(squad.plan)) RunOutOfCombat(leader, members, squad);
  }
  for (const Member& member : members) {
    const Assignment& assignment = member.assignment();
    if (assignment.tick == leader.now() && assignment.role != Role::kSearch)
      member.activity->Wake();
  }
}

}  // namespace enfilade
