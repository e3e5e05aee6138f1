#include "core/mind/skills/combat/squad_combat.h"

#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

// With an enemy in sight this near, a plan can wait.
constexpr float kBreakOffMeters = 10;
constexpr float kAtPostMeters = 0.6F;
constexpr float kNearlyAtPostMeters = 7;

bool IsSent(const Assignment& assignment) {
  return (assignment.role == Role::kMove || assignment.role == Role::kFlank) && !assignment.done;
}

void MakeTheMove(Soldier& soldier, SquadCombat::Memory& memory) {
  Assignment& assignment = soldier.mind.assignment;
  const Navigator& navigator = soldier.mind.navigator;
  TakePosition(soldier, assignment.place.at, assignment.place.cover);
  const bool set_out = std::exchange(memory.assigned_tick, assignment.tick) == assignment.tick;
  const bool stopped = set_out && !navigator.under_way();
  assignment.done = ReachPosition(soldier, Gait::kRun, kAtPostMeters) || stopped;
  // Hit with far still to go, it gives the move up and makes for whatever cover is nearest. A
  // flanker has further to come back, and takes more to stop.
  const bool presses_on =
      assignment.retreating ||
      (assignment.role == Role::kFlank && 2 * soldier.self.health > soldier.archetype.health);
  if (soldier.mind.beliefs.hurt_tick == soldier.now() && !presses_on &&
      Distance(soldier.position(), assignment.place.at.position) > kNearlyAtPostMeters &&
      FindHidingPlace(soldier, assignment.watch, kNearlyAtPostMeters)) {
    assignment.done = true;
    soldier.mind.position = {};
    Halt(soldier.mind.navigator);
  }
  if (!soldier.SeesTarget() || !soldier.armed()) return;

  // A flanker does not give itself away.
  constexpr float kFoundOutSeconds = 3;
  const bool found_out = soldier.SecondsSince(soldier.mind.beliefs.shot_at_tick) < kFoundOutSeconds;
  if (assignment.role == Role::kMove || found_out) {
    Engage(soldier, *soldier.target, 0);
  } else if (soldier.why != nullptr) {
    soldier.why->trigger = "holding its fire until it is on the flank";
  }
}

void StandWatch(Soldier& soldier) {
  KeepPosition(soldier);
  const Position& position = soldier.mind.position;
  LookAt(soldier, Raised(soldier.mind.assignment.watch, kBakedEyeMeters));
  if (position.chosen && position.cover != kNoCover &&
      Distance(soldier.position(), position.at.position) < 2) {
    StepTo(soldier, soldier.covers()[position.cover].fire.position);
  }
}

}  // namespace

SquadCombat::SquadCombat(const SkillSettings& settings)
    : tactics_{.bounding_overwatch = settings.Flag("bounding_overwatch"),
               .bound_meters = settings.Number("bound_length"),
               .assault_meters = settings.Number("assault_range"),
               .fix_and_flank = settings.Flag("fix_and_flank"),
               .flank_after_seconds = settings.Number("flank_after"),
               .flank_meters = settings.Number("flank_range"),
               .pull_back_odds = settings.Number("pull_back_odds"),
               .pull_back_meters = settings.Number("pull_back_distance"),
               .split_search = settings.Flag("split_search"),
               .bound_exposure_seconds = settings.Number("bound_exposure")} {}

Bid SquadCombat::Wants(const Soldier& soldier, const Memory& /*memory*/) const {
  const Assignment& assignment = soldier.mind.assignment;
  if (IsSent(assignment)) {
    if (assignment.retreating) return {0.95F, "it is its turn to fall back"};
    if (soldier.SeesTarget() &&
        Distance(soldier.position(), soldier.target->position) < kBreakOffMeters)
      return Pass("an enemy is too close to ignore");
    return {0.95F, assignment.role == Role::kFlank ? "it is going round the flank"
                                                   : "it is its turn to bound"};
  }
  if (assignment.role != Role::kCover && assignment.role != Role::kMove &&
      assignment.role != Role::kFlank)
    return Pass("its squad has no move for it");
  if (soldier.SecondsSince(soldier.mind.beliefs.ambushed_tick) < 1)
    return Pass("it is under fire from someone unseen");
  if (assignment.role == Role::kCover && !assignment.relied_on && !assignment.retreating)
    return Pass("nobody needs covering just now");
  // Any way of fighting from where it stands is a better way to cover.
  return {0.2F, "it is covering its squad"};
}

void SquadCombat::Update(Soldier& soldier, Memory& memory) const {
  soldier.intent.awareness = Awareness::kCombat;
  if (IsSent(soldier.mind.assignment)) {
    MakeTheMove(soldier, memory);
  } else {
    StandWatch(soldier);
  }
}

}  // namespace enfilade
