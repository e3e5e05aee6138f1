#include "core/senses/projectile_sense.h"

#include <algorithm>

#include "core/senses/view_cones.h"
#include "core/world/body_index.h"

namespace enfilade {
namespace {

constexpr float kGrenadeGlanceSeconds = 0.2F;
// Farther than this outside its blast, a grenade is nobody's concern.
constexpr float kGrenadeConcernMeters = 15;

bool SeesGrenade(const WorldContext& context, const Haze& haze, const Body& body,
                 Awareness awareness, Vec3 position) {
  const VisionRules& vision = context.ArchetypeOf(body).vision;
  return ViewCones(body, ConesFor(vision, awareness)).Locate({.position = position}).any() &&
         IsInSight(context, body.eye(), position) &&
         !haze.Along(body.eye(), position).Blinds(vision);
}

// What a friend calls out is what that friend perceived, and not where the grenade is by now.
std::optional<GrenadePercept> HearCallOut(const WorldContext& context, const Body& body,
                                          std::span<const Witness> witnesses) {
  const FactionSet friends = context.rules.factions[body.faction].friends;
  for (const Witness& witness : witnesses) {
    const Body& caller = context.world.bodies[witness.body.slot];
    if (witness.percept.source == GrenadeSource::kTold || !Contains(friends, caller.faction))
      continue;
    if (!caller.alive() || caller.generation != witness.body.generation) continue;
    const float range = context.ArchetypeOf(caller).vision.grenade_call_meters;
    if (Distance(caller.position(), body.position()) > range) continue;
    GrenadePercept told = witness.percept;
    told.source = GrenadeSource::kTold;
    return told;
  }
  return std::nullopt;
}

std::optional<GrenadePercept> PerceiveGrenade(const WorldContext& context, const Haze& haze,
                                              const Body& body, Awareness awareness,
                                              const Grenade& grenade) {
  const Flight& flight = grenade.flight;
  GrenadePercept percept{GrenadeSource::kSeen, grenade.kind, context.now, flight.position,
                         flight.velocity};
  if (SeesGrenade(context, haze, body, awareness, flight.position)) return percept;
  const float earshot = context.ArchetypeOf(body).vision.grenade_hearing_meters;
  if (flight.bounces == 0 || Distance(body.position(), flight.position) > earshot)
    return std::nullopt;
  percept.source = GrenadeSource::kHeard;
  return percept;
}

}  // namespace

void FindWitnesses(const WorldContext& context, const Haze& haze, std::span<const Intent> intents,
                   Grenade& grenade) {
  const Tick period = context.rules.rate.Period(kGrenadeGlanceSeconds);
  if ((grenade.burst_tick - context.now) % period != 0) return;
  std::vector<Witness>& witnesses = grenade.witnesses;
  const size_t known = witnesses.size();
  const float reach = context.rules.grenades[grenade.kind].blast_meters + kGrenadeConcernMeters;
  context.index.grid().ForEachNear(Flat(grenade.flight.position), reach, [&](const auto& point) {
    const Body& body = context.world.bodies[point.id];
    const BodyId id{point.id, body.generation};
    if (!body.alive() || body.is_player || std::ranges::count(witnesses, id, &Witness::body) > 0)
      return;
    std::optional<GrenadePercept> percept =
        HearCallOut(context, body, std::span(witnesses).first(known));
    if (!percept)
      percept = PerceiveGrenade(context, haze, body, intents[point.id].awareness, grenade);
    if (!percept) return;
    witnesses.push_back({id, *percept});
    grenade.known_to |= Only(body.faction);
  });
  std::ranges::sort(std::span(witnesses).subspan(known), {}, &Witness::body);
}

}  // namespace enfilade
