#include "core/mind/skills/combat/cover.h"

#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

constexpr float kFirstDuckSeconds = 0.2F;
constexpr float kLeastFiringSeconds = 1.5F;
constexpr float kSuppressSeconds = 1;

// After its target falls it stays up a moment, in case there is another.
constexpr float kLingerSeconds = 1.5F;

// From this near its cover it steps there by itself, with no route.
constexpr float kAtCoverMeters = 1.8F;

void BeginStage(const Soldier& soldier, TakeCover::Stage stage, float seconds,
                TakeCover::Memory& memory) {
  memory.stage = stage;
  memory.stage_began = soldier.now();
  memory.stage_ends = soldier.now() + soldier.Ticks(seconds);
}

bool HoldsCover(const Soldier& soldier) {
  return soldier.mind.position.IsHeld(soldier.now()) && soldier.mind.position.cover != kNoCover;
}

}  // namespace

TakeCover::TakeCover(const SkillSettings& settings)
    : hide_seconds_(settings.Interval("hide_time")),
      fire_seconds_(settings.Interval("fire_time")),
      wait_seconds_(settings.Number("wait_time")),
      stand_and_fight_meters_(settings.Number("stand_and_fight_range")),
      blind_fire_seconds_(settings.Number("blind_fire_time")) {}

Bid TakeCover::Wants(const Soldier& soldier, const Memory& memory) const {
  if (!soldier.armed()) return Pass("it is unarmed");
  if (soldier.target == nullptr) {
    const bool lingering = HoldsCover(soldier) &&
                           soldier.now() - memory.had_target_tick < soldier.Ticks(kLingerSeconds);
    return lingering ? Bid{0.8F, "it is watching for another enemy"} : Pass("it has no target");
  }
  if (soldier.now() - soldier.target->tick > soldier.Ticks(wait_seconds_)) {
    return Pass("its target has been hidden for too long");
  }
  if (HoldsCover(soldier)) return {0.8F, "it has found cover from its target"};
  constexpr float kBlinkSeconds = 0.6F;
  if (soldier.target->visible || soldier.SecondsSince(soldier.target->seen_tick) < kBlinkSeconds)
    return {0.3F, "it is looking for cover"};
  return Pass("it has found no cover");
}

// If another skill had it up and firing from its cover, it carries on without ducking.
void TakeCover::Enter(Soldier& soldier, Memory& memory) const {
  memory = {};
  if (!HoldsCover(soldier) || soldier.mind.fire_control.firing_since == kNever) return;
  const CoverId id = soldier.mind.position.cover;
  if (Distance(soldier.position(), soldier.covers()[id].fire.position) > 0.5F) return;
  memory.cover = id;
  BeginStage(soldier, Stage::kFiring, soldier.Dice("cover").In(fire_seconds_), memory);
}

void TakeCover::Update(Soldier& soldier, Memory& memory) const {
  if (soldier.target != nullptr) {
    memory.had_target_tick = soldier.now();
    ChoosePosition(soldier, *soldier.target);
  } else {
    KeepPosition(soldier);
  }
  soldier.intent.awareness = Awareness::kCombat;

  const CoverId id = soldier.mind.position.cover;
  const bool there =
      ReachPosition(soldier, Gait::kRun, memory.stage == Stage::kMovingIn ? 0.5F : kAtCoverMeters);
  if (id != memory.cover || !there) memory.stage = Stage::kMovingIn;
  memory.cover = id;
  if (id == kNoCover || !there) {
    if (soldier.target != nullptr)
      Engage(soldier, *soldier.target, soldier.Ticks(kSuppressSeconds));
    return;
  }

  if (memory.stage == Stage::kMovingIn)
    BeginStage(soldier, Stage::kHiding, kFirstDuckSeconds, memory);
  if (memory.stage == Stage::kHiding) {
    Hide(soldier, soldier.covers()[id], memory);
  } else {
    Fire(soldier, soldier.covers()[id], memory);
  }
}

// An enemy who is near, or on his way, is not let out of sight.
bool TakeCover::IsPressed(const Soldier& soldier) const {
  if (soldier.target == nullptr) return false;
  return Distance(soldier.position(), soldier.target->position) < stand_and_fight_meters_ ||
         soldier.now() - soldier.mind.position.closing_tick < soldier.Ticks(0.5F);
}

void TakeCover::Hide(Soldier& soldier, const Cover& cover, Memory& memory) const {
  const bool in_place = StepTo(soldier, cover.hide.position);
  soldier.intent.crouch = cover.kind == CoverKind::kLow;
  soldier.intent.reload = 3 * soldier.self.rounds < soldier.weapon().magazine;
  // It keeps its weapon on the target, so as to come out firing.
  if (soldier.target != nullptr) Aim(soldier, *soldier.target);
  if (soldier.why != nullptr) soldier.why->trigger = "hiding";
  if (soldier.self.pinned && !IsPressed(soldier)) {
    if (in_place && !soldier.intent.reload) FireBlind(soldier, cover);
    return;
  }

  const bool waited = soldier.now() >= memory.stage_ends + (in_place ? 0 : soldier.Ticks(0.5F));
  if (!waited || soldier.self.reloading || soldier.intent.reload) return;
  BeginStage(soldier, Stage::kFiring, soldier.Dice("cover").In(fire_seconds_), memory);
}

void TakeCover::FireBlind(Soldier& soldier, const Cover& cover) const {
  if (soldier.why != nullptr) soldier.why->trigger = "pinned";
  const Contact* target = soldier.target;
  if (target == nullptr || soldier.SecondsSince(target->seen_tick) > blind_fire_seconds_) return;
  soldier.intent.blind_fire = true;
  soldier.intent.muzzle =
      Raised(cover.fire.position, soldier.archetype.body.height_meters * kEyeShare);
  FireAt(soldier, soldier.intent.muzzle, target->aim_point(), "pinned, and firing blind");
}

void TakeCover::Fire(Soldier& soldier, const Cover& cover, Memory& memory) const {
  StepTo(soldier, cover.fire.position);
  if (soldier.target != nullptr) Engage(soldier, *soldier.target, soldier.Ticks(kSuppressSeconds));

  const bool stung = soldier.mind.beliefs.hurt_tick == soldier.now() &&
                     soldier.now() - memory.stage_began > soldier.Ticks(kLeastFiringSeconds);
  // With nobody in sight there is nothing to hide from, and much to watch for.
  const bool rests = soldier.now() >= memory.stage_ends && soldier.SeesTarget() &&
                     !soldier.mind.assignment.relied_on;
  const bool done = rests || stung || soldier.self.pinned;
  if (!soldier.self.reloading && (!done || IsPressed(soldier))) return;
  BeginStage(soldier, Stage::kHiding, soldier.Dice("cover").In(hide_seconds_), memory);
}

}  // namespace enfilade
