#include "core/mind/skills/search/react.h"

#include <algorithm>

#include "core/base/trig.h"
#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

// A bullet that had to wait for the end of a fight still counts for this long.
constexpr float kStillUnderFireSeconds = 2;
// It first turns to the shot, as the shooter may be in plain view.
constexpr float kTurnSeconds = 0.5F;
constexpr float kCowerSeconds = 1;
constexpr float kGlanceBackSeconds = 0.8F;
constexpr float kGlanceBackChance = 0.5F;
constexpr float kLongestClosingSeconds = 30;

void Begin(const Soldier& soldier, React::Stage stage, float seconds, React::Memory& memory) {
  memory.stage = stage;
  memory.stage_ends = soldier.now() + soldier.Ticks(seconds);
}

bool IsNewBullet(const Soldier& soldier, Tick tick, const React::Memory& memory) {
  return soldier.SecondsSince(tick) < kStillUnderFireSeconds && tick > memory.noticed_tick;
}

bool StillHides(const Soldier& soldier, const React::Memory& memory) {
  return !soldier.IsClear(Raised(memory.guess, kBakedEyeMeters),
                          Raised(memory.place.at.position, kBakedCrouchedHeadMeters));
}

void WatchGuess(Soldier& soldier, const React::Memory& memory) {
  LookAt(soldier, Raised(memory.guess, kBakedEyeMeters));
}

}  // namespace

React::React(const SkillSettings& settings)
    : hide_meters_(settings.Number("hide_range")),
      hide_seconds_(settings.Interval("hide_time")),
      look_seconds_(settings.Interval("look_time")),
      looks_(static_cast<int>(settings.Number("looks"))),
      investigates_(settings.Flag("investigate")),
      panic_seconds_(settings.Number("panic_time")) {}

Bid React::Wants(const Soldier& soldier, const Memory& memory) const {
  constexpr float kUrge = 0.95F;
  if (soldier.SeesTarget() && soldier.armed()) return Pass("it can see its enemy");
  const Beliefs& beliefs = soldier.mind.beliefs;
  if (IsNewBullet(soldier, beliefs.ambushed_tick, memory))
    return {kUrge, "it is under fire from someone that it hears but cannot see"};
  if (IsNewBullet(soldier, beliefs.sniped_tick, memory) || memory.stage == Stage::kPanicking)
    return {kUrge, "it is under fire, and heard no shot"};
  if (memory.stage == Stage::kCalm) return Pass("nobody unseen is shooting at it");
  // Once it is out of its cover, a lead on a known enemy is better than a guess.
  return {memory.stage == Stage::kClosing ? 0.6F : kUrge, "it is looking for the shooter"};
}

void React::Update(Soldier& soldier, Memory& memory) const {
  soldier.intent.awareness = Awareness::kCombat;
  NoticeBullets(soldier, memory);
  const bool due = soldier.now() >= memory.stage_ends;
  const bool under_way = soldier.mind.navigator.under_way();
  switch (memory.stage) {
    case Stage::kPanicking:
      Panic(soldier, memory);
      break;
    case Stage::kTurning:
      WatchGuess(soldier, memory);
      if (due) RunForCover(soldier, memory);
      break;
    case Stage::kRunning:
      WatchGuess(soldier, memory);
      if (!under_way) GoToGround(soldier, memory);
      break;
    case Stage::kHiding:
      Hide(soldier, memory);
      break;
    case Stage::kLooking:
      EdgeOut(soldier, memory);
      break;
    case Stage::kClosing:
      if (due || !under_way) memory.stage = Stage::kCalm;
      break;
    case Stage::kCalm:
      break;
  }
}

