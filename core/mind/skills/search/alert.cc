#include "core/mind/skills/search/alert.h"

#include <algorithm>

#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

// A disturbance that had to wait for the end of a fight is worth a look for this long.
constexpr float kStillNewsSeconds = 5;
// Sounds from both sides would otherwise have it running to and fro.
constexpr float kKeepCourseSeconds = 4;

bool IsInABattle(const Soldier& soldier) {
  const Beliefs& beliefs = soldier.mind.beliefs;
  const Tick last = std::max({beliefs.hurt_tick, beliefs.shot_at_tick, beliefs.gunfire_tick});
  return soldier.SecondsSince(last) < kStillNewsSeconds;
}

void Approach(Soldier& soldier, Alert::Memory& memory) {
  const bool under_fire = IsInABattle(soldier);
  GoTowards(soldier, memory.place,
            {.gait = under_fire ? Gait::kRun : Gait::kWalk,
             .arrive_meters = 2,
             .urgent = under_fire,
             .tactical = under_fire});
  memory.stage = Alert::Stage::kApproaching;
  memory.stage_ends = soldier.now() + soldier.Ticks(kKeepCourseSeconds);
}

}  // namespace

Alert::Alert(const SkillSettings& settings)
    : stare_seconds_(settings.Number("stare_time")),
      look_seconds_(settings.Number("look_time")),
      sound_meters_(settings.Number("sound_range")) {}

const Contact* Alert::NewDisturbance(const Soldier& soldier, const Memory& memory) const {
  const Tick oldest = soldier.now() - soldier.Ticks(kStillNewsSeconds);
  const Contact* news = soldier.mind.beliefs.Disturbance(std::max(oldest, memory.noticed_tick + 1));
  if (news == nullptr || news->source != Source::kHeard) return news;
  return Distance(news->position, soldier.position()) <= sound_meters_ ? news : nullptr;
}

Bid Alert::Wants(const Soldier& soldier, const Memory& memory) const {
  if (soldier.SeesTarget()) return Pass("it can see what is there");
  if (const Contact* disturbance = NewDisturbance(soldier, memory)) {
    if (disturbance->source == Source::kShotAt) return {0.9F, "it was shot at by someone unseen"};
    return {0.4F,
            disturbance->source == Source::kHeard ? "it heard something" : "it glimpsed something"};
  }
  if (memory.stage != Stage::kCalm) return {0.4F, "it is looking into a disturbance"};
  return Pass("nothing has disturbed it");
}

void Alert::Enter(Soldier& soldier, Memory& memory) const {
  memory.stage = Stage::kStaring;
  // One who is ready for a fight, and hears one, has nothing to wonder at.
  const bool ready = soldier.was_wary && IsInABattle(soldier);
  memory.stage_ends = soldier.now() + (ready ? 0 : soldier.Ticks(stare_seconds_));
}

void Alert::Update(Soldier& soldier, Memory& memory) const {
  // A glimpse is not yet an enemy, so only pain or gunfire switches to the combat cones.
  const Beliefs& beliefs = soldier.mind.beliefs;
  if (std::max(beliefs.hurt_tick, beliefs.gunfire_tick) >=
      soldier.mind.arbiter.since - soldier.Ticks(kStillNewsSeconds)) {
    soldier.intent.awareness = Awareness::kCombat;
  }
  if (const Contact* disturbance = NewDisturbance(soldier, memory)) {
    constexpr float kElsewhereMeters = 5;
    const bool keeps_course = memory.stage == Stage::kApproaching &&
                              soldier.now() < memory.stage_ends &&
                              disturbance->source == Source::kHeard;
    const bool elsewhere = !keeps_course && Distance(disturbance->position, memory.place) >
                                                kElsewhereMeters + disturbance->error_meters;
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
