// startle: a short flinch at a sudden first contact.

#include "core/mind/skills/skill.h"

namespace enfilade::startle_skill {

struct Memory {
  Tick ends = kLongAgo;

  ENFILADE_FIELDS(Memory, (1, ends));
};

class Startle : public SkillBase {
 public:
  using SkillBase::SkillBase;

  Bid Wants(const Soldier& soldier, const Memory& memory) const {
    if (soldier.now() < memory.ends) return Want("it is flinching");
    if (soldier.was_wary) return Pass("it was expecting trouble");
    const Beliefs& beliefs = soldier.mind.beliefs;
    if (soldier.IsNews(beliefs.shot_at_tick)) return Want("a bullet came out of the blue");
    if (soldier.IsNews(beliefs.news_tick) && soldier.SeesTarget() &&
        Distance(soldier.position(), soldier.target->position) < range_meters_)
      return Want("an enemy appeared close by");
    return Pass("nothing sudden has happened");
  }

  void Enter(const Soldier& soldier, Actions& /*act*/, Memory& memory) const {
    memory.ends = soldier.now() + soldier.Ticks(flinch_seconds_);
  }

  void Update(const Soldier& /*soldier*/, Actions& act, Memory& memory) const {
    act.ThinkAgainBy(memory.ends);
    act.Flinch();
    act.SeeWith(Awareness::kCombat);
  }

 private:
  float range_meters_ = Number("range");
  float flinch_seconds_ = Number("flinch_time");
};

SkillMaker Maker() { return MakeSkill<Startle, Memory>; }

}  // namespace enfilade::startle_skill
