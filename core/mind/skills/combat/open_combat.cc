#include "core/mind/skills/combat/open_combat.h"

#include "core/mind/soldier/soldier.h"

namespace enfilade {

OpenCombat::OpenCombat(const SkillSettings& settings)
    : blind_fire_seconds_(settings.Number("blind_fire_time")),
      walking_meters_(settings.Number("walking_fire_range")) {}

Bid OpenCombat::Wants(const Soldier& soldier, const Memory& /*memory*/) const {
  if (!soldier.armed()) return Pass("it is unarmed");
  if (soldier.target == nullptr) return Pass("it has no target");
  if (soldier.target->visible) return {0.5F, "its target is in sight"};
  if (soldier.now() - soldier.target->seen_tick <= soldier.Ticks(blind_fire_seconds_)) {
    return {0.5F, "its target was in sight a moment ago"};
  }
  return Pass("its target has been hidden for too long");
}

void OpenCombat::Enter(Soldier& soldier, Memory& memory) const {
  memory.had_shot_tick = soldier.now();
}

void OpenCombat::Update(Soldier& soldier, Memory& memory) const {
  const Contact& target = *soldier.target;
  if (Engage(soldier, target, soldier.Ticks(blind_fire_seconds_)))
    memory.had_shot_tick = soldier.now();
  ChoosePosition(soldier, target);

  // Running halves its accuracy, so with a fair shot it walks.
  const bool shooting = soldier.now() - memory.had_shot_tick < soldier.Ticks(0.5F);
  const bool near = Distance(soldier.position(), target.position) < walking_meters_;
  const bool at_liberty = !soldier.zone || soldier.zone->Contains(soldier.position());
  ReachPosition(soldier, shooting && near && at_liberty ? Gait::kWalk : Gait::kRun, 0.7F);
}

}  // namespace enfilade
