// cover: moves into cover, hides, shows itself to fire, fires blind when pinned, and reloads out of
// sight.

#include "core/mind/skills/skill.h"

namespace enfilade::cover_skill {

enum class Stage : uint8_t { kMovingIn, kHiding, kFiring };

struct Memory {
  CoverId cover = kNoCover;
  Stage stage = Stage::kMovingIn;
  Tick stage_began = 0;
  Tick stage_ends = 0;

  ENFILADE_FIELDS(Memory, (1, cover), (2, stage), (3, stage_began), (4, stage_ends));
};

// From this near its cover it steps there by itself, with no route.
constexpr float kAtCoverMeters = 1.8F;

void BeginStage(const Soldier& soldier, Stage stage, float seconds, Memory& memory) {
  memory.stage = stage;
  memory.stage_began = soldier.now();
  memory.stage_ends = soldier.now() + soldier.Ticks(seconds);
}

class TakeCover : public SkillBase {
 public:
  static constexpr SkillTraits kTraits{.takes_cover = true};

  using SkillBase::SkillBase;

  Bid Wants(const Soldier& soldier, const Memory& /*memory*/) const {
    if (!soldier.armed()) return Pass("it is unarmed");
    const auto end = [&](const char* why) { return soldier.HoldsCover() ? Fade(why) : Pass(why); };
    if (soldier.target == nullptr) return end("it has no target");
    if (soldier.now() - soldier.target->tick > soldier.Ticks(wait_seconds_))
      return end("its target has been hidden for too long");
    if (HasGivenUpOnGlass(soldier)) return Pass("its bullets do not get through");
    if (soldier.HoldsCover()) return Want("it has found cover from its target");
    if (soldier.target->visible) return Want("it is looking for cover", seeking_urge_);
    return soldier.SecondsSince(soldier.target->seen_tick) < suppress_seconds_
               ? Fade("its target was in sight a moment ago", seeking_urge_)
               : Pass("it has found no cover");
  }

  // If another skill had it up and firing from its cover, it carries on without ducking.
  void Enter(const Soldier& soldier, Actions& /*act*/, Memory& memory) const {
    if (!soldier.HoldsCover() || soldier.activity.fire_control.firing_since == kNever) return;
    const CoverId id = soldier.mind.position.cover;
    if (Distance(soldier.position(), soldier.covers()[id].fire.position) > 0.5F) return;
    memory.cover = id;
    BeginStage(soldier, Stage::kFiring, soldier.Dice("cover").In(fire_seconds_), memory);
  }

  void Update(const Soldier& soldier, Actions& act, Memory& memory) const {
    if (soldier.target != nullptr) {
      act.ChoosePosition(*soldier.target);
    } else {
      act.KeepPosition();
    }
    act.SeeWith(Awareness::kCombat);

    const CoverId id = soldier.mind.position.cover;
    const bool there =
        act.ReachPosition(Gait::kRun, memory.stage == Stage::kMovingIn ? 0.5F : kAtCoverMeters);
    if (id != memory.cover || !there) memory.stage = Stage::kMovingIn;
    memory.cover = id;
    if (id == kNoCover || !there) {
      if (soldier.target != nullptr) act.Engage(*soldier.target, soldier.Ticks(suppress_seconds_));
      return;
    }

    if (memory.stage == Stage::kMovingIn)
      BeginStage(soldier, Stage::kHiding, first_duck_seconds_, memory);
    const Cover& cover = soldier.covers()[id];
    if (memory.stage == Stage::kFiring && ShouldDuck(soldier, memory)) {
      BeginStage(soldier, Stage::kHiding, soldier.Dice("cover").In(hide_seconds_), memory);
    } else if (memory.stage == Stage::kHiding && ShouldComeOut(soldier, cover, memory)) {
      BeginStage(soldier, Stage::kFiring, soldier.Dice("cover").In(fire_seconds_), memory);
    }
    act.ThinkAgainBy(memory.stage_ends);
    if (memory.stage == Stage::kHiding) return Hide(soldier, act, cover);
    act.StepTo(cover.fire.position);
    if (soldier.target != nullptr) act.Engage(*soldier.target, soldier.Ticks(suppress_seconds_));
  }

 private:
  // An enemy who is near, or on his way, is not let out of sight.
  bool IsPressed(const Soldier& soldier) const {
    if (soldier.target == nullptr) return false;
    return Distance(soldier.position(), soldier.target->position) < stand_and_fight_meters_ ||
           soldier.now() - soldier.mind.position.closing_tick < soldier.Ticks(0.5F);
  }

  bool IsLow(const Soldier& soldier) const {
    return soldier.magazine().reserve != 0 && soldier.IsMagazineBelow(reload_share_);
  }

  bool ShouldComeOut(const Soldier& soldier, const Cover& cover, const Memory& memory) const {
    if (soldier.self.reloading || IsLow(soldier) || (soldier.self.pinned && !IsPressed(soldier)))
      return false;
    constexpr float kHiddenMeters = 0.1F;
    const bool hidden = FlatDistance(soldier.position(), cover.hide.position) < kHiddenMeters;
    return soldier.now() >= memory.stage_ends + (hidden ? 0 : soldier.Ticks(0.5F));
  }

  bool ShouldDuck(const Soldier& soldier, const Memory& memory) const {
    const bool stung = soldier.IsNews(soldier.mind.beliefs.hurt_tick) &&
                       soldier.now() - memory.stage_began > soldier.Ticks(least_firing_seconds_);
    // With nobody in sight there is nothing to hide from, and much to watch for.
    const bool rests = soldier.now() >= memory.stage_ends && soldier.SeesTarget() &&
                       !soldier.mind.assignment.relied_on;
    return soldier.self.reloading ||
           ((rests || stung || soldier.self.pinned) && !IsPressed(soldier));
  }

  void Hide(const Soldier& soldier, Actions& act, const Cover& cover) const {
    const bool in_place = act.StepTo(cover.hide.position);
    act.Crouch(cover.kind == CoverKind::kLow);
    if (IsLow(soldier)) act.Reload();
    // It keeps its weapon on the target, so as to come out firing.
    if (soldier.target != nullptr) act.Aim(*soldier.target);
    if (soldier.why != nullptr) soldier.why->trigger = "hiding";
    if (soldier.self.pinned && !IsPressed(soldier) && in_place && !IsLow(soldier))
      FireBlind(soldier, act, cover);
  }

  void FireBlind(const Soldier& soldier, Actions& act, const Cover& cover) const {
    if (soldier.why != nullptr) soldier.why->trigger = "pinned";
    const Contact* target = soldier.target;
    if (target == nullptr || soldier.SecondsSince(target->seen_tick) > blind_fire_seconds_) return;
    act.FireBlind(Raised(cover.fire.position, soldier.archetype.body.height_meters * kEyeShare),
                  target->aim_point());
  }

  Range<float> hide_seconds_ = Interval("hide_time");
  Range<float> fire_seconds_ = Interval("fire_time");
  float wait_seconds_ = Number("wait_time");
  float stand_and_fight_meters_ = Number("stand_and_fight_range");
  float blind_fire_seconds_ = Number("blind_fire_time");
  float seeking_urge_ = Number("seeking_urge");
  float reload_share_ = Number("reload_below");
  float first_duck_seconds_ = Number("first_hide_time");
  float least_firing_seconds_ = Number("least_fire_time");
  float suppress_seconds_ = Number("vanished_fire_time");
};

SkillMaker Maker() { return MakeSkill<TakeCover, Memory>; }

}  // namespace enfilade::cover_skill
