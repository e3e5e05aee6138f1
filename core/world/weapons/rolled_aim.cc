#include "core/world/weapons/rolled_aim.h"

#include "core/world/bodies/shelter.h"
#include "core/world/body_index.h"
#include "core/world/weapons/accuracy.h"

namespace enfilade {
namespace {

// How far past the body's edge a shot passes when it is rolled as a miss.
constexpr Range<float> kMissMeters = {0.1F, 0.8F};
constexpr Range<float> kMissRiseMeters = {-0.6F, 0.3F};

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

// All but what depends on the target's own state.
ShotConditions ConditionsOf(const WorldContext& context, const Body& shooter, const Intent& intent,
                            Vec3 target) {
  const float least_composure = context.ArchetypeOf(shooter).suppression.accuracy;
  return {.distance_meters = Distance(shooter.position(), target),
          .shooter_running = shooter.motion == Motion::kRunning,
          .blind = intent.blind_fire,
          .composure = Lerp(1, least_composure, shooter.under_fire.suppression),
          .ability = context.DifficultyOf(shooter).accuracy_factor};
}

float ChanceAgainst(const WorldContext& context, const AccuracyRules& accuracy, const Body& shooter,
                    const Intent& intent, const Body& target) {
  ShotConditions conditions = ConditionsOf(context, shooter, intent, target.position());
  conditions.target_motion = target.motion;
  if (IsShelteredFrom(context.covers, target, shooter.position()))
    conditions.cover_ramp = RampAfter(accuracy.cover_ramp, target.shelter.shown_seconds);
  return ChanceToHit(accuracy, conditions);
}

}  // namespace

void RollBullet(const WorldContext& context, const WeaponSkillRules& skill, const Intent& intent,
                Random& dice, Bullet& bullet) {
  const Body& shooter = context.world.bodies[bullet.shooter];
  Vec3 aim_point = intent.aim_point;
  const Slot enemy = EnemyAt(context, shooter, aim_point);
  float body_radius = 0;
  if (enemy != kNoSlot) {
    const Body& target = context.world.bodies[enemy];
    const float top = target.position().y + target.height_meters * kHeadShare;
    aim_point = Lift(Flat(target.position()), std::min(aim_point.y, top));
    if (dice.Chance(ChanceAgainst(context, skill.accuracy, shooter, intent, target))) {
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

void RollProjectile(const WorldContext& context, const WeaponSkillRules& skill,
                    const ProjectileRules& kind, const Intent& intent, Random& dice,
                    Bullet& bullet) {
  const Body& shooter = context.world.bodies[bullet.shooter];
  Vec3 offset = intent.aim_point - bullet.from;
  if (!dice.Chance(
          ChanceToHit(skill.accuracy, ConditionsOf(context, shooter, intent, intent.aim_point)))) {
    const float side = dice.Chance(0.5F) ? 1 : -1;
    const float wide = side * kWidestProjectileMissMeters * dice.Between(0.4F, 1);
    offset += Lift(Perpendicular(shooter.heading) * wide);
  }
  bullet.direction = LaunchDirection(kind, offset).value_or(Lift(shooter.heading));
}

}  // namespace enfilade