void React::NoticeBullets(Soldier& soldier, Memory& memory) const {
  const Beliefs& beliefs = soldier.mind.beliefs;
  const bool ambushed = IsNewBullet(soldier, beliefs.ambushed_tick, memory);
  if (!ambushed && !IsNewBullet(soldier, beliefs.sniped_tick, memory)) return;
  memory.noticed_tick = beliefs.shot_at_tick;
  const bool in_cover = memory.stage == Stage::kHiding || memory.stage == Stage::kLooking;
  if (!ambushed) {
    if (memory.stage != Stage::kPanicking) Begin(soldier, Stage::kPanicking, 0, memory);
    // A bullet drives it on from wherever it cowers.
    memory.stage_ends = std::min(memory.stage_ends, soldier.now());
    return;
  }

  // Sight may have explained the shot already. Then the shooter is its target.
  const Contact* shooter = beliefs.Disturbance(beliefs.ambushed_tick);
  if (shooter == nullptr) shooter = soldier.target;
  if (shooter == nullptr) return;
  memory.guess = shooter->position;
  if (in_cover && StillHides(soldier, memory)) {
    memory.looks = std::min(memory.looks, looks_ - 1);
    if (memory.stage == Stage::kLooking && beliefs.hurt_tick == soldier.now())
      GoToGround(soldier, memory);
  } else if (memory.stage != Stage::kTurning && memory.stage != Stage::kRunning) {
    // With nowhere to hide, it does not stop for every bullet.
    const bool exposed = memory.stage == Stage::kClosing && !memory.place.exists();
    if (!exposed) Begin(soldier, Stage::kTurning, kTurnSeconds, memory);
    memory.looks = 0;
  }
}

void React::Panic(Soldier& soldier, Memory& memory) const {
  constexpr float kWildLookSeconds = 0.6F;
  const Tick look = soldier.now() / soldier.rate().Period(kWildLookSeconds);
  LookTowards(soldier,
              Random(soldier.context.seed, soldier.self.slot, look, "panic").Between(0, 360));
  if (soldier.mind.navigator.under_way()) {
    memory.stage_ends = soldier.now() + soldier.Ticks(kCowerSeconds);
  } else if (soldier.now() < memory.stage_ends) {
    soldier.intent.crouch = true;
  } else if (soldier.SecondsSince(memory.noticed_tick) >= panic_seconds_) {
    memory.stage = Stage::kCalm;
  } else {
    GoTo(soldier,
         {.goal = PickBoltHole(soldier, hide_meters_), .arrive_meters = 0.6F, .urgent = true});
  }
}

void React::RunForCover(Soldier& soldier, Memory& memory) const {
  memory.place = FindHidingPlace(soldier, memory.guess, hide_meters_).value_or(Place());
  if (memory.place.exists()) {
    GoTo(soldier, {.goal = memory.place.at, .urgent = true, .tactical = true});
    memory.stage = Stage::kRunning;
  } else if (investigates_) {
    LeaveCover(soldier, memory);
  } else {
    memory.place.at = soldier.here();
    GoToGround(soldier, memory);
  }
}

void React::GoToGround(const Soldier& soldier, Memory& memory) const {
  Begin(soldier, Stage::kHiding, soldier.Dice("react").In(hide_seconds_), memory);
}

void React::Hide(Soldier& soldier, Memory& memory) const {
  const Vec3 place = memory.place.at.position;
  if (memory.place.cover != kNoCover && Distance(place, soldier.position()) < 2)
    StepTo(soldier, place);
  soldier.intent.crouch = true;

  // Halfway through a long wait, it sometimes checks behind.
  const float left_seconds = -soldier.SecondsSince(memory.stage_ends);
  Random dice(soldier.context.seed, soldier.self.slot, memory.stage_ends, "behind");
  if (left_seconds > kGlanceBackSeconds && left_seconds < 2 * kGlanceBackSeconds &&
      dice.Chance(kGlanceBackChance)) {
    LookTowards(soldier, FacingOf(Flat(soldier.position() - memory.guess)));
  } else {
    WatchGuess(soldier, memory);
  }
  if (left_seconds > 0 || soldier.self.pinned) return;
  Begin(soldier, Stage::kLooking, soldier.Dice("react").In(look_seconds_), memory);
}

void React::EdgeOut(Soldier& soldier, Memory& memory) const {
  WatchGuess(soldier, memory);
  if (memory.place.cover != kNoCover && Distance(memory.place.at.position, soldier.position()) < 2)
    StepTo(soldier, soldier.covers()[memory.place.cover].fire.position);
  if (soldier.now() < memory.stage_ends) return;
  // With no view from here, more looks would show nothing.
  if (++memory.looks < looks_ && memory.place.cover != kNoCover) {
    GoToGround(soldier, memory);
  } else {
    LeaveCover(soldier, memory);
  }
}

void React::LeaveCover(Soldier& soldier, Memory& memory) const {
  Begin(soldier, investigates_ ? Stage::kClosing : Stage::kCalm, kLongestClosingSeconds, memory);
  if (investigates_) GoTowards(soldier, memory.guess, {.arrive_meters = 3, .tactical = true});
}

}  // namespace enfilade
