#include "server/match/grenade_messages.h"

#include "core/base/trig.h"
#include "server/match/points.h"

namespace enfilade {
namespace {

constexpr size_t kGrenadeBytes = 160;
constexpr float kPlayersGrenadeMeters = 150;

bool MayKnowOf(const Audience& audience, const TickFrame& frame, Vec3 position,
               FactionSet known_to) {
  switch (audience.kind) {
    case Audience::Kind::kEverything:
      return true;
    case Audience::Kind::kFaction:
      return Contains(known_to, audience.faction);
    case Audience::Kind::kRegion:
      return position == glm::clamp(position, audience.region.min, audience.region.max);
    case Audience::Kind::kPlayer:
      return Distance(position, frame.players.at(audience.seat).row.position) <=
             kPlayersGrenadeMeters;
  }
  return false;
}

bool IsFogged(const FramePlayer& player, const TickFrame& frame, const GrenadeView& grenade) {
  return Contains(player.fogged, grenade.faction) &&
         !player.grenades_in_sight[&grenade - frame.grenades.data()];
}

}  // namespace

v1::GrenadeInfo DescribeGrenade(const GrenadeRules& grenade, TickRate rate) {
  v1::GrenadeInfo out;
  out.set_name(grenade.name);
  out.set_fuse_time(rate.Seconds(grenade.fuse_ticks));
  out.set_throw_speed(grenade.throw_speed);
  out.set_blast_radius(grenade.blast_meters);
  out.set_smoke_radius(grenade.smoke_meters);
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
  for (const GrenadeView& grenade : frame.grenades) {
    if (!MayKnowOf(audience, frame, grenade.position, grenade.known_to)) continue;
    if (audience.kind == Audience::Kind::kPlayer &&
        IsFogged(frame.players.at(audience.seat), frame, grenade))
      continue;
    v1::LiveGrenade& out = *parts.WithRoomFor(kGrenadeBytes).add_grenades();
    out.set_grenade(info.grenades(grenade.kind).name());
    WritePoint(grenade.position, *out.mutable_position());
    WritePoint(grenade.velocity, *out.mutable_velocity());
    if (audience.kind != Audience::Kind::kFaction || audience.faction == grenade.faction)
      out.set_burst_tick(grenade.burst_tick);
  }
  for (const SmokeView& smoke : frame.smoke) {
    if (!MayKnowOf(audience, frame, smoke.center, smoke.known_to)) continue;
    v1::SmokeCloud& out = *parts.WithRoomFor(kGrenadeBytes).add_smoke_clouds();
    WritePoint(smoke.center, *out.mutable_center());
    out.set_radius(smoke.radius_meters);
    out.set_density(smoke.density);
  }
}

}  // namespace enfilade
