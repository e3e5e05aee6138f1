#include "core/world/bodies/action.h"

namespace enfilade {
namespace {

// Long enough that a burst is one action.
constexpr float kFireActionSeconds = 0.25F;
constexpr float kThrowActionSeconds = 0.4F;
constexpr float kFollowThroughSeconds = 0.2F;

Action ActionOf(const WorldContext& context, const Intent& intent, const Gun& gun,
                const Body& body) {
  if (body.traversal.active()) return body.traversal.action;
  if (body.motion == Motion::kRolling) return Action::kRoll;
  if (context.rules.rate.Seconds(context.now - gun.pouch.thrown_tick) < kThrowActionSeconds)
    return Action::kThrow;
  if (context.now - body.brawl.blow_tick < context.rules.rate.Ticks(kFollowThroughSeconds))
    return Action::kMelee;
  if (intent.flinch) return Action::kFlinch;
  if (intent.acting.pack != Acting::kNoPack) return Action::kPlay;
  if (intent.revive) return Action::kRevive;
  if (gun.reloading) return Action::kReload;
  if (context.rules.rate.Seconds(context.now - gun.fired_tick) < kFireActionSeconds) {
    if (intent.blind_fire) return Action::kBlindFire;
    return body.shelter.use == CoverUse::kNone ? Action::kFire : Action::kFireFromCover;
  }
  if (body.turret != kNoTurret) return Action::kManTurret;
  if (body.shelter.use != CoverUse::kNone)
    return body.shelter.use == CoverUse::kHidden ? Action::kHide : Action::kPeek;
  if (IsSprinting(body, intent)) return Action::kSprint;
  if (body.motion == Motion::kRunning) return Action::kRun;
  if (intent.aim) return Action::kAim;
  return body.motion == Motion::kStill ? Action::kIdle : Action::kWalk;
}

}  // namespace

void UpdateAction(const WorldContext& context, const Intent& intent, const Gun& gun, Body& body) {
  const Action action = ActionOf(context, intent, gun, body);
  if (action == body.action && intent.acting == body.acting) return;
  body.acting = intent.acting;
  body.action = action;
  body.action_tick = context.now;
}

}  // namespace enfilade
