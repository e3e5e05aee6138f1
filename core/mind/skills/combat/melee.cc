// melee: closes, winds up and strikes. Attackers take turns at a player.

#include "core/mind/skills/skill.h"

namespace enfilade::melee_skill {

struct Memory {
  Track victim = kNoTrack;
  Tick turn_since = kNever;  // kNever while it waits
  Tick next_turn = 0;
  Tick next_route = 0;
  bool has_swung = false;  // In this turn

  ENFILADE_FIELDS(Memory, (1, victim), (2, turn_since), (3, next_turn), (4, next_route),
                  (5, has_swung));
};

constexpr float kChaseSeconds = 0.3F;

// Counts the friends who have an older claim to strike at the target.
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

void Chase(const Soldier& soldier, Actions& act, Memory& memory) {
  if (soldier.mind.navigator.progress == Progress::kFailed && !soldier.zone)
    act.SayTargetIsOutOfReach();
  if (soldier.now() < memory.next_route) return;
  memory.next_route = soldier.now() + soldier.Ticks(kChaseSeconds);
  const Contact& target = *soldier.target;
  const Journey journey{.arrive_meters = 0.8F, .urgent = true};
  const std::optional<NavPoint> ground = soldier.navmesh().Nearest(target.position, 0.6F);
  if (!ground) {
    act.GoNear(target.position, journey);
    return;
  }
  // The soldier heads for where the target will be.
  Journey ahead = journey;
  ahead.goal = soldier.Slide(*ground, target.appearance.velocity * kChaseSeconds);
  act.GoTo(ahead);
}

class Melee : public SkillBase {
 public:
  static constexpr SkillTraits kTraits{.strikes = true};

  using SkillBase::SkillBase;

  Bid Wants(const Soldier& soldier, const Memory& /*memory*/) const {
    const Contact* target = soldier.target;
    if (target == nullptr) return Pass("it has no target");
    if (IsTargetOutOfReach(soldier)) return Pass("it cannot reach its target");
    if (soldier.SecondsSince(target->seen_tick) > lost_victim_seconds_)
      return Fade("its target has been hidden for too long");
    if (soldier.armed() && !IsAtHand(soldier)) return Fade("its target is better shot at");
    if (!target->visible) return CarryOn("its target was in sight a moment ago");
    return Want(soldier.armed() ? "its target is near enough to strike"
                                : "it has a target to strike");
  }

  void Update(const Soldier& soldier, Actions& act, Memory& memory) const {
    const Contact& target = *soldier.target;
    if (memory.victim != target.track) memory = {.victim = target.track};

    const bool has_turn = HasTurn(soldier, memory);
    act.ClaimTurnToStrike(memory.turn_since);
    const float meters = Distance(soldier.position(), target.position);
    const float reach_meters = soldier.archetype.strike.reach_meters;
    if (meters < 2 * waiting_meters_) {
      act.LookAt(target.aim_point());
      act.ThinkAgainNextTick();
    }

    if (soldier.self.swinging) {
      act.Halt();
    } else if (has_turn && target.visible && meters < 0.75F * reach_meters) {
      act.Halt();
      act.Strike();
      memory.has_swung = true;
    } else if (has_turn || meters > waiting_meters_) {
      Chase(soldier, act, memory);
    } else {
      act.Halt();
      // It leaves room for the one whose turn it is.
      if (meters < waiting_meters_ - 1)
        act.StepTo(soldier.position() + Normalized(soldier.position() - target.position));
    }
    if (soldier.why == nullptr) return;
    soldier.why->trigger = has_turn ? "closing to strike" : "waiting for its turn";
    if (soldier.self.swinging) soldier.why->trigger = "striking";
  }

 private:
  bool IsAtHand(const Soldier& soldier) const {
    return Distance(soldier.position(), soldier.target->position) <= range_meters_ &&
           soldier.CanWalk(soldier.here(), soldier.target->position);
  }

  // A turn begins within the waiting distance, and ends when its blow is over.
  bool HasTurn(const Soldier& soldier, Memory& memory) const {
    const Contact& target = *soldier.target;
    if (!target.appearance.is_player) return true;
    const float meters = Distance(soldier.position(), target.position);
    const bool spent = memory.has_swung && !soldier.self.swinging;
    if (spent || meters > 2 * waiting_meters_ ||
        AttackersAhead(soldier, memory.turn_since) >= most_attackers_) {
      // A short pause gives the friends who have been waiting the first chance.
      if (spent) memory.next_turn = soldier.now() + 2;
      memory.turn_since = kNever;
      memory.has_swung = false;
      return false;
    }
    if (memory.turn_since == kNever && soldier.now() >= memory.next_turn &&
        meters <= waiting_meters_ + 1)
      memory.turn_since = soldier.now();
    // A friend may have claimed the turn in the same tick, which the blackboard shows a tick later.
    return memory.turn_since < soldier.now();
  }

  float range_meters_ = Number("range");
  float waiting_meters_ = Number("waiting_distance");
  int most_attackers_ = Count("attackers_per_player");
  float lost_victim_seconds_ = Number("chase_time");
};

SkillMaker Maker() { return MakeSkill<Melee, Memory>; }

}  // namespace enfilade::melee_skill
