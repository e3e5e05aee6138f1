#include "core/mind/skills/reflex/script.h"

#include "core/mind/soldier/soldier.h"

namespace enfilade {

Scripted::Scripted(const SkillSettings& settings)
    : arrive_meters_(settings.Number("arrive_distance")) {}

Bid Scripted::Wants(const Soldier& soldier, const Memory& /*memory*/) const {
  const Mind& mind = soldier.mind;
  if (mind.orders.taken_over) return {1, "it has been taken over"};
  if (mind.task.running() && !mind.task.watchful)
    return {1, "it has a task, and takes no notice of anything else"};
  return Pass("it has not been taken over");
}

void Scripted::Update(Soldier& soldier, Memory& /*memory*/) const {
  const Task& task = soldier.mind.task;
  soldier.ignores_glances = true;
  if (!task.running()) return;
  CarryOutTask(soldier, arrive_meters_);
  if (task.watchful && soldier.armed() && soldier.SeesTarget()) Engage(soldier, *soldier.target, 0);
}

}  // namespace enfilade
