#include "core/mind/skills/ambient/patrol.h"

#include "core/mind/soldier/ai_model.h"
#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

void PickNextStop(const PatrolRules& path, Patrol::Memory& memory) {
  const int last = static_cast<int>(path.stops.size()) - 1;
  if (last == 0 || (path.mode == PatrolMode::kOnce && memory.stop == last)) {
    memory.finished = true;
  } else if (path.mode == PatrolMode::kBackAndForth) {
    if (memory.stop == 0 || memory.stop == last) memory.returning = memory.stop == last;
    memory.stop += memory.returning ? -1 : 1;
  } else {
    memory.stop = memory.stop == last ? 0 : memory.stop + 1;
  }
}

}  // namespace

Bid Patrol::Wants(const Soldier& soldier, const Memory& memory) const {
  if (soldier.mind.orders.patrol < 0) return Pass("it has no patrol path");
  if (memory.finished) return Pass("it has walked its path");
  return {0.5F, "it has a path to walk"};
}

void Patrol::Enter(Soldier& soldier, Memory& memory) const { WalkToStop(soldier, memory); }

void Patrol::Update(Soldier& soldier, Memory& memory) const {
  const Navigator& navigator = soldier.mind.navigator;
  if (navigator.under_way()) return;
  const PatrolRules& path = soldier.context.rules.patrols[soldier.mind.orders.patrol];
  const PatrolStop& stop = path.stops[memory.stop];

  if (memory.wait_until == kNever) {
    // A stop that it cannot reach is skipped, after a pause that keeps it from spinning.
    const Tick wait = navigator.progress == Progress::kFailed ? soldier.Ticks(1) : stop.wait_ticks;
    memory.wait_until = soldier.now() + wait;
  }
  if (soldier.now() < memory.wait_until) {
    if (stop.facing_degrees) LookTowards(soldier, *stop.facing_degrees);
    return;
  }

  PickNextStop(path, memory);
  if (memory.finished) {
    soldier.mind.post = {soldier.here(), stop.facing_degrees.value_or(soldier.self.facing_degrees)};
  } else {
    WalkToStop(soldier, memory);
  }
}

void Patrol::WalkToStop(Soldier& soldier, Memory& memory) const {
  const NavPoint stop =
      soldier.context.ai.markup.patrol_stops[soldier.mind.orders.patrol][memory.stop];
  GoTo(soldier, {stop, run_ ? Gait::kRun : Gait::kWalk});
  memory.wait_until = kNever;
}

}  // namespace enfilade
