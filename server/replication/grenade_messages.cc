#include "server/replication/grenade_messages.h"

#include "core/base/trig.h"
#include "server/replication/points.h"

namespace enfilade {
namespace {

constexpr size_t kGrenadeBytes = 160;

bool MayKnowOf(const Audience& audience, const TickFrame& frame, Vec3 position,
               FactionSet known_to) {
  switch (audience.kind) {
    case Audience::Kind::kEverything:
      return true;
    case Audience::Kind::kFaction:
      return Contains(known_to, audience.faction);
    case Audience::Kind::kRegion:
      return audience.region.Contains(position);
    case Audience::Kind::kPlayer:
      return Distance(position, frame.players.at(audience.seat).row.position) <=
             frame.players_grenade_meters();
  }
  return false;
}

bool MayKnowOf(const Audience& audience, const TickFrame& frame, const ProjectileView& grenade) {
  if (!MayKnowOf(audience, frame, grenade.position, grenade.known_to)) return false;
  if (audience.kind != Audience::Kind::kPlayer) return true;
  const FramePlayer& player = frame.players.at(audience.seat);
  const bool is_fogged =
      grenade.faction ? Contains(player.fogged, *grenade.faction) : player.under_fog;
  return !is_fogged || player.grenades_in_sight[&grenade - frame.grenades.data()];
}

Tick KnownBurstTick(const Audience& audience, const ProjectileView& grenade) {
  const bool is_foreign =
      audience.kind == Audience::Kind::kFaction && audience.faction != grenade.faction;
  return is_foreign ? 0 : grenade.burst_tick;
}

}  // namespace

v1::GrenadeInfo DescribeProjectile(const Rules& rules, int kind) {
  const ProjectileRules& projectile = rules.projectiles[kind];
  const auto grenade = std::ranges::find(rules.grenades, kind, &GrenadeRules::projectile);
  v1::GrenadeInfo out;
  out.set_name(projectile.name);
  out.set_fuse_time(rules.rate.Seconds(projectile.fuse_ticks));
  out.set_throw_speed(projectile.fired() ? projectile.speed : grenade->throw_speed);
  out.set_blast_radius(projectile.blast_meters);
  out.set_smoke_radius(projectile.smoke_meters);
  out.set_fired(projectile.fired());
  out.set_gravity(projectile.gravity);
  return out;
}

v1::FoliageInfo DescribeFoliage(const FoliageRules& foliage) {
  v1::FoliageInfo out;
  out.set_name(foliage.name);
  WritePoint(foliage.box.base, *out.mutable_at());
  WritePoint(foliage.box.size, *out.mutable_size());
  out.set_facing(FacingOf(foliage.box.ahead));
  out.set_density(foliage.density);
  return out;
}

void WriteGrenadesAndSmoke(const v1::MatchInfo& info, const Audience& audience,
                           const TickFrame& frame, SnapshotParts& parts) {
  for (const ProjectileView& grenade : frame.grenades) {
    if (!MayKnowOf(audience, frame, grenade)) continue;
    v1::LiveGrenade& out = *parts.WithRoomFor(kGrenadeBytes).add_grenades();
    out.set_grenade(info.grenades(grenade.kind).name());
    WritePoint(grenade.position, *out.mutable_position());
    WritePoint(grenade.velocity, *out.mutable_velocity());
    out.set_burst_tick(KnownBurstTick(audience, grenade));
  }
  for (const SmokeView& smoke : frame.smoke) {
    if (!MayKnowOf(audience, frame, smoke.center, smoke.known_to)) continue;
    v1::SmokeCloud& out = *parts.WithRoomFor(kGrenadeBytes).add_smoke_clouds();
    WritePoint(smoke.center, *out.mutable_center());
    out.set_radius(smoke.radius_meters);
    out.set_density(smoke.density);
  }
}

void PackGrenadesAndSmoke(const Audience& audience, const TickFrame& frame, SnapshotParts& parts) {
  for (const ProjectileView& grenade : frame.grenades) {
    if (!MayKnowOf(audience, frame, grenade)) continue;
    auto& out = *parts.WithRoomFor(kGrenadeBytes).mutable_effects()->mutable_grenades();
    out.Add(grenade.kind);
    PackVector(grenade.position, kStepsInMeter, out);
    PackVector(grenade.velocity, kStepsInSpeed, out);
    out.Add(KnownBurstTick(audience, grenade));
  }
  for (const SmokeView& smoke : frame.smoke) {
    if (!MayKnowOf(audience, frame, smoke.center, smoke.known_to)) continue;
    auto& out = *parts.WithRoomFor(kGrenadeBytes).mutable_effects()->mutable_smoke_clouds();
    PackVector(smoke.center, kStepsInMeter, out);
    out.Add(Quantize(smoke.radius_meters, kStepsInMeter));
    out.Add(Quantize(smoke.density, kStepsInDensity));
  }
}

}  // namespace enfilade
