#include "core/world/weapons/firing.h"

#include "core/base/trig.h"
#include "core/world/bodies/action.h"
#include "core/world/bodies/shelter.h"
#include "core/world/body_index.h"
#include "core/world/weapons/accuracy.h"
#include "core/world/weapons/ballistics.h"

namespace enfilade {
namespace {

// How far past the body's edge a shot passes when it is rolled as a miss.
constexpr Range<float> kMissMeters = {0.1F, 0.8F};
constexpr Range<float> kMissRiseMeters = {-0.6F, 0.3F};

// A turret's arc is tested at a point this far ahead, so the gunner's exact place does not matter.
constexpr float kFarAheadMeters = 100;

bool IsOnTarget(const Body& body, const Intent& intent) {
  if (!intent.aim || body.motion == Motion::kRolling) return false;
  constexpr float kSineOfFiveDegrees = 0.087F;
  const Vec2 line = Flat(intent.aim_point - body.position());
  const float tolerance = std::max(Length(line) * kSineOfFiveDegrees, 0.3F);
  return Dot(body.heading, line) > -0.3F && std::abs(Cross(body.heading, line)) < tolerance;
}

bool IsInArc(const WorldContext& context, const Body& body, Vec3 aim_point) {
  return body.turret == kNoTurret || context.rules.mission.turrets[body.turret].Bears(aim_point);
}

bool IsShielded(const WorldContext& context, const Body& victim, Vec3 shooter) {
  const float degrees = context.ArchetypeOf(victim).shield_degrees;
  if (degrees == 0) return false;
  const float bearing = FacingOf(Flat(shooter - victim.position()));
  return std::abs(TurnDegrees(victim.facing_degrees, bearing)) <= degrees / 2;
}

// The enemy who really is at the aim point, allowing for the step it took since it was seen.
Slot EnemyAt(const WorldContext& context, const Body& shooter, Vec3 aim_point) {
  const FactionSet enemies = context.rules.factions[shooter.faction].enemies;
  Slot nearest = kNoSlot;
  float least = kInfinity;
  context.index.grid().ForEachNear(Flat(aim_point), context.index.Reach(2), [&](const auto& point) {
    const Body& body = context.world.bodies[point.id];
    if (!body.alive() || !Contains(enemies, body.faction)) return;
    const float height = aim_point.y - body.position().y;
    const float off = FlatDistance(aim_point, body.position());
    const float step = Length(body.velocity) * context.rules.rate.tick_seconds();
    if (height < 0 || height > body.height_meters + step || off > body.radius_meters + step) return;
    if (off > least || (off == least && point.id > nearest)) return;
    least = off;
    nearest = point.id;
  });
  return nearest;
}

float ChanceAgainst(const WorldContext& context, const Body& shooter, bool blind,
                    const Body& target) {
  const ArchetypeRules& archetype = context.ArchetypeOf(shooter);
  const AccuracyRules& accuracy = WeaponSkillOf(context.rules, shooter)->accuracy;
  const bool sheltered = IsShelteredFrom(context.covers, target, shooter.position());
  return ChanceToHit(
      accuracy,
      {.distance_meters = Distance(shooter.position(), target.position()),
       .target_motion = target.motion,
       .shooter_running = shooter.motion == Motion::kRunning,
       .cover_ramp = sheltered ? RampAfter(accuracy.cover_ramp, target.shelter.shown_seconds) : 1,
       .blind = blind,
       .composure = Lerp(1, archetype.suppression.accuracy, shooter.under_fire.suppression)});
}

void AimAiBullet(const WorldContext& context, const Intent& intent, Random& dice, Bullet& bullet) {
  const Body& shooter = context.world.bodies[bullet.shooter];
  Vec3 aim_point = intent.aim_point;
  const Slot enemy = EnemyAt(context, shooter, aim_point);
  float body_radius = 0;
  if (enemy != kNoSlot) {
    const Body& target = context.world.bodies[enemy];
    const float top = target.position().y + target.height_meters * kHeadShare;
    aim_point = Lift(Flat(target.position()), std::min(aim_point.y, top));
    if (dice.Chance(ChanceAgainst(context, shooter, intent.blind_fire, target))) {
      bullet.direction = Normalized(aim_point - bullet.from, Lift(shooter.heading));
      return;
    }
    bullet.spared = enemy;
    body_radius = target.radius_meters;
  }
  if (intent.aim_low) {
    constexpr float kToTheGroundMeters = 1.7F;
    bullet.direction = Normalized(Raised(aim_point, -kToTheGroundMeters) - bullet.from);
    return;
  }
  const float side = dice.Chance(0.5F) ? 1 : -1;
  const float wide = side * (body_radius + dice.In(kMissMeters));
  const Vec3 miss = Lift(Perpendicular(shooter.heading) * wide, dice.In(kMissRiseMeters));
  bullet.direction = Normalized(aim_point + miss - bullet.from, Lift(shooter.heading));
}

int DamageOf(const WorldContext& context, const Body& shooter, WeaponId weapon,
             const Body& victim) {
  if (IsShielded(context, victim, shooter.position())) return 0;
  if (victim.counts_as_player() && !shooter.counts_as_player()) {
    return WeaponSkillOf(context.rules, shooter)->damage_to_players;
  }
  return std::max(context.rules.damage.cells[context.ArchetypeOf(victim).receiver_class][weapon],
                  0);
}

int DamageOf(const WorldContext& context, const Body& shooter, WeaponId weapon,
             const BlockerRules& prop) {
  if (!shooter.is_player) return WeaponSkillOf(context.rules, shooter)->damage_to_props;
  return std::max(context.rules.damage.cells[prop.receiver_class][weapon], 0);
}

Vec3 MuzzleOf(const Body& body, const Intent& intent) {
  constexpr float kArmAndWeaponMeters = 1.3F;
  if (!intent.blind_fire) return body.eye();
  return body.eye() + ClampLength(intent.muzzle - body.eye(), kArmAndWeaponMeters);
}

Sound SoundOfShot(const WorldContext& context, Slot slot, WeaponId weapon) {
  const Body& body = context.world.bodies[slot];
  return {.tick = context.now,
          .maker = {slot, body.generation},
          .faction = body.faction,
          .position = body.position(),
          .radius_meters = context.rules.weapons[weapon].sound_meters};
}

// Where a player or the AI points a weapon.
[[gnu::noinline]] Bullet AimBullet(const WorldContext& context, Slot slot, const Intent& intent,
                                   Random& dice) {
  const Body& shooter = context.world.bodies[slot];
  Bullet bullet{.shooter = slot, .from = MuzzleOf(shooter, intent)};
  if (shooter.is_player) {
    bullet.direction = ViewDirection(shooter.facing_degrees, shooter.pitch_degrees);
    bullet.lag_ticks = intent.lag_ticks;
  } else {
    AimAiBullet(context, intent, dice, bullet);
  }
  return bullet;
}

[[gnu::noinline]] void FireOneShot(const WorldContext& context, Bullet bullet, WeaponId weapon_id,
                                   bool aimed, Random& dice, const FireOutput& output) {
  const Slot slot = bullet.shooter;
  const Body& shooter = context.world.bodies[slot];
  const WeaponRules& weapon = context.rules.weapons[weapon_id];
  const float spread = weapon.spread_degrees * (aimed ? weapon.aimed_spread_factor : 1);
  bullet.range_meters = weapon.range_meters;

  ShotEvent shot{.from = bullet.from};
  const Vec3 axis = bullet.direction;
  for (int pellet = 0; pellet < weapon.pellets; ++pellet) {
    if ((shooter.is_player && !shooter.is_puppet) || pellet > 0)
      bullet.direction = Scatter(axis, spread, dice);
    const Impact impact = Trace(context, bullet);
    if (pellet == 0 || (shot.hit == kNoSlot && impact.victim != kNoSlot)) {
      shot.to = impact.position;
      shot.hit = impact.victim;
    }
    if (impact.blocker != kNoBlocker && context.rules.blockers[impact.blocker].breakable()) {
      const int amount =
          DamageOf(context, shooter, weapon_id, context.rules.blockers[impact.blocker]);
      output.hits.push_back({.shooter = slot, .amount = amount, .prop = impact.blocker});
    }
    if (impact.victim == kNoSlot) continue;
    const int amount = DamageOf(context, shooter, weapon_id, context.world.bodies[impact.victim]);
    output.hits.push_back({.shooter = slot, .victim = impact.victim, .amount = amount});
  }
  FindNearMisses(context, SoundOfShot(context, slot, weapon_id), shot.from, shot.to, shot.hit,
                 weapon.near_miss_meters, output.near_misses);
  output.events.push_back({slot, shot});
}

// Each of these two returns how many shots it fired.

[[gnu::noinline]] int FirePuppetShots(const WorldContext& context, Slot slot,
                                      const FireOutput& output) {
  const Body& body = context.world.bodies[slot];
  const auto shots =
      std::ranges::equal_range(context.world.puppet_shots, slot, {}, &PuppetShot::slot);
  Random dice = context.Dice(slot, "bullet");
  for (const PuppetShot& shot : shots) {
    const Vec3 eye = Raised(shot.feet, body.height_meters * kEyeShare);
    const Bullet bullet{.shooter = slot,
                        .from = eye,
                        .direction = Normalized(shot.through - eye, Lift(body.heading))};
    FireOneShot(context, bullet, shot.weapon, /*aimed=*/false, dice, output);
  }
  return static_cast<int>(shots.size());
}

int PullTrigger(const WorldContext& context, Slot slot, const Intent& intent, Gun& gun,
                const FireOutput& output) {
  const Body& body = context.world.bodies[slot];
  int shots = 0;
  if (body.is_player) {
    const bool able =
        body.motion != Motion::kRolling && !body.traversal.active() && !IsSprinting(body, intent) &&
        IsInArc(context, body, body.position() + Lift(body.heading * kFarAheadMeters));
    shots = RunPlayerGun(context.rules, intent, able, gun);
  } else {
    shots = RunAiGun(context.rules, *WeaponSkillOf(context.rules, body), intent,
                     IsOnTarget(body, intent) && IsInArc(context, body, intent.aim_point),
                     context.Dice(slot, "burst"), gun);
  }
  if (shots == 0) return 0;
  Random dice = context.Dice(slot, "bullet");
  for (int shot = 0; shot < shots; ++shot) {
    FireOneShot(context, AimBullet(context, slot, intent, dice), gun.magazine().weapon,
                body.is_player && intent.aim, dice, output);
  }
  return shots;
}

}  // namespace

[[gnu::flatten]] void FireGun(const WorldContext& context, Slot slot, const Intent& intent,
                              Gun& gun, const FireOutput& output) {
  if (!gun.armed()) return;
  const int shots = context.world.bodies[slot].is_puppet
                        ? FirePuppetShots(context, slot, output)
                        : PullTrigger(context, slot, intent, gun, output);
  if (shots == 0) return;

  gun.fired_tick = context.now;
  const Sound sound = SoundOfShot(context, slot, gun.magazine().weapon);
  const bool still_ringing = context.now - gun.sounded_tick < context.rules.rate.think_period();
  if (still_ringing || sound.radius_meters == 0) return;
  gun.sounded_tick = context.now;
  output.sounds.push_back(sound);
}

}  // namespace enfilade
