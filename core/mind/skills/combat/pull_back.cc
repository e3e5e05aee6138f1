// pull_back: carries out an order to retreat, when no squad is doing it by bounds.

#include "core/base/trig.h"
#include "core/mind/skills/skill.h"

namespace enfilade::pull_back_skill {

struct Memory {
  uint32_t order_number = 0;  // The order that it is carrying out.
  float facing_degrees = 0;   // Back the way it came.

  ENFILADE_FIELDS(Memory, (1, order_number), (2, facing_degrees));
};

class PullBack : public SkillBase {
 public:
  using SkillBase::SkillBase;

  Bid Wants(const Soldier& soldier, const Memory& /*memory*/) const {
    if (!soldier.mind.IsPullingBack()) return Pass("it has no order to pull back");
    const Role role = soldier.mind.assignment.role;
    if (role == Role::kMove || role == Role::kCover)
      return Pass("its squad is pulling back by bounds");
    return Want("it has an order to pull back");
  }

  void Update(const Soldier& soldier, Actions& act, Memory& memory) const {
    const Order& order = soldier.mind.orders.order;
    const Navigator& navigator = soldier.mind.navigator;
    act.SeeWith(Awareness::kCombat);
    if (fires_ && soldier.armed() && soldier.SeesTarget()) act.Engage(*soldier.target);

    if (memory.order_number != order.number || navigator.progress == Progress::kIdle) {
      memory = {order.number, FacingOf(Flat(soldier.position() - order.goal))};
      act.GoTo({.goal = {order.goal, order.polygon},
                .arrive_meters = 2,
                .urgent = true,
                .tactical = true,
                .ordered = true});
    } else if (!navigator.under_way()) {
      act.SayPulledBack(memory.facing_degrees);
      if (navigator.progress == Progress::kArrived) act.SayArrived();
    }
  }

 private:
  bool fires_ = Flag("fire");
};

SkillMaker Maker() { return MakeSkill<PullBack, Memory>; }

}  // namespace enfilade::pull_back_skill
