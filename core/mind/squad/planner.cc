#include "core/mind/squad/planner.h"

#include <algorithm>

#include "core/mind/navigation/zones.h"
#include "core/mind/squad/maneuvers.h"
#include "core/mind/squad/reports.h"

namespace enfilade {
namespace {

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
  // A drill is for a few who hide. Against more, it only bunches the squad in a doorway.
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
  PlanCombat(GatherTeam(leader, members, squad, plan_skills, leader.archetype.reports.range_meters),
             enemy);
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

  constexpr float kFarthestStragglerMeters = 30;
  const float file_meters =
      kFarthestStragglerMeters + tactics.spacing_meters * static_cast<float>(members.size());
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
