// react: hides from a shooter that it cannot see, and edges out to find him. If it did not hear
// the shot, it panics.
#include <algorithm>

#include "core/base/trig.h"
#include "core/mind/positions/hiding.h"
#include "core/mind/skills/skill.h"

namespace enfilade::react_skill {

enum class Stage : uint8_t { kCalm, kPanicking, kTurning, kRunning, kHiding, kLooking, kClosing };

struct Memory {
  Stage stage = Stage::kCalm;
  Tick stage_ends = 0;
  Tick noticed_tick = kLongAgo;  // Of the last bullet that it has dealt with.
  Vec3 guess{0};
  Place place;
  int looks = 0;

  ENFILADE_FIELDS(Memory, (1, stage), (2, stage_ends), (3, noticed_tick), (4, guess), (5, place),
                  (6, looks));
};

constexpr float kGlanceBackSeconds = 0.8F;
constexpr float kGlanceBackChance = 0.5F;

void Begin(const Soldier& soldier, Stage stage, float seconds, Memory& memory) {
  memory.stage = stage;
  memory.stage_ends = soldier.now() + soldier.Ticks(seconds);
}

bool StillHides(const Soldier& soldier, const Memory& memory) {
  return !soldier.IsClear(Raised(memory.guess, kBakedEyeMeters),
                          Raised(memory.place.at.position, kBakedCrouchedHeadMeters));
}

void WatchGuess(const Soldier& /*soldier*/, Actions& act, const Memory& memory) {
  act.LookAt(Raised(memory.guess, kBakedEyeMeters));
}

class React : public SkillBase {
 public:
  static constexpr SkillTraits kTraits{.keeps_memory = true};

  using SkillBase::SkillBase;

  Bid Wants(const Soldier& soldier, const Memory& memory) const {
    if (soldier.SeesTarget() && soldier.armed()) return Pass("it can see its enemy");
    const Beliefs& beliefs = soldier.mind.beliefs;
    if (IsNewBullet(soldier, beliefs.ambushed_tick, memory))
      return Want("it is under fire from someone that it hears but cannot see");
    if (IsNewBullet(soldier, beliefs.sniped_tick, memory) || memory.stage == Stage::kPanicking)
      return Want("it is under fire, and heard no shot");
    if (memory.stage == Stage::kCalm) return Pass("nobody unseen is shooting at it");
    // Once it is out of its cover, a lead on a known enemy is better than a guess.
    const bool crosses_open_ground =
        !memory.place.exists() && soldier.SecondsSince(memory.noticed_tick) < panic_seconds_;
    return Want("it is looking for the shooter",
                memory.stage == Stage::kClosing && !crosses_open_ground ? closing_urge_ : 1);
  }

  void Update(const Soldier& soldier, Actions& act, Memory& memory) const {
    act.SeeWith(Awareness::kCombat);
    NoticeBullets(soldier, act, memory);
    const Stage stage = memory.stage;
    const bool due = soldier.now() >= memory.stage_ends;
    const bool under_way = soldier.mind.navigator.under_way();
    switch (memory.stage) {
      case Stage::kPanicking:
        Panic(soldier, act, memory);
        break;
      case Stage::kTurning:
        WatchGuess(soldier, act, memory);
        if (due) RunForCover(soldier, act, memory);
        break;
      case Stage::kRunning:
        WatchGuess(soldier, act, memory);
        if (!under_way) GoToGround(soldier, memory);
        break;
      case Stage::kHiding:
        Hide(soldier, act, memory);
        break;
      case Stage::kLooking:
        EdgeOut(soldier, act, memory);
        break;
      case Stage::kClosing:
        if (due || !under_way) memory.stage = Stage::kCalm;
        break;
      case Stage::kCalm:
        break;
    }
    act.ThinkAgainBy(memory.stage == stage ? memory.stage_ends : soldier.now() + 1);
  }

  void Exit(const Soldier& /*soldier*/, Actions& /*act*/, Memory& memory) const {
    memory.stage = Stage::kCalm;
  }

 private:
  bool IsNewBullet(const Soldier& soldier, Tick tick, const Memory& memory) const {
    return soldier.SecondsSince(tick) < under_fire_seconds_ && tick > memory.noticed_tick;
  }

