// defend: a drone attacks, but stays in its zone.

#include "core/mind/skills/skill.h"

namespace enfilade::defend_skill {

struct Memory {
  Tick next_hop = 0;
  ENFILADE_FIELDS(Memory, (2, next_hop));
};

class DroneDefend : public SkillBase {
 public:
  using SkillBase::SkillBase;

  Bid Wants(const Soldier& soldier, const Memory& /*memory*/) const {
    if (!soldier.zone) return Pass("it has no zone");
    if (soldier.target == nullptr || !soldier.armed()) return Pass("it has no target");
    if (!IsTurnToThink(soldier)) return CarryOn("it is not its turn to think");
    return Want("it has a target, and a zone to keep to");
  }

  void Update(const Soldier& /*soldier*/, Actions& act, Memory& memory) const {
    act.FightByHops(hops_, memory.next_hop);
  }

 private:
  HopSettings hops_{Number("hop_range"), Number("retreat_distance")};
};

SkillMaker Maker() { return MakeSkill<DroneDefend, Memory>; }

}  // namespace enfilade::defend_skill
