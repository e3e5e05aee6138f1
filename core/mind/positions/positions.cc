#include "core/mind/positions/positions.h"

#include <algorithm>

#include "core/mind/combat/fire_control.h"
#include "core/mind/navigation/navigator.h"
#include "core/mind/positions/hiding.h"
#include "core/mind/positions/position_choice.h"
#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

constexpr float kClosingSpeed = 1;
// A smaller move, by anyone, is no cause to choose again.
constexpr float kMovedMeters = 2;

FightMood UpdateMood(const Soldier& soldier, const Contact& target, Position& position) {
  const Vec2 to_me = Normalized(Flat(soldier.position() - target.position));
  if (target.visible && Dot(target.appearance.velocity, to_me) > kClosingSpeed)
    position.closing_tick = soldier.now();
  const Beliefs& beliefs = soldier.mind.beliefs;
  position.effect_tick =
      std::max({position.effect_tick, beliefs.hurt_tick, beliefs.death_seen_tick});
  const bool is_closing =
      soldier.now() - position.closing_tick <= soldier.Ticks(soldier.behavior.closing_seconds);
  if (soldier.HoldsItsGround()) return {.attracted = false, .charged = is_closing};
  return {.attracted = !is_closing,
          .pressing = soldier.now() - position.effect_tick > soldier.behavior.press_after_ticks,
          .charged = is_closing};
}

// In a melee the target keeps changing and no place stays good, so it looks for a better one less
// often.
Tick ChoiceTicks(const Soldier& soldier) {
  const int squad = soldier.mind.orders.squad;
  const bool in_melee =
      squad != kNoSquad && soldier.now() <= soldier.context.squads[squad].firefight.melee_until;
  return soldier.Ticks(soldier.behavior.choice_seconds) * (in_melee ? 2 : 1);
}

// Whether an enemy other than the target sees it from well off to one side.
bool IsInCrossfire(const Soldier& soldier, const Contact& target) {
  constexpr float kCosineOfOneSide = 0.5F;
  const Vec2 ahead = Normalized(Flat(target.position - soldier.position()));
  return std::ranges::any_of(soldier.mind.beliefs.contacts, [&](const Contact& contact) {
    const Vec2 way = Flat(contact.position - soldier.position());
    return contact.visible && Dot(way, ahead) < kCosineOfOneSide * Length(way);
  });
}

// Out of cover it has no shot once the target is hidden. In cover it hides from him by turns.
bool HasLostItsShot(const Soldier& soldier, const Contact& target) {
  constexpr float kLongestHideSeconds = 2.5F;
  if (soldier.mind.navigator.under_way()) return false;
  // A friend who is only crossing the lane is gone sooner than this.
  constexpr float kCrossingSeconds = 0.5F;
  const FireControl& control = soldier.activity.fire_control;
  if (HasGivenUpOnGlass(soldier)) return true;
  if (control.lane_blocked)
    return control.crowded_since == kNever ||
           soldier.SecondsSince(control.crowded_since) >= kCrossingSeconds;
  if (target.visible) return false;
  return !soldier.HoldsCover() || soldier.SecondsSince(target.seen_tick) > kLongestHideSeconds;
}

Circumstances CircumstancesOf(const Soldier& soldier, const Contact& target, FightMood mood) {
  const Mind& mind = soldier.mind;
  Circumstances now{.target = target.position, .own = soldier.position(), .facts = 1};
  soldier.blackboard.ForEachNear(
      soldier.position(), 2 * soldier.behavior.friend_repel_meters, [&](const Teammate& teammate) {
        // Whole metres add up alike in any order.
        if (teammate.slot != soldier.self.slot)
          now.friends += glm::floor(teammate.announcement.destination.position);
      });
  for (const bool fact :
       {mood.attracted, mood.pressing, soldier.self.pinned, IsInCrossfire(soldier, target),
        IsInHoldTime(soldier), mind.assignment.relied_on, mind.assignment.retreating,
        mind.assignment.role == Role::kFlank,
        NearnessToBursts(mind.projectiles, mind.position.at.position, soldier.now()) > 0})
    now.facts = now.facts << 1 | (fact ? 1 : 0);
  return now;
}

