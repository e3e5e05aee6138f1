// patrol: walks a path, and takes it up again after an interruption.

#include "core/mind/skills/skill.h"

namespace enfilade::patrol_skill {

struct Memory {
  int stop = 0;
  bool returning = false;
  bool finished = false;
  Tick wait_until = kNever;  // kNever while it walks.
  ENFILADE_FIELDS(Memory, (1, stop), (2, returning), (3, finished), (4, wait_until));
};

void PickNextStop(const PatrolRules& path, Memory& memory) {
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

class Patrol : public SkillBase {
 public:
  static constexpr SkillTraits kTraits{.keeps_memory = true};

  using SkillBase::SkillBase;

  Bid Wants(const Soldier& soldier, const Memory& memory) const {
    if (soldier.mind.orders.patrol < 0) return Pass("it has no patrol path");
    if (memory.finished) return Pass("it has walked its path");
    return Want("it has a path to walk");
  }

  void Enter(const Soldier& soldier, Actions& act, Memory& memory) const {
    WalkToStop(soldier, act, memory);
  }

  void Update(const Soldier& soldier, Actions& act, Memory& memory) const {
    const Navigator& navigator = soldier.mind.navigator;
    if (navigator.under_way()) return;
    const PatrolRules& path = soldier.context.rules.patrols[soldier.mind.orders.patrol];
    const PatrolStop& stop = path.stops[memory.stop];

    if (memory.wait_until == kNever) {
      // A stop that it cannot reach is skipped, after a pause that keeps it from spinning.
      const Tick wait =
          navigator.progress == Progress::kFailed ? soldier.Ticks(1) : stop.wait_ticks;
      memory.wait_until = soldier.now() + wait;
    }
    if (soldier.now() < memory.wait_until) {
      act.ThinkAgainBy(memory.wait_until);
      if (stop.facing_degrees) act.LookTowards(*stop.facing_degrees);
      return;
    }

    PickNextStop(path, memory);
    if (memory.finished) {
      act.SetPost({soldier.here(), stop.facing_degrees.value_or(soldier.self.facing_degrees)});
    } else {
      WalkToStop(soldier, act, memory);
    }
  }

 private:
  void WalkToStop(const Soldier& soldier, Actions& act, Memory& memory) const {
    const NavPoint stop =
        soldier.context.ai.markup.patrol_stops[soldier.mind.orders.patrol][memory.stop];
    act.GoTo({.goal = stop, .gait = run_ ? Gait::kRun : Gait::kWalk, .ordered = true});
    memory.wait_until = kNever;
  }

  bool run_ = Flag("run");
};

SkillMaker Maker() { return MakeSkill<Patrol, Memory>; }

}  // namespace enfilade::patrol_skill
