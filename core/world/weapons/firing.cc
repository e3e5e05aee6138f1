#include "core/world/weapons/firing.h"

#include "core/base/trig.h"
#include "core/world/bodies/action.h"
#include "core/world/weapons/impacts.h"
#include "core/world/weapons/rolled_aim.h"
#include "core/world/weapons/tracked_aim.h"

namespace enfilade {
namespace {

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

// One pull of a trigger, as it leaves the muzzle.
struct Discharge {
  Bullet bullet;
  WeaponId weapon = 0;
  int rolled_skill = kNoWeaponSkillIndex;
  float spread_degrees = 0;
  bool first_goes_true = false;  // Only the pellets after the first are scattered.
  bool harmless = false;
};

// Where a player or the AI points its weapon.
[[gnu::noinline]] Discharge Aim(const WorldContext& context, Slot slot, const Intent& intent,
                                const Gun& gun, Random& dice) {
  const Rules& rules = context.rules;
  const Body& body = context.world.bodies[slot];
  const WeaponRules& weapon = rules.weapons[gun.magazine().weapon];
  Discharge shot{.bullet = {.shooter = slot, .from = MuzzleOf(body, intent)},
                 .weapon = gun.magazine().weapon,
                 .spread_degrees = weapon.spread_degrees};
  if (body.is_player || TrackingOf(rules, body, gun) != nullptr) {
    // A player who aims is slowed to a walk, so the AI gets the same only when it is not running.
    if (body.is_player ? intent.aim : body.motion != Motion::kRunning)
      shot.spread_degrees *= weapon.aimed_spread_factor;
    shot.spread_degrees += gun.bloom_degrees;
    shot.bullet.direction = ViewDirection(body.facing_degrees, body.pitch_degrees);
    shot.bullet.lag_ticks = intent.lag_ticks;
    return shot;
  }
  shot.rolled_skill = gun.magazine().skill;
  const WeaponSkillRules& skill = rules.weapon_skills[shot.rolled_skill];
  if (weapon.projectile == kNoProjectile) {
    shot.first_goes_true = true;
    RollBullet(context, skill, intent, dice, shot.bullet);
  } else {
    shot.spread_degrees *= weapon.aimed_spread_factor;
    RollProjectile(context, skill, rules.projectiles[weapon.projectile], intent, dice, shot.bullet);
  }
  return shot;
}

Vec3 DirectionOfPellet(const Discharge& shot, int pellet, Random& dice) {
  const Vec3 axis = shot.bullet.direction;
  return pellet == 0 && shot.first_goes_true ? axis : Scatter(axis, shot.spread_degrees, dice);
}

ShotEvent TraceBullets(const WorldContext& context, const Discharge& shot, Random& dice,
                       const FireOutput& output) {
  const WeaponRules& weapon = context.rules.weapons[shot.weapon];
  Bullet bullet = shot.bullet;
  bullet.range_meters = weapon.range_meters;
  ShotEvent event{.from = bullet.from};
  for (int pellet = 0; pellet < weapon.pellets; ++pellet) {
    bullet.direction = DirectionOfPellet(shot, pellet, dice);
    const Impact impact = Trace(context, bullet);
    if (pellet == 0 || (event.hit == kNoSlot && impact.victim != kNoSlot)) {
      event.to = impact.position;
      if (!shot.harmless) event.hit = impact.victim;
    }
    if (!shot.harmless)
      AddHit(context, {bullet.shooter, shot.weapon, shot.rolled_skill, bullet.from}, impact,
             output.hits);
  }
  FindNearMisses(context, SoundOfShot(context, bullet.shooter, shot.weapon), event.from, event.to,
                 event.hit, weapon.near_miss_meters, output.near_misses);
  return event;
}

ShotEvent LaunchProjectiles(const WorldContext& context, const Discharge& shot, Random& dice,
                            const FireOutput& output) {
  const WeaponRules& weapon = context.rules.weapons[shot.weapon];
  const float speed = context.rules.projectiles[weapon.projectile].speed;
  const Bullet& bullet = shot.bullet;
  for (int pellet = 0; pellet < weapon.pellets; ++pellet) {
    const Flight flight{bullet.from, DirectionOfPellet(shot, pellet, dice) * speed};
    Projectile& projectile =
        output.launched.emplace_back(Launch(context, bullet.shooter, weapon.projectile, flight));
    projectile.rolled_skill = shot.rolled_skill;
    projectile.harmless = shot.harmless;
  }
  return {.from = bullet.from, .to = bullet.from + bullet.direction};
}

[[gnu::noinline]] void FireOneShot(const WorldContext& context, const Discharge& shot, Random& dice,
                                   const FireOutput& output) {
  const bool flies = context.rules.weapons[shot.weapon].projectile != kNoProjectile;
  output.events.push_back({shot.bullet.shooter, (flies ? LaunchProjectiles : TraceBullets)(
                                                    context, shot, dice, output)});
}

AiTrigger TriggerOfAi(const WorldContext& context, Slot slot, const Intent& intent,
                      const Gun& gun) {
  const Rules& rules = context.rules;
  const Body& body = context.world.bodies[slot];
  AiTrigger trigger{
      .on_target = IsOnTarget(body, intent) && IsInArc(context, body, intent.aim_point),
      .pulled = intent.fire,
      .aim_ticks = rules.weapon_skills[gun.magazine().skill].aim_ticks *
                   context.DifficultyOf(body).reaction_factor,
      .pause_factor = context.DifficultyOf(body).burst_pause_factor};
  if (!trigger.pulled || TrackingOf(rules, body, gun) == nullptr) return trigger;
  if (rules.weapons[gun.magazine().weapon].projectile != kNoProjectile) {
    // A tracked aimer takes more care with a rocket.
    trigger.pulled =
        DegreesOffTarget(context.world.views[slot], body) < kWidestProjectileMissDegrees;
  } else if (gun.shots_left == 0) {
    // Between bursts it lets the bloom fall, until that is narrow beside a body at this range.
    constexpr float kSettledBloomMeters = 0.15F;
    trigger.pulled = SinDegrees(gun.bloom_degrees) * Distance(body.eye(), intent.aim_point) <
                     kSettledBloomMeters;
  }
  return trigger;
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
    FireOneShot(context,
                {.bullet = bullet,
                 .weapon = shot.weapon,
                 .spread_degrees = context.rules.weapons[shot.weapon].spread_degrees,
                 .first_goes_true = true,
                 .harmless = shot.harmless},
                dice, output);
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
    shots = RunAiGun(context.rules, intent, TriggerOfAi(context, slot, intent, gun),
                     context.Dice(slot, "burst"), gun);
  }
  if (shots == 0 && gun.bloom_degrees == 0) return 0;

