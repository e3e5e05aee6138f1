// script: does what it is told, with the brain off.

#include "core/mind/skills/skill.h"

namespace enfilade::script_skill {

class Scripted : public SkillBase {
 public:
  using SkillBase::SkillBase;

  Bid Wants(const Soldier& soldier, const NoMemory& /*memory*/) const {
    const Mind& mind = soldier.mind;
    if (mind.orders.taken_over) return Want("it has been taken over");
    if (mind.task.running() && !mind.task.watchful)
      return Want("it has a task, and takes no notice of anything else");
    return Pass("it has not been taken over");
  }

  void Update(const Soldier& soldier, Actions& act, NoMemory& /*memory*/) const {
    const Task& task = soldier.mind.task;
    act.IgnoreGlances();
    if (!task.running()) return;
    act.CarryOutTask(arrive_meters_);
    if (task.watchful && soldier.armed() && soldier.SeesTarget()) act.Engage(*soldier.target);
  }

 private:
  float arrive_meters_ = Number("arrive_distance");
};

SkillMaker Maker() { return MakeSkill<Scripted>; }

}  // namespace enfilade::script_skill
