#include "core/mind/skills/ambient/errand.h"

#include "core/mind/soldier/soldier.h"

namespace enfilade {

Errand::Errand(const SkillSettings& settings)
    : arrive_meters_(settings.Number("arrive_distance")) {}

Bid Errand::Wants(const Soldier& soldier, const Memory& /*memory*/) const {
  const Task& task = soldier.mind.task;
  return task.running() && task.watchful ? Bid{1, "it has a task, and nothing to fight"}
                                         : Pass("it has no watchful task");
}

// A pack that was broken off begins again.
void Errand::Enter(Soldier& soldier, Memory& /*memory*/) const {
  soldier.mind.task.pack_progress = {};
}

void Errand::Update(Soldier& soldier, Memory& /*memory*/) const {
  soldier.intent.awareness = Awareness::kCombat;
  CarryOutTask(soldier, arrive_meters_);
}

}  // namespace enfilade
