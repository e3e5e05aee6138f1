#include "core/mind/skills/ambient/idle.h"

#include "core/mind/soldier/soldier.h"

namespace enfilade {

Idle::Idle(const SkillSettings& settings)
    : look_seconds_(settings.Interval("look_time")),
      look_degrees_(settings.Number("look_angle")),
      preoccupied_(settings.Flag("preoccupied")) {}

Bid Idle::Wants(const Soldier& /*soldier*/, const Memory& /*memory*/) const {
  return {0.1F, "there is nothing else to do"};
}

void Idle::Enter(Soldier& soldier, Memory& memory) const {
  memory = {.next_glance = soldier.now() + soldier.Ticks(soldier.Dice("idle").In(look_seconds_))};
  constexpr float kAtPostMeters = 1.5F;
  const NavPoint post = IntoZone(soldier, soldier.mind.post.at);
  if (Distance(soldier.position(), post.position) > kAtPostMeters)
    GoTo(soldier, {post, Gait::kWalk});
}

void Idle::Update(Soldier& soldier, Memory& memory) const {
  if (soldier.zone && soldier.IsDue(0.5F) && !soldier.zone->Contains(soldier.position())) {
    soldier.mind.post.at = IntoZone(soldier, soldier.here());
    GoTo(soldier, {soldier.mind.post.at, Gait::kRun});
  }
  if (soldier.mind.navigator.under_way() || soldier.SeesTarget()) return;
  if (preoccupied_) {
    soldier.intent.awareness = Awareness::kPreoccupied;
  } else if (soldier.now() >= memory.next_glance) {
    Random dice = soldier.Dice("idle");
    memory.glance_degrees = dice.Between(-look_degrees_, look_degrees_);
    memory.next_glance = soldier.now() + soldier.Ticks(dice.In(look_seconds_));
  }
  LookTowards(soldier, soldier.mind.post.facing_degrees + memory.glance_degrees);
}

}  // namespace enfilade
