#include "core/mind/skills/combat/charge.h"

#include "core/mind/soldier/soldier.h"

namespace enfilade {

Bid Charge::Wants(const Soldier& soldier, const Memory& /*memory*/) const {
  if (!soldier.armed()) return Pass("it is unarmed");
  if (soldier.target == nullptr) return Pass("it has no target");
  if (soldier.now() - soldier.target->seen_tick > soldier.Ticks(blind_fire_seconds_)) {
    return Pass("its target has been hidden for too long");
  }
  return {0.6F, "it has a target to run at"};
}

void Charge::Update(Soldier& soldier, Memory& memory) const {
  const Contact& target = *soldier.target;
  Engage(soldier, target, soldier.Ticks(blind_fire_seconds_));
  if (target.visible && Distance(soldier.position(), target.position) < stop_meters_) {
    Halt(soldier.mind.navigator);
  } else if (soldier.now() >= memory.next_route) {
    memory.next_route = soldier.now() + soldier.Ticks(0.5F);
    GoNear(soldier, target.position, {.arrive_meters = 1, .urgent = true});
  }
}

}  // namespace enfilade
