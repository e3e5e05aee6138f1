// attack: a drone goes for its target from node to node.

#include "core/mind/skills/skill.h"

namespace enfilade::attack_skill {

struct Memory {
  Tick next_hop = 0;
  Tick give_up_tick = kNever;
  ENFILADE_FIELDS(Memory, (2, next_hop), (3, give_up_tick));
};

class DroneAttack : public SkillBase {
 public:
  using SkillBase::SkillBase;

  Bid Wants(const Soldier& soldier, const Memory& /*memory*/) const {
    if (soldier.target == nullptr || !soldier.armed()) return Pass("it has no target");
    if (!IsTurnToThink(soldier)) return CarryOn("it is not its turn to think");
    return Want("it has a target, and has had its turn to think");
  }

  void Update(const Soldier& soldier, Actions& act, Memory& memory) const {
    if (soldier.target->visible) memory.give_up_tick = kNever;
    if (act.FightByHops(hops_, memory.next_hop) && soldier.SecondsSince(soldier.target->tick) > 1)
      memory.give_up_tick =
          std::min(memory.give_up_tick, soldier.now() + soldier.Ticks(search_seconds_));
    if (soldier.now() < memory.give_up_tick) return;
    memory.give_up_tick = kNever;
    act.SetPost({soldier.here(), FacingOf(Flat(soldier.target->position - soldier.position()))});
    act.SayTargetIsLost();
  }

 private:
  float search_seconds_ = Number("search_time");
  HopSettings hops_{Number("hop_range"), Number("retreat_distance")};
};

SkillMaker Maker() { return MakeSkill<DroneAttack, Memory>; }

}  // namespace enfilade::attack_skill
