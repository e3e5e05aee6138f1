// alert: turns to a disturbance, goes to look, and calms down.
#include <algorithm>

#include "core/mind/skills/skill.h"

namespace enfilade::alert_skill {

enum class Stage : uint8_t { kCalm, kStaring, kApproaching, kLookingAround };

struct Memory {
  Stage stage = Stage::kCalm;
  Tick stage_ends = 0;
  Tick noticed_tick = kLongAgo;
  Vec3 place{0};
  ENFILADE_FIELDS(Memory, (1, stage), (2, stage_ends), (3, noticed_tick), (4, place));
};

class Alert : public SkillBase {
 public:
  static constexpr SkillTraits kTraits{.keeps_memory = true};

  using SkillBase::SkillBase;

  Bid Wants(const Soldier& soldier, const Memory& memory) const {
    if (soldier.SeesTarget()) return Fade("it can see what is there", curiosity_urge_);
    if (const Contact* disturbance = NewDisturbance(soldier, memory)) {
      if (disturbance->source == Source::kShotAt) return Want("it was shot at by someone unseen");
      if (disturbance->source == Source::kBody) return Want("it found a friend dead");
      if (disturbance->source == Source::kDoor)
        return Want("it found a door changed", curiosity_urge_);
      return Want(
          disturbance->source == Source::kHeard ? "it heard something" : "it glimpsed something",
          curiosity_urge_);
    }
    if (memory.stage != Stage::kCalm)
      return Want("it is looking into a disturbance", curiosity_urge_);
    return Pass("nothing has disturbed it");
  }

  void Enter(const Soldier& soldier, Actions& /*act*/, Memory& memory) const {
    memory.stage = Stage::kStaring;
    // A soldier who is already wary and hears a battle does not stop to stare.
    const bool ready = soldier.was_wary && IsInABattle(soldier);
    memory.stage_ends = soldier.now() + (ready ? 0 : soldier.Ticks(stare_seconds_));
  }

  void Update(const Soldier& soldier, Actions& act, Memory& memory) const {
    // A glimpse is not yet an enemy, so only pain, gunfire or a body switches to the combat cones.
    const Beliefs& beliefs = soldier.mind.beliefs;
    const Tick lately = soldier.mind.arbiter.since - soldier.Ticks(news_seconds_);
    const auto is_body = [&](const Contact& one) {
      return one.source == Source::kBody && one.tick >= lately;
    };
    if (std::max(beliefs.hurt_tick, beliefs.gunfire_tick) >= lately ||
        std::ranges::any_of(beliefs.contacts, is_body)) {
      act.SeeWith(Awareness::kCombat);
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
      if (elsewhere && memory.stage != Stage::kStaring) Approach(soldier, act, memory);
    }

    switch (memory.stage) {
      case Stage::kStaring:
        act.LookAt(memory.place + (soldier.self.eye - soldier.position()));
        if (soldier.now() >= memory.stage_ends) Approach(soldier, act, memory);
        break;
      case Stage::kApproaching:
        if (soldier.mind.navigator.under_way()) break;
        memory.stage = Stage::kLookingAround;
        memory.stage_ends = soldier.now() + soldier.Ticks(look_seconds_);
        break;
      case Stage::kLookingAround:
        act.LookAround();
        if (soldier.now() >= memory.stage_ends) memory.stage = Stage::kCalm;
        break;
      case Stage::kCalm:
        memory.stage = Stage::kStaring;
        break;
    }
    act.ThinkAgainBy(memory.stage_ends);
  }

  void Exit(const Soldier& /*soldier*/, Actions& /*act*/, Memory& memory) const {
    memory.stage = Stage::kCalm;
  }

 private:
  bool IsInABattle(const Soldier& soldier) const {
    const Beliefs& beliefs = soldier.mind.beliefs;
    const Tick last = std::max({beliefs.hurt_tick, beliefs.shot_at_tick, beliefs.gunfire_tick});
    return soldier.SecondsSince(last) < news_seconds_;
  }

  void Approach(const Soldier& soldier, Actions& act, Memory& memory) const {
    const bool under_fire = IsInABattle(soldier);
    // What came from another room cannot be looked into from this side of its door.
    const RegionId room = soldier.context.level.IndoorRegionAt(memory.place);
    const bool goes_in = room != kNoRegion && room != soldier.region();
    act.GoTowards(memory.place, {.gait = under_fire ? Gait::kRun : Gait::kWalk,
                                 .arrive_meters = goes_in ? 0.3F : 2,
                                 .urgent = under_fire,
                                 .tactical = under_fire});
    memory.stage = Stage::kApproaching;
    memory.stage_ends = soldier.now() + soldier.Ticks(keep_course_seconds_);
  }

  const Contact* NewDisturbance(const Soldier& soldier, const Memory& memory) const {
    const Tick oldest = soldier.now() - soldier.Ticks(news_seconds_);
    const Contact* news =
        soldier.mind.beliefs.Disturbance(std::max(oldest, memory.noticed_tick + 1));
    if (news == nullptr || news->source != Source::kHeard) return news;
    return Distance(news->position, soldier.position()) <= sound_meters_ ? news : nullptr;
  }

  float stare_seconds_ = Number("stare_time");
  float look_seconds_ = Number("look_time");
  float sound_meters_ = Number("sound_range");
  float curiosity_urge_ = Number("curiosity_urge");
  float news_seconds_ = Number("news_time");
  float keep_course_seconds_ = Number("keep_course_time");
};

SkillMaker Maker() { return MakeSkill<Alert, Memory>; }

}  // namespace enfilade::alert_skill