// The farther off the target is, the farther he may move before it matters.
bool HasTargetMoved(const Soldier& soldier, const Contact& target) {
  constexpr float kShareOfRange = 0.15F;
  return Distance(target.position, soldier.mind.position.chosen_in.target) >
         std::max(kMovedMeters, kShareOfRange * Distance(target.position, soldier.position()));
}

// Whether the target has come round the side of its cover, or too near for comfort.
bool IsOutflanked(const Soldier& soldier, const Contact& target) {
  constexpr float kWellCoveredCosine = 0.6F;
  const Position& position = soldier.mind.position;
  const Vec2 way = Flat(target.position - position.at.position);
  if (!HasTargetMoved(soldier, target)) return false;
  return Length(way) < 2 * soldier.behavior.enemy_repel_meters ||
         (position.cover != kNoCover &&
          Dot(soldier.covers()[position.cover].facing, way) < kWellCoveredCosine * Length(way));
}

// Whether the place that it holds may no longer do at all.
bool MayHaveFailed(const Soldier& soldier, const Contact& target) {
  const Position& position = soldier.mind.position;
  const bool fell_short = !soldier.mind.navigator.under_way() &&
                          Distance(soldier.position(), position.at.position) > kMovedMeters;
  return !position.chosen || position.chosen_in.facts == 0 || fell_short ||
         !soldier.MayStandAt(position.at.position) || HasLostItsShot(soldier, target) ||
         IsOutflanked(soldier, target);
}

// It chooses again only if something has changed: after the behaviour's interval if its place may
// have failed, and otherwise after two, and once the hold time is over.
bool HasCauseToChoose(const Soldier& soldier, const Contact& target, FightMood mood) {
  const Position& position = soldier.mind.position;
  if (soldier.reviewing || (position.chosen && soldier.now() < position.next_choice)) return false;
  if (MayHaveFailed(soldier, target)) return true;
  const Tick interval = soldier.Ticks(soldier.behavior.choice_seconds);
  if (IsInHoldTime(soldier) || soldier.now() < position.next_choice + interval) return false;
  if (HasTargetMoved(soldier, target)) return true;
  const Circumstances& then = position.chosen_in;
  const Circumstances now = CircumstancesOf(soldier, target, mood);
  return now.facts != then.facts || Distance(now.friends, then.friends) > kMovedMeters ||
         Distance(now.own, then.own) > kMovedMeters;
}

Journey JourneyTo(const Position& position, Gait gait) {
  return {
      .goal = position.at, .gait = gait, .arrive_meters = 0.2F, .urgent = true, .tactical = true};
}

void Adopt(MutableSoldier& soldier, const PositionCandidate& choice,
           std::span<const NavPoint> way) {
  Position& position = soldier.mind.position;
  const bool staying = choice.cover == kNoCover && choice.at.position == soldier.position();
  position.chosen = true;
  position.at = choice.at;
  position.cover = choice.cover;
  position.point = choice.point;
  position.assigned = false;
  // A soldier who merely stays where it is does not start the hold time.
  position.chosen_tick = staying ? kLongAgo : soldier.now();
  Halt(soldier.mind.navigator);
  if (!way.empty()) GoAlong(soldier, JourneyTo(position, Gait::kRun), way);
  if (!staying)
    soldier.requests.places.push_back(
        {soldier.self.faction, choice.at.position, soldier.self.slot});
}

// Between choices another place may score higher than the one that it holds.
void MarkHeldPlace(const Soldier& soldier) {
  std::vector<PositionRecord>& records = soldier.why->positions;
  const Vec3 held = soldier.mind.position.at.position;
  const auto record = std::ranges::find(records, held, &PositionRecord::position);
  if (record != records.end()) record->chosen = true;
}

void CancelWayToOldPosition(SuspendedSkill& skill) { skill.was_under_way &= !skill.holds_position; }

}  // namespace

