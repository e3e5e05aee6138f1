#include "core/mind/beliefs/projectile_beliefs.h"

namespace enfilade {
namespace {

bool IsOf(const KnownProjectile& known, const ProjectilePercept& percept) {
  return known.percept.tick == percept.tick && known.percept.position == percept.position;
}

}  // namespace

FlightEnd ExpectedBurst(const Rules& rules, const Airspace& believed,
                        const ProjectilePercept& percept) {
  const ProjectileRules& kind = rules.projectiles[percept.kind];
  Flight flight{percept.position, percept.velocity};
  if (kind.fired()) return believed.FindEnd(kind, flight);
  for (Tick tick = 0; tick < kind.fuse_ticks && !flight.resting; ++tick)
    believed.Advance(kind, flight);
  return {flight.position, rules.rate.Seconds(kind.fuse_ticks)};
}

void BelieveProjectile(const Rules& rules, const ProjectilePercept& percept,
                       const ProjectilePercept* earlier, FlightEnd burst, Tick now,
                       ProjectileBeliefs& beliefs) {
  Tick learnt_tick = now;
  std::erase_if(beliefs.known, [&](const KnownProjectile& known) {
    const bool is_same = earlier != nullptr && IsOf(known, *earlier);
    if (is_same) learnt_tick = known.learnt_tick;
    return is_same || !known.IsLive(now);
  });
  beliefs.known.push_back({.percept = percept,
                           .learnt_tick = learnt_tick,
                           .expires = percept.tick + rules.rate.Period(burst.seconds),
                           .burst = burst.position,
                           .blast_meters = rules.projectiles[percept.kind].blast_meters});
}

Vec3 NearestOnFlight(const Rules& rules, const KnownProjectile& known, Vec3 point, Tick now) {
  const ProjectilePercept& seen = known.percept;
  const auto after = [&](float seconds) {
    return seen.position + FreeFlight(rules.projectiles[seen.kind], seen.velocity, seconds);
  };
  const float so_far = rules.rate.Seconds(now - seen.tick);
  const float whole = rules.rate.Seconds(known.expires - seen.tick);
  const float share = NearestShare(Flat(after(so_far)), Flat(after(whole)), Flat(point));
  return after(Lerp(so_far, whole, share));
}

void ForgetProjectile(const ProjectilePercept& percept, ProjectileBeliefs& beliefs) {
  std::erase_if(beliefs.known, [&](const KnownProjectile& known) { return IsOf(known, percept); });
  beliefs.known.shrink_to_fit();
}

float NearnessToBursts(const ProjectileBeliefs& beliefs, Vec3 position, Tick now) {
  float nearness = 0;
  for (const KnownProjectile& known : beliefs.known) {
    if (!known.IsLive(now) || known.blast_meters == 0) continue;
    nearness = std::max(nearness, 1 - Distance(known.burst, position) / known.blast_meters);
  }
  return nearness;
}

}  // namespace enfilade