  void NoticeBullets(const Soldier& soldier, Actions& /*act*/, Memory& memory) const {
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
      if (memory.stage == Stage::kLooking && soldier.IsNews(beliefs.hurt_tick))
        GoToGround(soldier, memory);
    } else if (memory.stage != Stage::kTurning && memory.stage != Stage::kRunning) {
      // With nowhere to hide, it does not stop for every bullet.
      const bool exposed = memory.stage == Stage::kClosing && !memory.place.exists();
      if (!exposed) Begin(soldier, Stage::kTurning, turn_seconds_, memory);
      memory.looks = 0;
    }
  }

  void Panic(const Soldier& soldier, Actions& act, Memory& memory) const {
    constexpr float kWildLookSeconds = 0.6F;
    const Tick look = soldier.now() / soldier.rate().Period(kWildLookSeconds);
    act.LookTowards(Random(soldier.context.seed, soldier.self.slot, look, "panic").Between(0, 360));
    if (soldier.mind.navigator.under_way()) {
      memory.stage_ends = soldier.now() + soldier.Ticks(cower_seconds_);
    } else if (soldier.now() < memory.stage_ends) {
      act.Crouch();
    } else if (soldier.SecondsSince(memory.noticed_tick) >= panic_seconds_) {
      memory.stage = Stage::kCalm;
    } else {
      act.GoTo(
          {.goal = PickBoltHole(soldier, hide_meters_), .arrive_meters = 0.6F, .urgent = true});
    }
  }

  void RunForCover(const Soldier& soldier, Actions& act, Memory& memory) const {
    memory.place = FindHidingPlace(soldier, memory.guess, hide_meters_).value_or(Place());
    if (memory.place.exists()) {
      act.GoTo({.goal = memory.place.at, .urgent = true, .tactical = true});
      memory.stage = Stage::kRunning;
    } else if (investigates_) {
      LeaveCover(soldier, act, memory);
    } else {
      memory.place.at = soldier.here();
      GoToGround(soldier, memory);
    }
  }

  void GoToGround(const Soldier& soldier, Memory& memory) const {
    Begin(soldier, Stage::kHiding, soldier.Dice("react").In(hide_seconds_), memory);
  }

  void Hide(const Soldier& soldier, Actions& act, Memory& memory) const {
    const Vec3 place = memory.place.at.position;
    if (memory.place.cover != kNoCover && Distance(place, soldier.position()) < 2)
      act.StepTo(place);
    act.Crouch();

    // Halfway through a long wait, it sometimes checks behind.
    const float left_seconds = -soldier.SecondsSince(memory.stage_ends);
    Random dice(soldier.context.seed, soldier.self.slot, memory.stage_ends, "behind");
    if (left_seconds > kGlanceBackSeconds && left_seconds < 2 * kGlanceBackSeconds &&
        dice.Chance(kGlanceBackChance)) {
      act.LookTowards(FacingOf(Flat(soldier.position() - memory.guess)));
    } else {
      WatchGuess(soldier, act, memory);
    }
    if (left_seconds > 0 || soldier.self.pinned) return;
    Begin(soldier, Stage::kLooking, soldier.Dice("react").In(look_seconds_), memory);
  }

  void EdgeOut(const Soldier& soldier, Actions& act, Memory& memory) const {
    WatchGuess(soldier, act, memory);
    if (memory.place.cover != kNoCover &&
        Distance(memory.place.at.position, soldier.position()) < 2)
      act.StepTo(soldier.covers()[memory.place.cover].fire.position);
    if (soldier.now() < memory.stage_ends) return;
    // With no view from here, more looks would show nothing.
    if (++memory.looks < looks_ && memory.place.cover != kNoCover) {
      GoToGround(soldier, memory);
    } else {
      LeaveCover(soldier, act, memory);
    }
  }

  void LeaveCover(const Soldier& soldier, Actions& act, Memory& memory) const {
    Begin(soldier, investigates_ ? Stage::kClosing : Stage::kCalm, closing_seconds_, memory);
    if (investigates_) act.GoTowards(memory.guess, {.arrive_meters = 3, .tactical = true});
  }

  float hide_meters_ = Number("hide_range");
  Range<float> hide_seconds_ = Interval("hide_time");
  Range<float> look_seconds_ = Interval("look_time");
  bool investigates_ = Flag("investigate");
  float panic_seconds_ = Number("panic_time");
  int looks_ = Count("looks");
  float closing_urge_ = Number("closing_urge");
  float under_fire_seconds_ = Number("news_time");
  float turn_seconds_ = Number("turn_time");
  float cower_seconds_ = Number("cower_time");
  float closing_seconds_ = Number("investigate_time");
};

SkillMaker Maker() { return MakeSkill<React, Memory>; }

}  // namespace enfilade::react_skill
