// turtle: a drone that has a target holds still, until it is its turn to think.

#include "core/mind/skills/skill.h"

namespace enfilade::turtle_skill {

class Turtle : public SkillBase {
 public:
  using SkillBase::SkillBase;

  Bid Wants(const Soldier& soldier, const NoMemory& /*memory*/) const {
    if (soldier.target == nullptr) return Fade("it has no target");
    return Want("it has a target, and is waiting for its turn to think");
  }

  void Update(const Soldier& soldier, Actions& act, NoMemory& /*memory*/) const {
    act.Crouch(crouches_);
    if (soldier.target != nullptr) act.LookAt(soldier.target->aim_point());
  }

 private:
  bool crouches_ = Flag("crouch");
};

SkillMaker Maker() { return MakeSkill<Turtle>; }

}  // namespace enfilade::turtle_skill
