#include "core/mind/skills/alert.h"

#include <algorithm>

#include "core/mind/soldier.h"

namespace enfilade {
namespace {

// A disturbance that had to wait for the end of a fight is worth a look for this long.
constexpr float kStillNewsSeconds = 5;

const Contact* NewDisturbance(const Soldier& soldier, const Alert::Memory& memory) {
  const Tick oldest = soldier.now() - soldier.Ticks(kStillNewsSeconds);
  return soldier.mind.beliefs.Disturbance(std::max(oldest, memory.noticed_tick + 1));
}

void Approach(Soldier& soldier, Alert::Memory& memory) {
  const bool under_fire = soldier.now() - soldier.mind.beliefs.hurt_tick < soldier.Ticks(5);
  GoNear(soldier, memory.place,
         {.gait = under_fire ? Gait::kRun : Gait::kWalk,
          .arrive_meters = 2,
          .urgent = under_fire,
          .tactical = under_fire});
  memory.stage = Alert::Stage::kApproaching;
}

}  // namespace

Alert::Alert(const SkillSettings& settings)
    : stare_seconds_(settings.Number("stare_time")), look_seconds_(settings.Number("look_time")) {}

Bid Alert::Wants(const Soldier& soldier, const Memory& memory) const {
  if (soldier.SeesTarget()) return Pass("it can see what is there");
  if (const Contact* disturbance = NewDisturbance(soldier, memory)) {
    if (disturbance->source == Source::kHit) return {0.9F, "it was hit by someone unseen"};
    return {0.4F, "it glimpsed something"};
  }
  if (memory.stage != Stage::kCalm) return {0.4F, "it is looking into a disturbance"};
  return Pass("nothing has disturbed it");
}

void Alert::Enter(Soldier& soldier, Memory& memory) const {
  memory.stage = Stage::kStaring;
  memory.stage_ends = soldier.now() + soldier.Ticks(stare_seconds_);
}

void Alert::Update(Soldier& soldier, Memory& memory) const {
  // A glimpse is not yet an enemy, so only pain switches to the combat cones.
  if (soldier.mind.beliefs.hurt_tick >=
      soldier.mind.arbiter.since - soldier.Ticks(kStillNewsSeconds)) {
    soldier.intent.awareness = Awareness::kCombat;
  }
  if (const Contact* disturbance = NewDisturbance(soldier, memory)) {
    constexpr float kElsewhereMeters = 5;
    const bool elsewhere = Distance(disturbance->position, memory.place) > kElsewhereMeters;
    memory.noticed_tick = soldier.mind.beliefs.disturbed_tick;
    if (elsewhere || memory.stage == Stage::kStaring) memory.place = disturbance->position;
    if (elsewhere && memory.stage != Stage::kStaring) Approach(soldier, memory);
  }

  switch (memory.stage) {
    case Stage::kStaring:
      LookAt(soldier, memory.place + (soldier.self.eye - soldier.position()));
      if (soldier.now() >= memory.stage_ends) Approach(soldier, memory);
      break;
    case Stage::kApproaching:
      if (soldier.mind.navigator.under_way()) break;
      memory.stage = Stage::kLookingAround;
      memory.stage_ends = soldier.now() + soldier.Ticks(look_seconds_);
      break;
    case Stage::kLookingAround:
      LookAround(soldier);
      if (soldier.now() >= memory.stage_ends) memory.stage = Stage::kCalm;
      break;
    case Stage::kCalm:
      memory.stage = Stage::kStaring;
      break;
  }
}

}  // namespace enfilade
