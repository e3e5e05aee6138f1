#include "core/world/projectiles/fired.h"

#include "core/world/weapons/impacts.h"

namespace enfilade {

void FlyFired(const WorldContext& context, Projectile& projectile, std::vector<Hit>& hits,
              std::vector<NearMiss>& near_misses) {
  const ProjectileRules& kind = context.rules.projectiles[projectile.kind];
  const float seconds = context.rules.rate.tick_seconds();
  Flight& flight = projectile.flight;
  const Vec3 step = FreeFlight(kind, flight.velocity, seconds);
  // It looks a little ahead, so that no tick leaves it on a surface.
  const Bullet bullet{.shooter = projectile.owner,
                      .from = flight.position,
                      .direction = Normalized(step, Vec3(0, -1, 0)),
                      .range_meters = Length(step) + kProjectileRadiusMeters};
  const Impact impact = Trace(context, bullet);
  flight.position = impact.position - bullet.direction * kProjectileRadiusMeters;
  flight.velocity.y -= kind.gravity * seconds;
  if (impact.struck) projectile.burst_tick = context.now;
  if (context.now < projectile.burst_tick) return;

  const WeaponId weapon = kind.weapon.value_or(0);
  const Vec3 muzzle = projectile.witnesses.front().percept.position;
  if (!projectile.harmless)
    AddHit(context, {projectile.owner, weapon, projectile.rolled_skill, muzzle}, impact, hits);
  // Those whom it passed can tell where it was fired from, and not where the firer is by now.
  Sound shot = SoundOfShot(context, projectile.owner, weapon);
  shot.position = Raised(muzzle, -kBakedEyeMeters);
  FindNearMisses(context, shot, muzzle, flight.position, impact.victim,
                 context.rules.weapons[weapon].near_miss_meters, near_misses);
}

}  // namespace enfilade
