// open_combat: fights without cover. It holds its range, and moves when it has no shot.

#include "core/mind/skills/skill.h"

namespace enfilade::open_combat_skill {

struct Memory {
  Tick had_shot_tick = 0;
  ENFILADE_FIELDS(Memory, (1, had_shot_tick));
};

class OpenCombat : public SkillBase {
 public:
  using SkillBase::SkillBase;

  Bid Wants(const Soldier& soldier, const Memory& /*memory*/) const {
    if (!soldier.armed()) return Pass("it is unarmed");
    if (soldier.target == nullptr) return Fade("it has no target");
    if (soldier.target->visible) return Want("its target is in sight");
    if (soldier.now() - soldier.target->seen_tick <= soldier.Ticks(blind_fire_seconds_)) {
      return CarryOn("its target was in sight a moment ago");
    }
    return Fade("its target has been hidden for too long");
  }

  void Enter(const Soldier& soldier, Actions& /*act*/, Memory& memory) const {
    memory.had_shot_tick = soldier.now();
  }

  void Update(const Soldier& soldier, Actions& act, Memory& memory) const {
    if (soldier.target == nullptr) return act.Halt();  // It watches for another.
    const Contact& target = *soldier.target;
    if (act.Engage(target, soldier.Ticks(blind_fire_seconds_)))
      memory.had_shot_tick = soldier.now();

    // Running halves its accuracy, so with a fair shot it walks.
    const bool shooting = soldier.now() - memory.had_shot_tick < soldier.Ticks(0.5F);
    const bool near = Distance(soldier.position(), target.position) < walking_meters_;
    const bool caught_out =
        !soldier.HoldsCover() && soldier.SecondsSince(soldier.mind.beliefs.shot_at_tick) < 2;
    act.FightInTheOpen(target, shooting && (near || caught_out));
  }

 private:
  float blind_fire_seconds_ = Number("blind_fire_time");
  float walking_meters_ = Number("walking_fire_range");
};

SkillMaker Maker() { return MakeSkill<OpenCombat, Memory>; }

}  // namespace enfilade::open_combat_skill
