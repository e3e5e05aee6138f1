#include "core/mind/skills/drone/attack.h"

#include "core/mind/soldier/soldier.h"

namespace enfilade {

DroneAttack::DroneAttack(const SkillSettings& settings)
    : hops_{settings.Number("hop_range"), settings.Number("retreat_distance")},
      search_seconds_(settings.Number("search_time")) {}

Bid DroneAttack::Wants(const Soldier& soldier, const Memory& memory) const {
  if (soldier.target == nullptr || !soldier.armed()) return Pass("it has no target");
  if (!memory.running && !IsTurnToThink(soldier)) return Pass("it is not its turn to think");
  return {0.6F, "it has a target, and has had its turn to think"};
}

void DroneAttack::Update(Soldier& soldier, Memory& memory) const {
  memory.running = true;
  if (soldier.target->visible) memory.give_up_tick = kNever;
  if (FightByHops(soldier, hops_, memory.next_hop) &&
      soldier.SecondsSince(soldier.target->tick) > 1)
    memory.give_up_tick =
        std::min(memory.give_up_tick, soldier.now() + soldier.Ticks(search_seconds_));
  if (soldier.now() < memory.give_up_tick) return;
  memory.give_up_tick = kNever;
  soldier.mind.post = {soldier.here(),
                       FacingOf(Flat(soldier.target->position - soldier.position()))};
  soldier.mind.beliefs.Forget(std::exchange(soldier.target, nullptr)->track);
}

}  // namespace enfilade