void KeepPosition(MutableSoldier& soldier) {
  Position& position = soldier.mind.position;
  if (position.kept_tick == kLongAgo) position.effect_tick = soldier.now();
  position.kept_tick = soldier.now();
}

void TakePosition(MutableSoldier& soldier, NavPoint at, CoverId cover) {
  KeepPosition(soldier);
  Position& position = soldier.mind.position;
  position.next_choice = soldier.now() + soldier.Ticks(soldier.behavior.choice_seconds);
  if (position.chosen && position.at.position == at.position && position.cover == cover) return;
  position.chosen = true;
  position.at = at;
  position.cover = cover;
  position.point = kNoPoint;
  position.assigned = true;
  position.came_from = soldier.position();
  position.chosen_in = {};
  position.chosen_tick = soldier.now();
  Halt(soldier.mind.navigator);
}

void ShiftPosition(MutableSoldier& soldier, NavPoint at) {
  Position& position = soldier.mind.position;
  if (position.chosen && position.assigned) return;
  TakePosition(soldier, at, kNoCover);
  position.assigned = false;
  CancelWayToOldPosition(soldier.mind.arbiter.suspended);
}

void ClaimPosition(MutableSoldier& soldier, NavPoint at, CoverId cover) {
  TakePosition(soldier, at, cover);
  soldier.requests.places.push_back({soldier.self.faction, at.position, soldier.self.slot});
}

void AbandonPositionFor(MutableSoldier& soldier, const Place& refuge) {
  ClaimPosition(soldier, refuge.at, refuge.cover);
  CancelWayToOldPosition(soldier.mind.arbiter.suspended);
}

void ChoosePosition(MutableSoldier& soldier, const Contact& target) {
  KeepPosition(soldier);
  Position& position = soldier.mind.position;
  const FightMood mood = UpdateMood(soldier, target, position);
  if (HasCauseToChoose(soldier, target, mood)) {
    const auto [choice, way] = BestPosition(soldier, target, mood);
    position.next_choice = soldier.now() + ChoiceTicks(soldier);
    if (!choice.held) Adopt(soldier, choice, way);
    position.chosen_in = CircumstancesOf(soldier, target, mood);
  } else if (soldier.why != nullptr) {
    BestPosition(soldier, target, mood);  // Only for the explanation.
  }
  if (soldier.why != nullptr) MarkHeldPlace(soldier);
}

void FightInTheOpen(MutableSoldier& soldier, const Contact& target, bool walks) {
  // With no shot from anywhere in reach, it makes for the target, which must lead round the glass.
  const Position& position = soldier.mind.position;
  const bool is_stumped = HasGivenUpOnGlass(soldier) && soldier.behavior.open_move_meters > 0;
  if (is_stumped && !position.chosen && soldier.mind.navigator.under_way()) return;
  const Tick next_choice = position.next_choice;
  ChoosePosition(soldier, target);
  if (is_stumped && position.next_choice != next_choice &&
      IsBehindGlass(soldier, FiringEye(soldier, {position.at, position.cover}),
                    target.aim_point())) {
    GoNear(soldier, target.position, {.arrive_meters = 2});
    soldier.mind.position = {};
    return;
  }
  const bool at_liberty = !soldier.zone || soldier.zone->Contains(soldier.position());
  ReachPosition(soldier, walks && at_liberty ? Gait::kWalk : Gait::kRun, 0.7F);
}

bool ReachPosition(MutableSoldier& soldier, Gait gait, float meters) {
  Position& position = soldier.mind.position;
  Navigator& navigator = soldier.mind.navigator;
  if (!position.chosen) return false;
  if (navigator.under_way()) {
    navigator.journey.gait = gait;
    return false;
  }
  if (Distance(soldier.position(), position.at.position) <= meters) return true;
  if (navigator.progress == Progress::kIdle) GoTo(soldier, JourneyTo(position, gait));
  // Otherwise the journey ended short, or it was pushed away, and the next choice starts afresh.
  return false;
}

}  // namespace enfilade
