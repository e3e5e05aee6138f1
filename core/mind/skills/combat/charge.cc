// charge: runs at its target, and fires whenever it can. It is the yardstick for real tactics.

#include "core/mind/skills/skill.h"

namespace enfilade::charge_skill {

struct Memory {
  Tick next_route = 0;
  ENFILADE_FIELDS(Memory, (1, next_route));
};

class Charge : public SkillBase {
 public:
  using SkillBase::SkillBase;

  Bid Wants(const Soldier& soldier, const Memory& /*memory*/) const {
    if (!soldier.armed()) return Pass("it is unarmed");
    if (soldier.target == nullptr) return Pass("it has no target");
    if (soldier.now() - soldier.target->seen_tick > soldier.Ticks(blind_fire_seconds_)) {
      return Fade("its target has been hidden for too long");
    }
    return soldier.target->visible ? Want("it has a target to run at")
                                   : CarryOn("its target was in sight a moment ago");
  }

  void Update(const Soldier& soldier, Actions& act, Memory& memory) const {
    const Contact& target = *soldier.target;
    act.Engage(target, soldier.Ticks(blind_fire_seconds_));
    if (target.visible && Distance(soldier.position(), target.position) < stop_meters_) {
      act.Halt();
    } else if (soldier.now() >= memory.next_route) {
      memory.next_route = soldier.now() + soldier.Ticks(0.5F);
      act.GoNear(target.position, {.arrive_meters = 1, .urgent = true});
    }
  }

 private:
  float stop_meters_ = Number("stop_distance");
  float blind_fire_seconds_ = Number("blind_fire_time");
};

SkillMaker Maker() { return MakeSkill<Charge, Memory>; }

}  // namespace enfilade::charge_skill
