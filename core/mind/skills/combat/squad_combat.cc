// squad_combat: makes the moves that its squad's plan gives it, and stands watch while others
// make theirs.

#include "core/mind/positions/hiding.h"
#include "core/mind/skills/skill.h"

namespace enfilade::squad_combat_skill {

struct Memory {
  Tick assigned_tick = kLongAgo;  // The tick of the assignment that it is carrying out.

  ENFILADE_FIELDS(Memory, (1, assigned_tick));
};

constexpr float kAtPostMeters = 0.6F;

bool IsSent(const Assignment& assignment) {
  return (assignment.role == Role::kMove || assignment.role == Role::kFlank) && !assignment.done;
}

void StandWatch(const Soldier& soldier, Actions& act) {
  act.KeepPosition();
  const Position& position = soldier.mind.position;
  act.LookAt(Raised(soldier.mind.assignment.watch, kBakedEyeMeters));
  if (position.chosen && position.cover != kNoCover &&
      Distance(soldier.position(), position.at.position) < 2) {
    act.StepTo(soldier.covers()[position.cover].fire.position);
  }
}

void StopShort(Actions& act) {
  act.SayMoveIsOver();
  act.DropPosition();
  act.Halt();
}

// In an envelopment, a flanker stops when it is fired on, or sees its target nearby and side on.
bool EndsEnvelopment(const Soldier& soldier) {
  constexpr float kFoundOutSuppression = 0.12F;
  constexpr float kOpeningMeters = 30;
  constexpr float kSideOnCosine = 0.5F;
  if (soldier.squadmates().empty() ||
      soldier.context.squads[soldier.mind.orders.squad].plan.maneuver != Maneuver::kEnvelop)
    return false;
  if (soldier.self.suppression > kFoundOutSuppression) return true;
  if (!soldier.SeesTarget()) return false;
  const Vec2 from_target = Flat(soldier.position() - soldier.target->position);
  return Length(from_target) < kOpeningMeters &&
         Dot(Normalized(from_target), soldier.target->appearance.heading) < kSideOnCosine;
}

class SquadCombat : public SkillBase {
 public:
  static constexpr SkillTraits kTraits{.follows_plans = true};

  using SkillBase::SkillBase;

  Bid Wants(const Soldier& soldier, const Memory& /*memory*/) const {
    const Assignment& assignment = soldier.mind.assignment;
    if (IsSent(assignment)) {
      if (assignment.retreating) return Want("it is its turn to fall back");
      constexpr float kDuckedSeconds = 1.5F;
      if (soldier.target != nullptr &&
          soldier.SecondsSince(soldier.target->seen_tick) < kDuckedSeconds &&
          Distance(soldier.position(), soldier.target->position) < break_off_meters_)
        return Pass("an enemy is too close to ignore");
      return Want(assignment.role == Role::kFlank ? "it is going round the flank"
                                                  : "it is its turn to bound");
    }
    if (assignment.role != Role::kCover && assignment.role != Role::kMove &&
        assignment.role != Role::kFlank)
      return Pass("its squad has no move for it");
    if (soldier.SecondsSince(soldier.mind.beliefs.ambushed_tick) < 1)
      return Pass("it is under fire from someone unseen");
    if (assignment.role == Role::kCover && !assignment.relied_on && !assignment.retreating)
      return Pass("nobody needs covering just now");
    // The urge is low, so that any skill that fights from this place wins over just watching.
    return Want("it is covering its squad", watch_urge_);
  }

  void Update(const Soldier& soldier, Actions& act, Memory& memory) const {
    act.SeeWith(Awareness::kCombat);
    if (IsSent(soldier.mind.assignment)) {
      MakeTheMove(soldier, act, memory);
    } else {
      StandWatch(soldier, act);
    }
  }

 private:
  void MakeTheMove(const Soldier& soldier, Actions& act, Memory& memory) const {
    const Assignment& assignment = soldier.mind.assignment;
    const Progress& progress = soldier.mind.navigator.progress;
    act.TakePosition(assignment.place.at, assignment.place.cover);
    const bool set_out = std::exchange(memory.assigned_tick, assignment.tick) == assignment.tick;
    const bool stopped =
        set_out && (progress == Progress::kArrived || progress == Progress::kFailed);
    if (act.ReachPosition(Gait::kRun, kAtPostMeters) || stopped) act.SayMoveIsOver();
    // Hit with far still to go, it gives the move up and makes for whatever cover is nearest. A
    // flanker has further to come back, and takes more to stop.
    const bool presses_on =
        assignment.retreating ||
        (assignment.role == Role::kFlank && 2 * soldier.self.health > soldier.archetype.health);
    if (soldier.IsNews(soldier.mind.beliefs.hurt_tick) && !presses_on &&
        Distance(soldier.position(), assignment.place.at.position) > nearly_there_meters_ &&
        FindHidingPlace(soldier, assignment.watch, nearly_there_meters_)) {
      return StopShort(act);
    }
    if (EndsEnvelopment(soldier)) StopShort(act);
    if (!soldier.SeesTarget() || !soldier.armed()) return;

    // A flanker holds its fire unless it has been shot at within this time.
    constexpr float kFoundOutSeconds = 3;
    const bool found_out =
        soldier.SecondsSince(soldier.mind.beliefs.shot_at_tick) < kFoundOutSeconds;
    if (assignment.role == Role::kMove || found_out) {
      act.Engage(*soldier.target);
    } else if (soldier.why != nullptr) {
      soldier.why->trigger = "holding its fire until it is on the flank";
    }
  }

  float watch_urge_ = Number("watch_urge");
  float break_off_meters_ = Number("break_off_range");
  float nearly_there_meters_ = Number("abort_range");
};

SkillMaker Maker() { return MakeSkill<SquadCombat, Memory>; }

}  // namespace enfilade::squad_combat_skill