  const BloomRules& bloom = context.rules.weapons[gun.magazine().weapon].bloom;
  Random dice = context.Dice(slot, "bullet");
  for (int fired = 0; fired < shots; ++fired) {
    const Discharge shot = Aim(context, slot, intent, gun, dice);
    FireOneShot(context, shot, dice, output);
    if (shot.rolled_skill < 0)
      gun.bloom_degrees = std::min(gun.bloom_degrees + bloom.degrees_per_shot, bloom.most_degrees);
  }
  gun.bloom_degrees = std::max(gun.bloom_degrees - bloom.recovery_degrees_per_tick, 0.0F);
  return shots;
}

void SoundShot(const WorldContext& context, Slot slot, Gun& gun, std::vector<Sound>& sounds) {
  gun.fired_tick = context.now;
  const Sound sound = SoundOfShot(context, slot, gun.magazine().weapon);
  const bool still_ringing = context.now - gun.sounded_tick < context.rules.rate.think_period();
  if (still_ringing || sound.radius_meters == 0) return;
  gun.sounded_tick = context.now;
  sounds.push_back(sound);
}

}  // namespace

[[gnu::flatten]] void FireGun(const WorldContext& context, Slot slot, const Intent& intent,
                              Gun& gun, const FireOutput& output) {
  if (!gun.armed()) return;
  const int shots = context.world.bodies[slot].is_puppet
                        ? FirePuppetShots(context, slot, output)
                        : PullTrigger(context, slot, intent, gun, output);
  if (shots > 0) SoundShot(context, slot, gun, output.sounds);
}

void LandReportedHit(const WorldContext& context, const ReportedHit& hit, std::span<Gun> guns,
                     const FireOutput& output) {
  const Body& victim = context.world.bodies[hit.victim.slot];
  if (!victim.alive() || victim.generation != hit.victim.generation) return;
  output.hits.push_back(
      {.shooter = hit.shooter, .victim = hit.victim.slot, .amount = hit.amount, .zone = hit.zone});
  Sound shot{.tick = context.now};
  if (hit.shooter != kNoSlot) {
    const Body& shooter = context.world.bodies[hit.shooter];
    Gun& gun = guns[hit.shooter];
    shot.maker = {hit.shooter, shooter.generation};
    if (gun.armed() && shooter.alive()) {
      shot = SoundOfShot(context, hit.shooter, gun.magazine().weapon);
      SoundShot(context, hit.shooter, gun, output.sounds);
    }
    if (!Contains(context.rules.factions[shooter.faction].enemies, victim.faction)) return;
  }
  output.near_misses.push_back({hit.victim.slot, true, shot});
}

}  // namespace enfilade
