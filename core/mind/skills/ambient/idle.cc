// idle: stands at its post and looks about.

#include "core/mind/skills/skill.h"

namespace enfilade::idle_skill {

struct Memory {
  float glance_degrees = 0;
  Tick next_glance = 0;
  ENFILADE_FIELDS(Memory, (1, glance_degrees), (2, next_glance));
};

class Idle : public SkillBase {
 public:
  using SkillBase::SkillBase;

  Bid Wants(const Soldier& /*soldier*/, const Memory& /*memory*/) const {
    return Want("there is nothing else to do");
  }

  void Enter(const Soldier& soldier, Actions& act, Memory& memory) const {
    memory = {.next_glance = soldier.now() + soldier.Ticks(soldier.Dice("idle").In(look_seconds_))};
    constexpr float kAtPostMeters = 1.5F;
    const NavPoint post = IntoZone(soldier, soldier.mind.post.at);
    if (Distance(soldier.position(), post.position) > kAtPostMeters) act.GoTo({post, Gait::kWalk});
  }

  void Resume(const Soldier& soldier, Actions& act, Memory& memory) const {
    Enter(soldier, act, memory);
  }

  void Update(const Soldier& soldier, Actions& act, Memory& memory) const {
    if (soldier.zone && soldier.IsDue(0.5F) && !soldier.zone->Contains(soldier.position())) {
      act.SetPost({IntoZone(soldier, soldier.here()), soldier.mind.post.facing_degrees});
      act.GoTo({soldier.mind.post.at, Gait::kRun});
    }
    if (soldier.mind.navigator.under_way() || soldier.SeesTarget()) return;
    if (preoccupied_) {
      act.SeeWith(Awareness::kPreoccupied);
    } else if (soldier.now() >= memory.next_glance) {
      Random dice = soldier.Dice("idle");
      memory.glance_degrees = dice.Between(-look_degrees_, look_degrees_);
      memory.next_glance = soldier.now() + soldier.Ticks(dice.In(look_seconds_));
    }
    act.LookTowards(soldier.mind.post.facing_degrees + memory.glance_degrees);
  }

 private:
  Range<float> look_seconds_ = Interval("look_time");
  float look_degrees_ = Number("look_angle");
  bool preoccupied_ = Flag("preoccupied");
};

SkillMaker Maker() { return MakeSkill<Idle, Memory>; }

}  // namespace enfilade::idle_skill
