#include "core/world/bodies/movement.h"

#include <algorithm>

#include "core/base/trig.h"
#include "core/level/blockers.h"
#include "core/world/bodies/damage.h"
#include "core/world/bodies/shelter.h"
#include "core/world/bodies/suppression.h"
#include "core/world/bodies/traversal.h"

namespace enfilade {
namespace {

constexpr float kYieldSeconds = 0.25F;
constexpr float kYieldSpeedShare = 0.7F;  // Of running.

// A body that makes less than this share of its step is held up.
constexpr float kHeldUpShare = 0.4F;
constexpr float kStalledSpeed = 0.01F;
constexpr float kStalledSeconds = 1.5F;

float TurnTowards(float from, float to, float most_degrees) {
  const float turn = TurnDegrees(from, to);
  return std::abs(turn) <= most_degrees ? to : from + std::copysign(most_degrees, turn);
}

// Returns whether the body rolls in this tick.
bool AdvanceRoll(const BodyRules& rules, const Intent& intent, Body& body) {
  if (body.roll_timer > 0) --body.roll_timer;
  if (intent.roll && body.roll_timer == 0) {
    body.roll_timer = static_cast<int>(2 * rules.roll_ticks);
    body.roll_direction = Normalized(intent.move, body.heading);
  }
  return body.roll_timer > rules.roll_ticks;
}

float SpeedFor(const BodyRules& rules, const Intent& intent) {
  if (intent.crouch) return rules.crouch_speed;
  if (intent.gait == Gait::kWalk) return rules.walk_speed;
  return intent.gait == Gait::kSprint ? rules.sprint_speed : rules.run_speed;
}

// Bends an AI's step to yield to others or steer round them. Returns the right of way that it has.
RightOfWay Negotiate(const WorldContext& context, const Crowd& crowd, RightOfWay own, Body& body,
                     Vec2& step) {
  const TickRate rate = context.rules.rate;
  const bool was_yielding = body.yielding.until >= context.now;
  if (const std::optional<Shove> way =
          crowd.WayToYield(own, body.asking.until >= context.now, context.now)) {
    if (!was_yielding || way->right <= body.yielding.right) {
      body.yielding = *way;
      body.yielding.until = context.now + rate.Ticks(kYieldSeconds);
    }
  }
  if (body.yielding.until < context.now) {
    step = crowd.SteerRound(step);
    return own;
  }
  // A body that is already moving that way carries on, with the asker's right of way.
  if (Dot(Normalized(step), body.yielding.direction) < 0.5F) {
    const float speed = context.ArchetypeOf(body).body.run_speed * kYieldSpeedShare;
    step = body.yielding.direction * (speed * rate.tick_seconds());
  }
  return body.yielding.right;
}

// A wall can turn a step towards a neighbour, so the result is checked again.
NavPoint StepAmong(const WorldContext& context, const Crowd& crowd, NavPoint from, Vec2 step) {
  const Navmesh& navmesh = context.level.navmesh();
  const NavPoint to = navmesh.Slide(from, step, context.world.overlay);
  const Vec2 moved = Flat(to.position - from.position);
  const float share = crowd.AllowedShare(moved);
  if (share == 1) return to;
  return navmesh.Walk(from, moved * share, context.world.overlay).end;
}

// One who yields and finds a wall or a body that way takes the nearest way that is open. It keeps
// to the side that it is moving to, or it would shuffle to and fro along a wall.
NavPoint StepAside(const WorldContext& context, const Crowd& crowd, NavPoint from, Vec2 step,
                   Vec2 velocity) {
  const Vec2 side = Perpendicular(Dot(Perpendicular(step), velocity) < 0 ? -step : step);
  constexpr float kDiagonal = 0.7071F;
  for (const Vec2 way : {(step + side) * kDiagonal, side, (step - side) * kDiagonal, -side}) {
    const NavPoint to = StepAmong(context, crowd, from, crowd.KeepApart(way));
    if (Dot(Flat(to.position - from.position), way) > kHeldUpShare * LengthSquared(way)) return to;
  }
  return from;
}

// One who has been standing still moves only if it is asked to yield, or if it overlaps someone,
// which can wait a moment.
bool MustMindNeighbors(const WorldContext& context, Slot slot, const Body& body) {
  return body.velocity != Vec3(0) || body.yielding.until >= context.now ||
         context.index.IsNearAsker(slot) ||
         IsDue(context.now, slot, context.rules.rate.think_period());
}

void Travel(const WorldContext& context, Slot slot, Vec2 step, Crowd& crowd, Body& body) {
  const bool wants_to_move = step != Vec2(0);
  body.moving_since = wants_to_move ? std::min(body.moving_since, context.now) : kNever;
  RightOfWay right{body.is_player ? kLongAgo : body.moving_since, slot};

  if (!wants_to_move && !MustMindNeighbors(context, slot, body)) {
    body.velocity = Vec3(0);
    return;
  }
  crowd.Gather(context, slot, body);
  Vec2 wished = step;
  if (!crowd.empty()) {
    if (!body.is_player) right = Negotiate(context, crowd, right, body, step);
    if (right.slot != slot) wished = step;
    step = crowd.KeepApart(step);
  }

  const NavPoint from = body.at;
  if (step != Vec2(0)) body.at = StepAmong(context, crowd, from, step);
  if (!crowd.empty() &&
      Dot(Flat(body.position() - from.position), wished) < kHeldUpShare * LengthSquared(wished)) {
    body.asking = {Normalized(wished), right, context.now + 1};
    if (right.slot != slot) {
      body.at = StepAside(context, crowd, from, wished, Flat(body.velocity));
    } else if (LengthSquared(body.velocity) < Square(kStalledSpeed) &&
               IsDue(context.now, slot, context.rules.rate.Period(kStalledSeconds))) {
      // Whoever is in its way may be in a nook, with nowhere to yield to. So he gets to go first.
      body.moving_since = context.now;
    }
  }
  body.velocity = (body.position() - from.position) * static_cast<float>(context.rules.rate.hertz);
}

// A body on which a blocker has closed is pushed out by the nearest way, whatever it wants.
void SqueezeOut(const WorldContext& context, Body& body) {
  constexpr float kSqueezeSpeed = 4;
  const Navmesh& navmesh = context.level.navmesh();
  const NavPoint from = body.at;
  if (const std::optional<WayOut> way = FindWayOut(navmesh, from, context.world.overlay)) {
    const Vec2 whole = Flat(way->next.position - from.position);
    const Vec2 step = ClampLength(whole, kSqueezeSpeed * context.rules.rate.tick_seconds());
    body.at = step == whole ? way->next : navmesh.PointAt(from.poly, Flat(from.position) + step);
  }
  body.velocity = (body.position() - from.position) * static_cast<float>(context.rules.rate.hertz);
}

Motion MotionOf(const BodyRules& rules, const Intent& intent, const Body& body) {
  const float speed_squared = LengthSquared(Flat(body.velocity));
  if (speed_squared < Square(0.2F)) return Motion::kStill;
  if (body.is_player && intent.aim) return Motion::kAimMoving;
  const bool running = speed_squared > Square((rules.walk_speed + rules.run_speed) / 2);
  return running ? Motion::kRunning : Motion::kWalking;
}

}  // namespace

[[gnu::flatten]] void MoveBody(const WorldContext& context, Slot slot, const Intent& intent,
                               Crowd& crowd, Body& body) {
  const BodyRules& rules = context.ArchetypeOf(body).body;
  const Stance old_stance = body.stance;
  const Motion old_motion = body.motion;

  const bool rolling = AdvanceRoll(rules, intent, body);
  const bool low = rolling || intent.crouch;
  body.stance = low ? Stance::kCrouching : Stance::kStanding;
  body.height_meters = low ? rules.crouch_height_meters : rules.height_meters;

  const Vec2 velocity =
      rolling ? body.roll_direction * rules.roll_speed : intent.move * SpeedFor(rules, intent);
  if (body.is_puppet) {
    // The host sets a puppet's place and velocity.
  } else if (body.traversal.active()) {
    ContinueTraversal(context.rules.rate, body);
  } else if (context.world.overlay.IsShut(body.at.poly)) {
    SqueezeOut(context, body);
  } else {
    Travel(context, slot, velocity / static_cast<float>(context.rules.rate.hertz), crowd, body);
  }
  body.motion = rolling ? Motion::kRolling : MotionOf(rules, intent, body);

  UpdateShelter(context, slot, old_stance, old_motion, body);
  Regenerate(context, body);
  DrainSuppression(context, body);
}

void TurnBody(const BodyRules& rules, const Intent& intent, Body& body) {
  const float most = body.is_player ? 360 : rules.turn_degrees_per_tick;
  if (intent.facing_degrees != body.facing_degrees) {
    Face(TurnTowards(body.facing_degrees, intent.facing_degrees, most), body);
  }
  body.pitch_degrees = TurnTowards(body.pitch_degrees, intent.pitch_degrees, most);
}

void Face(float facing_degrees, Body& body) {
  body.facing_degrees = WrapDegrees(facing_degrees);
  body.heading = FacingDirection(body.facing_degrees);
}

}  // namespace enfilade
