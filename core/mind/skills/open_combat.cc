#include "core/mind/skills/open_combat.h"

#include "core/mind/positions.h"
#include "core/mind/soldier.h"

namespace enfilade {
namespace {

// Beyond this many times its preferred range, closing in matters more than shooting well.
constexpr float kFarRanges = 2.5F;

bool IsFar(const Soldier& soldier) {
  const float preferred_meters = soldier.archetype.behavior.target_attract_meters;
  return Distance(soldier.position(), soldier.target->position) > kFarRanges * preferred_meters;
}

}  // namespace

OpenCombat::OpenCombat(const SkillSettings& settings)
    : blind_fire_seconds_(settings.Number("blind_fire_time")),
      patience_seconds_(settings.Number("patience")),
      step_meters_(settings.Number("step_range")),
      hold_seconds_(settings.Interval("hold_time")) {}

Bid OpenCombat::Wants(const Soldier& soldier, const Memory& /*memory*/) const {
  if (!soldier.armed()) return Pass("it is unarmed");
  if (soldier.target == nullptr) return Pass("it has no target");
  if (soldier.target->visible) return {0.5F, "its target is in sight"};
  if (soldier.now() - soldier.target->tick <= soldier.Ticks(blind_fire_seconds_)) {
    return {0.5F, "its target was in sight a moment ago"};
  }
  return Pass("its target has been hidden for too long");
}

void OpenCombat::Enter(Soldier& soldier, Memory& memory) const {
  memory = {.had_shot_tick = soldier.now()};
  Hold(soldier, memory);
}

void OpenCombat::Update(Soldier& soldier, Memory& memory) const {
  const Contact& target = *soldier.target;
  const bool has_shot = Engage(soldier, target, soldier.Ticks(blind_fire_seconds_));
  if (has_shot) memory.had_shot_tick = soldier.now();
  if (step_meters_ == 0) return;
  if (soldier.why != nullptr) BetterPlace(soldier, target, step_meters_);  // For the record.

  if (memory.move_until != kLongAgo) {
    if (!soldier.mind.navigator.under_way() || soldier.now() > memory.move_until)
      Hold(soldier, memory);
  } else if (target.visible && soldier.now() >= memory.retry_tick) {
    const bool impatient = soldier.now() - memory.had_shot_tick > soldier.Ticks(patience_seconds_);
    if (impatient || soldier.now() >= memory.hold_until) {
      memory.retry_tick = soldier.now() + soldier.Ticks(1);
      if (impatient || IsBadlyPlaced(soldier, target)) Move(soldier, has_shot, memory);
    }
  }
}

void OpenCombat::Hold(Soldier& soldier, Memory& memory) const {
  Halt(soldier.mind.navigator);
  memory.move_until = kLongAgo;
  memory.hold_until = soldier.now() + soldier.Ticks(soldier.Dice("hold").In(hold_seconds_));
}

void OpenCombat::Move(Soldier& soldier, bool has_shot, Memory& memory) const {
  // Running halves its accuracy, so with a fair shot it walks.
  const Gait gait = has_shot && !IsFar(soldier) ? Gait::kWalk : Gait::kRun;
  if (const std::optional<NavPoint> place = BetterPlace(soldier, *soldier.target, step_meters_)) {
    GoTo(soldier, {*place, gait, 0.3F, true});
  } else if (IsFar(soldier) || !has_shot) {
    // No straight step helps, so it follows the route to the target for a while.
    GoNear(soldier, soldier.target->position, gait, soldier.archetype.behavior.enemy_repel_meters);
  } else {
    return;
  }
  const BodyRules& body = soldier.archetype.body;
  const float speed = gait == Gait::kWalk ? body.walk_speed : body.run_speed;
  memory.move_until = soldier.now() + soldier.Ticks(step_meters_ / std::max(speed, 0.1F));
}

}  // namespace enfilade
