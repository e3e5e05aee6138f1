#include "core/mind/skills/combat/melee.h"

#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

constexpr float kLostVictimSeconds = 1.5F;
constexpr float kChaseSeconds = 0.3F;
constexpr float kPressOnSeconds = 0.7F;

// Those with an older claim to strike at the target.
int AttackersAhead(const Soldier& soldier, Tick own_since) {
  int count = 0;
  soldier.blackboard.ForEachTargeting(soldier.target->track, [&](const Teammate& teammate) {
    const Tick since = teammate.announcement.brawling_since;
    if (teammate.slot != soldier.self.slot && since != kNever &&
        std::pair(since, teammate.slot) < std::pair(own_since, soldier.self.slot))
      ++count;
  });
  return count;
}

void Chase(Soldier& soldier, Melee::Memory& memory) {
  if (soldier.mind.navigator.progress == Progress::kFailed && !soldier.zone)
    GiveUpOnTarget(soldier);
  if (soldier.now() < memory.next_route) return;
  memory.next_route = soldier.now() + soldier.Ticks(kChaseSeconds);
  const Contact& target = *soldier.target;
  const Journey journey{.arrive_meters = 0.8F, .urgent = true};
  const std::optional<NavPoint> ground = soldier.navmesh().Nearest(target.position, 0.6F);
  if (!ground) {
    GoNear(soldier, target.position, journey);
    return;
  }
  // It makes for where he will be.
  Journey ahead = journey;
  ahead.goal = soldier.navmesh().Slide(*ground, target.appearance.velocity * kChaseSeconds,
                                       soldier.faction.overlay);
  GoTo(soldier, ahead);
}

}  // namespace

Melee::Melee(const SkillSettings& settings)
    : range_meters_(settings.Number("range")),
      most_attackers_(static_cast<int>(settings.Number("attackers_per_player"))),
      waiting_meters_(settings.Number("waiting_distance")) {}

Bid Melee::Wants(const Soldier& soldier, const Memory& memory) const {
  const Contact* target = soldier.target;
  if (target == nullptr) return Pass("it has no target");
  if (soldier.SecondsSince(target->seen_tick) > kLostVictimSeconds)
    return Pass("its target has been hidden for too long");
  if (IsTargetOutOfReach(soldier)) return Pass("it cannot reach its target");
  if (!soldier.armed()) return {0.9F, "it has a target to strike"};
  if (IsAtHand(soldier)) return {0.9F, "its target is near enough to strike"};
  if (memory.victim == target->track && soldier.SecondsSince(memory.at_hand_tick) < kPressOnSeconds)
    return {0.9F, "its target was near enough to strike a moment ago"};
  return Pass("its target is better shot at");
}

bool Melee::IsAtHand(const Soldier& soldier) const {
  return Distance(soldier.position(), soldier.target->position) <= range_meters_ &&
         soldier.CanWalk(soldier.here(), soldier.target->position);
}

// A turn begins within the waiting distance, and ends when its blow is over.
bool Melee::HasTurn(const Soldier& soldier, Memory& memory) const {
  const Contact& target = *soldier.target;
  if (!target.appearance.is_player) return true;
  const float meters = Distance(soldier.position(), target.position);
  const bool spent = memory.has_swung && !soldier.self.swinging;
  if (spent || meters > 2 * waiting_meters_ ||
      AttackersAhead(soldier, memory.turn_since) >= most_attackers_) {
    // Those who have been waiting get the first chance.
    if (spent) memory.next_turn = soldier.now() + 2;
    memory.turn_since = kNever;
    memory.has_swung = false;
    return false;
  }
  if (memory.turn_since == kNever && soldier.now() >= memory.next_turn &&
      meters <= waiting_meters_ + 1)
    memory.turn_since = soldier.now();
  // A friend may have claimed it in the same tick, which the board shows only in the next.
  return memory.turn_since < soldier.now();
}

void Melee::Update(Soldier& soldier, Memory& memory) const {
  const Contact& target = *soldier.target;
  if (memory.victim != target.track) memory = {.victim = target.track};
  if (soldier.armed() && IsAtHand(soldier)) memory.at_hand_tick = soldier.now();
  const bool has_turn = HasTurn(soldier, memory);
  soldier.announcement.brawling_since = memory.turn_since;
  const float meters = Distance(soldier.position(), target.position);
  const float reach_meters = soldier.archetype.strike.reach_meters;
  if (meters < 2 * waiting_meters_) LookAt(soldier, target.aim_point());

  if (soldier.self.swinging) {
    Halt(soldier.mind.navigator);
  } else if (has_turn && target.visible && meters < 0.75F * reach_meters) {
    Halt(soldier.mind.navigator);
    soldier.intent.strike = true;
    memory.has_swung = true;
  } else if (has_turn || meters > waiting_meters_) {
    Chase(soldier, memory);
  } else {
    Halt(soldier.mind.navigator);
    // It leaves room for the one whose turn it is.
    if (meters < waiting_meters_ - 1)
      StepTo(soldier, soldier.position() + Normalized(soldier.position() - target.position));
  }
  if (soldier.why == nullptr) return;
  soldier.why->trigger = has_turn ? "closing to strike" : "waiting for its turn";
  if (soldier.self.swinging) soldier.why->trigger = "striking";
}

}  // namespace enfilade
