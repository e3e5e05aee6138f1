#include "core/world/weapons/tracked_aim.h"

#include <algorithm>
#include <optional>

#include "core/base/trig.h"
#include "core/world/bodies/movement.h"

namespace enfilade {
namespace {

constexpr int kSpringHertz = 240;
// How long it takes to judge how fast a target is crossing its view.
constexpr float kDriftSeconds = 0.25F;
// The steady error wanders to a new place in this time.
constexpr float kWanderSeconds = 0.4F;
constexpr float kRunningErrorFactor = 2;
constexpr float kBlindErrorFactor = 4;

Vec2 AnglesOf(const Body& body) { return {body.facing_degrees, body.pitch_degrees}; }

Vec2 TurnBetween(Vec2 from, Vec2 to) { return {TurnDegrees(from.x, to.x), to.y - from.y}; }

// The view that would hit the aim point. Nothing if it is not aiming, or is glancing elsewhere.
std::optional<Vec2> AnglesToAimPoint(const WorldContext& context, Slot slot, const Intent& intent,
                                     const Body& body) {
  constexpr float kGlanceDegrees = 30;
  if (!intent.aim) return std::nullopt;
  Vec3 line = intent.aim_point - MuzzleOf(body, intent);
  const WeaponRules& weapon = context.rules.weapons[context.world.guns[slot].magazine().weapon];
  if (weapon.projectile != kNoProjectile)
    line = LaunchDirection(context.rules.projectiles[weapon.projectile], line).value_or(line);
  const Vec2 angles(FacingOf(Flat(line)), PitchOf(line));
  if (std::abs(TurnDegrees(intent.facing_degrees, angles.x)) > kGlanceDegrees) return std::nullopt;
  return angles;
}

Vec2 AimError(const WorldContext& context, Slot slot, const TrackingRules& tracking,
              const Intent& intent, const TrackedView& view, const Body& body) {
  const TickRate rate = context.rules.rate;
  const float settled = rate.Seconds(context.now - view.acquired_tick) /
                        (tracking.settle_seconds * context.DifficultyOf(body).reaction_factor);
  const Vec2 first = Random(context.seed, slot, view.acquired_tick, "first aim")
                         .InDisc(tracking.first_error_degrees / Square(1 + settled));

  const Tick period = rate.Period(kWanderSeconds);
  const auto place = [&](Tick turn) {
    return Random(context.seed, slot, turn, "steady aim").InDisc(tracking.steady_error_degrees);
  };
  const Vec2 from = place(context.now / period);
  const float share = static_cast<float>(context.now % period) / static_cast<float>(period);
  const Vec2 steady = from + (place(context.now / period + 1) - from) * share;

  constexpr float kLeastComposure = 0.1F;
  const float composure =
      Lerp(1, context.ArchetypeOf(body).suppression.accuracy, body.under_fire.suppression);
  const float shakiness = (body.motion == Motion::kRunning ? kRunningErrorFactor : 1) *
                          (intent.blind_fire ? kBlindErrorFactor : 1) /
                          std::max(composure, kLeastComposure);
  return (first + steady * shakiness) * context.DifficultyOf(body).aim_error_factor;
}

// One tick of the spring, in small steps. `off` is the view less `view.wanted`, which moves at
// `rate`. Returns the new `off`.
Vec2 RunSpring(const WorldContext& context, const TrackingRules& tracking, const Body& body,
               Vec2 off, Vec2 rate, Vec2 error, TrackedView& view) {
  const int hertz = context.rules.rate.hertz;
  const int steps = (kSpringHertz + hertz - 1) / hertz;
  const float seconds = context.rules.rate.tick_seconds() / static_cast<float>(steps);
  const float lag_seconds =
      std::max(tracking.lag_seconds * context.DifficultyOf(body).reaction_factor, seconds);
  const float frequency = tracking.radians_per_second;
  const float lead_seconds =
      tracking.anticipation * (lag_seconds + 2 * tracking.damping / frequency);
  const float fastest =
      context.ArchetypeOf(body).body.turn_degrees_per_tick * static_cast<float>(hertz);
  for (int step = 0; step < steps; ++step) {
    view.lag -= (view.lag / lag_seconds + rate) * seconds;
    view.drift += (rate - view.drift) * (seconds / kDriftSeconds);
    const Vec2 goal = view.lag + view.drift * lead_seconds + error;
    const Vec2 pull =
        (goal - off) * Square(frequency) - view.spin * (2 * tracking.damping * frequency);
    view.spin = ClampLength(view.spin + pull * seconds, fastest);
    off += (view.spin - rate) * seconds;
  }
  return off;
}

}  // namespace

void TrackAim(const WorldContext& context, Slot slot, const TrackingRules& tracking,
              const Intent& intent, TrackedView& view, Body& body) {
  const std::optional<Vec2> aim = AnglesToAimPoint(context, slot, intent, body);
  const Vec2 wanted = aim.value_or(Vec2(intent.facing_degrees, intent.pitch_degrees));
  const Vec2 shift = TurnBetween(view.wanted, wanted);
  const bool follows = aim && view.acquired_tick != kNever &&
                       Distance(intent.aim_point, view.aim_point) < kNewAimPointMeters;
  Vec2 off = TurnBetween(wanted, AnglesOf(body));
  if (follows) {
    off += shift;
  } else {
    // With no motion to follow, the spring's goal sets out from where the view is.
    constexpr float kNewDirectionDegrees = 10;
    view.lag = aim || Length(shift) > kNewDirectionDegrees ? off : view.lag - shift;
    view.drift = Vec2(0);
    view.acquired_tick = aim ? context.now : kNever;
  }
  view.wanted = wanted;
  view.aim_point = intent.aim_point;

  constexpr float kAtRestDegrees = 0.02F;
  if (!aim && Length(off) + Length(view.spin) + Length(view.lag) < kAtRestDegrees) {
    off = view.spin = view.lag = Vec2(0);
  } else {
    const Vec2 rate = follows ? shift * static_cast<float>(context.rules.rate.hertz) : Vec2(0);
    const Vec2 error = aim ? AimError(context, slot, tracking, intent, view, body) : Vec2(0);
    off = RunSpring(context, tracking, body, off, rate, error, view);
  }
  Face(wanted.x + off.x, body);
  body.pitch_degrees = Clamp(wanted.y + off.y, -90, 90);
}

float DegreesOffTarget(const TrackedView& view, const Body& body) {
  return Length(TurnBetween(view.wanted, AnglesOf(body)));
}

}  // namespace enfilade
