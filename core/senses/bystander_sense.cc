#include "core/senses/bystander_sense.h"

#include "core/base/keep_least.h"
#include "core/senses/view_cones.h"
#include "core/world/body_index.h"

namespace enfilade {

NeutralsInView SeeNeutrals(const WorldContext& context, const Haze& haze, const Body& body,
                           Awareness awareness, std::vector<uint32_t>& buffer) {
  const VisionRules& vision = context.ArchetypeOf(body).vision;
  const ViewCones view(body, ConesFor(vision, awareness));
  const FactionRules& faction = context.rules.factions[body.faction];
  const float reach = view.cones().direct.range_meters;
  NeutralsInView seen;
  FixedVector<float, kMostNeutralsInView> meters_aside;
  for (const Slot slot : view.Candidates(context.index.grid(), ~(faction.friends | faction.enemies),
                                         reach, reach, buffer)) {
    const Figure& figure = context.index.figure(slot);
    const float aside = std::abs(Cross(body.heading, Flat(figure.position - body.position())));
    if (!figure.alive() || (seen.full() && aside >= meters_aside.back()) ||
        !view.Locate(figure).any() || haze.Along(body.eye(), figure.head()).Blinds(vision))
      continue;
    if (IsInSight(context, body.eye(), figure.head()) ||
        IsInSight(context, body.eye(), figure.chest()))
      KeepLeast(aside, figure.position, meters_aside, seen);
  }
  return seen;
}

bool SeesGround(const WorldContext& context, const Haze& haze, const Body& body,
                Awareness awareness, Vec3 place) {
  constexpr float kBesideMeters = 2.5F;
  constexpr float kLyingHeightMeters = 0.3F;
  const Vec3 top = Raised(place, kLyingHeightMeters);
  const VisionRules& vision = context.ArchetypeOf(body).vision;
  const ViewCones view(body, ConesFor(vision, awareness));
  return (Distance(body.position(), place) < kBesideMeters ||
          (view.Locate({.position = top}).any() && !haze.Along(body.eye(), top).Blinds(vision))) &&
         IsInSight(context, body.eye(), top);
}

}  // namespace enfilade
