#include "core/mind/skills/drone/defend.h"

#include "core/mind/soldier/soldier.h"

namespace enfilade {

DroneDefend::DroneDefend(const SkillSettings& settings)
    : hops_{settings.Number("hop_range"), settings.Number("retreat_distance")} {}

Bid DroneDefend::Wants(const Soldier& soldier, const Memory& memory) const {
  if (!soldier.zone) return Pass("it has no zone");
  if (soldier.target == nullptr || !soldier.armed()) return Pass("it has no target");
  if (!memory.running && !IsTurnToThink(soldier)) return Pass("it is not its turn to think");
  return {0.7F, "it has a target, and a zone to keep to"};
}

void DroneDefend::Update(Soldier& soldier, Memory& memory) const {
  memory.running = true;
  FightByHops(soldier, hops_, memory.next_hop);
}

}  // namespace enfilade
