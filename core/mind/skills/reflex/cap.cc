// cap: plays a cinematic action pack with the senses on, and breaks off at a stimulus.

#include "core/mind/skills/skill.h"

namespace enfilade::cap_skill {

struct Memory {
  PackProgress pack_progress;
  bool playing = false;
  Tick failed_tick = kLongAgo;  // When it last found no way to the place
  ENFILADE_FIELDS(Memory, (1, pack_progress), (2, playing), (3, failed_tick));
};

Tick LastStimulus(const Soldier& soldier) {
  const Beliefs& beliefs = soldier.mind.beliefs;
  if (soldier.target != nullptr) return soldier.now();
  return std::max(
      {beliefs.disturbed_tick, beliefs.news_tick, beliefs.shot_at_tick, beliefs.hurt_tick});
}

class Cap : public SkillBase {
 public:
  static constexpr SkillTraits kTraits{.keeps_memory = true};

  using SkillBase::SkillBase;

  Bid Wants(const Soldier& soldier, const Memory& memory) const {
    const Mind& mind = soldier.mind;
    if (mind.orders.pack == Acting::kNoPack) return Pass("it has no action pack");
    if (mind.task.running()) return Pass("it has a task");
    if (soldier.IsNews(mind.beliefs.hurt_tick)) return Pass("it is hurt");
    if (memory.playing && memory.pack_progress.part != PackProgress::kApproaching)
      return Want("it is playing its action pack");
    if (soldier.SecondsSince(std::max(LastStimulus(soldier), memory.failed_tick)) <=
        resume_seconds_)
      return Pass("it has been disturbed");
    if (!memory.playing && mind.arbiter.band != Band::kAmbient) return Pass("it is busy");
    return Want("it has an action pack, and nothing disturbs it");
  }

  void Enter(const Soldier& /*soldier*/, Actions& /*act*/, Memory& memory) const {
    memory = {.playing = true};
  }

  void Update(const Soldier& soldier, Actions& act, Memory& memory) const {
    PackProgress& pack_progress = memory.pack_progress;
    const bool on_stage = pack_progress.part != PackProgress::kApproaching;
    if (on_stage && pack_progress.part != PackProgress::kLeaving &&
        LastStimulus(soldier) >= pack_progress.part_began)
      pack_progress = {PackProgress::kLeaving, soldier.now()};
    const TaskStatus status = act.PlayPack(soldier.mind.orders.pack, kNever, pack_progress);
    if (status == TaskStatus::kFailed) memory.failed_tick = soldier.now();
    memory.playing = status == TaskStatus::kRunning;
  }

  void Exit(const Soldier& /*soldier*/, Actions& /*act*/, Memory& memory) const {
    memory.playing = false;
  }

 private:
  float resume_seconds_ = Number("resume_time");
};

SkillMaker Maker() { return MakeSkill<Cap, Memory>; }

}  // namespace enfilade::cap_skill
