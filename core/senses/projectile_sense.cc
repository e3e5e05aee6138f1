#include "core/senses/projectile_sense.h"

#include <algorithm>

#include "core/senses/view_cones.h"
#include "core/world/body_index.h"

namespace enfilade {
namespace {

constexpr float kGrenadeGlanceSeconds = 0.2F;
constexpr float kRocketGlanceSeconds = 0.1F;
// Farther than this outside its blast, a projectile is nobody's concern. One that is fired is of
// concern for a second's flight more, up to the second distance.
constexpr float kProjectileConcernMeters = 15;
constexpr float kMostFlightConcernMeters = 40;

bool SeesProjectile(const WorldContext& context, const Haze& haze, const Body& body,
                    Awareness awareness, Vec3 position) {
  const VisionRules& vision = context.ArchetypeOf(body).vision;
  return ViewCones(body, ConesFor(vision, awareness)).Locate({.position = position}).any() &&
         IsInSight(context, body.eye(), position) &&
         !haze.Along(body.eye(), position).Blinds(vision);
}

// What a friend calls out is what that friend perceived, and not where the projectile is by now.
std::optional<ProjectilePercept> HearCallOut(const WorldContext& context, const Body& body,
                                             std::span<const Witness> witnesses) {
  const FactionSet friends = context.rules.factions[body.faction].friends;
  for (const Witness& witness : witnesses) {
    const Body& caller = context.world.bodies[witness.body.slot];
    if (witness.percept.source == ProjectileSource::kTold || !Contains(friends, caller.faction))
      continue;
    if (!caller.alive() || caller.generation != witness.body.generation) continue;
    const float range = context.ArchetypeOf(caller).vision.grenade_call_meters;
    if (Distance(caller.position(), body.position()) > range) continue;
    ProjectilePercept told = witness.percept;
    told.source = ProjectileSource::kTold;
    return told;
  }
  return std::nullopt;
}

std::optional<ProjectilePercept> PerceiveProjectile(const WorldContext& context, const Haze& haze,
                                                    const Body& body, Awareness awareness,
                                                    const Projectile& projectile) {
  const Flight& flight = projectile.flight;
  ProjectilePercept percept{ProjectileSource::kSeen, projectile.kind, context.now, flight.position,
                            flight.velocity};
  if (SeesProjectile(context, haze, body, awareness, flight.position)) return percept;
  const float earshot = context.ArchetypeOf(body).vision.grenade_hearing_meters;
  if (flight.bounces == 0 || Distance(body.position(), flight.position) > earshot)
    return std::nullopt;
  percept.source = ProjectileSource::kHeard;
  return percept;
}

}  // namespace

bool IsGlanceDue(const WorldContext& context, const Projectile& projectile) {
  const bool fired = context.rules.projectiles[projectile.kind].fired();
  const Tick period =
      context.rules.rate.Period(fired ? kRocketGlanceSeconds : kGrenadeGlanceSeconds);
  return (projectile.burst_tick - context.now) % period == 0;
}

std::optional<ProjectilePercept> PerceiveAgain(const WorldContext& context, const Haze& haze,
                                               std::span<const Intent> intents, BodyId witness,
                                               const Projectile& projectile) {
  const Body& body = context.world.bodies[witness.slot];
  if (!body.alive() || body.generation != witness.generation) return std::nullopt;
  return PerceiveProjectile(context, haze, body, intents[witness.slot].awareness, projectile);
}

void FindWitnesses(const WorldContext& context, const Haze& haze, std::span<const Intent> intents,
                   Projectile& projectile) {
  std::vector<Witness>& witnesses = projectile.witnesses;
  const size_t known = witnesses.size();
  const ProjectileRules& kind = context.rules.projectiles[projectile.kind];
  const float reach =
      kind.blast_meters + kProjectileConcernMeters + std::min(kind.speed, kMostFlightConcernMeters);
  context.index.grid().ForEachNear(Flat(projectile.flight.position), reach, [&](const auto& point) {
    const Body& body = context.world.bodies[point.id];
    const BodyId id{point.id, body.generation};
    if (!body.alive() || body.is_player || std::ranges::count(witnesses, id, &Witness::body) > 0)
      return;
    std::optional<ProjectilePercept> percept =
        HearCallOut(context, body, std::span(witnesses).first(known));
    if (!percept)
      percept = PerceiveProjectile(context, haze, body, intents[point.id].awareness, projectile);
    if (!percept) return;
    witnesses.push_back({id, *percept});
    projectile.known_to |= Only(body.faction);
  });
  std::ranges::sort(std::span(witnesses).subspan(known), {}, &Witness::body);
}

}  // namespace enfilade
