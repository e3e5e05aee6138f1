// errand: carries out a watchful task whenever there is no fight.

#include "core/mind/skills/skill.h"

namespace enfilade::errand_skill {

class Errand : public SkillBase {
 public:
  using SkillBase::SkillBase;

  Bid Wants(const Soldier& soldier, const NoMemory& /*memory*/) const {
    const Task& task = soldier.mind.task;
    return task.running() && task.watchful ? Want("it has a task, and nothing to fight")
                                           : Pass("it has no watchful task");
  }

  // A pack that was broken off begins again.
  void Enter(const Soldier& /*soldier*/, Actions& act, NoMemory& /*memory*/) const {
    act.RestartTaskPack();
  }

  void Resume(const Soldier& soldier, Actions& act, NoMemory& memory) const {
    Enter(soldier, act, memory);
  }

  void Update(const Soldier& /*soldier*/, Actions& act, NoMemory& /*memory*/) const {
    act.SeeWith(Awareness::kCombat);
    act.CarryOutTask(arrive_meters_);
  }

 private:
  float arrive_meters_ = Number("arrive_distance");
};

SkillMaker Maker() { return MakeSkill<Errand>; }

}  // namespace enfilade::errand_skill
