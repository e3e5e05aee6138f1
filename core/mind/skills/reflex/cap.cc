#include "core/mind/skills/reflex/cap.h"

#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

Tick LastStimulus(const Soldier& soldier) {
  const Beliefs& beliefs = soldier.mind.beliefs;
  if (soldier.target != nullptr) return soldier.now();
  return std::max(
      {beliefs.disturbed_tick, beliefs.news_tick, beliefs.shot_at_tick, beliefs.hurt_tick});
}

}  // namespace

Cap::Cap(const SkillSettings& settings) : resume_seconds_(settings.Number("resume_time")) {}

Bid Cap::Wants(const Soldier& soldier, const Memory& memory) const {
  constexpr float kUrge = 0.7F;
  const Mind& mind = soldier.mind;
  if (mind.orders.pack == Acting::kNoPack) return Pass("it has no action pack");
  if (mind.task.running()) return Pass("it has a task");
  if (mind.beliefs.hurt_tick == soldier.now()) return Pass("it is hurt");
  if (memory.playing && memory.pack_progress.part != PackProgress::kApproaching)
    return {kUrge, "it is playing its action pack"};
  if (soldier.SecondsSince(std::max(LastStimulus(soldier), memory.failed_tick)) <= resume_seconds_)
    return Pass("it has been disturbed");
  if (!memory.playing && mind.arbiter.band != Band::kAmbient) return Pass("it is busy");
  return {kUrge, "it has an action pack, and nothing disturbs it"};
}

void Cap::Enter(Soldier& /*soldier*/, Memory& memory) const { memory = {.playing = true}; }

void Cap::Update(Soldier& soldier, Memory& memory) const {
  PackProgress& pack_progress = memory.pack_progress;
  const bool on_stage = pack_progress.part != PackProgress::kApproaching;
  if (on_stage && pack_progress.part != PackProgress::kLeaving &&
      LastStimulus(soldier) >= pack_progress.part_began)
    pack_progress = {PackProgress::kLeaving, soldier.now()};
  const TaskStatus status = PlayPack(soldier, soldier.mind.orders.pack, kNever, pack_progress);
  if (status == TaskStatus::kFailed) memory.failed_tick = soldier.now();
  memory.playing = status == TaskStatus::kRunning;
}

void Cap::Exit(Soldier& /*soldier*/, Memory& memory) const { memory.playing = false; }

}  // namespace enfilade
