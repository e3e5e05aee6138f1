#include "core/senses/item_sense.h"

#include "core/senses/view_cones.h"
#include "core/world/body_index.h"

namespace enfilade {

bool SeesItemPlace(const WorldContext& context, const Haze& haze, std::span<const Intent> intents,
                   FactionId faction, Vec3 place) {
  constexpr float kFarthestMeters = 40;
  constexpr float kBesideMeters = 2.5F;  // Too near to be overlooked, wherever it is facing.
  constexpr float kItemHeightMeters = 0.3F;
  const Vec3 top = Raised(place, kItemHeightMeters);
  bool seen = false;
  context.index.grid().ForEachNear(Flat(place), kFarthestMeters, [&](const auto& point) {
    if (seen || point.kind != faction) return;
    const Body& body = context.world.bodies[point.id];
    if (!body.alive() || body.is_player) return;
    const VisionRules& vision = context.ArchetypeOf(body).vision;
    const ViewCones view(body, ConesFor(vision, intents[point.id].awareness));
    seen =
        (Distance(body.position(), place) < kBesideMeters ||
         (view.Locate({.position = top}).any() && !haze.Along(body.eye(), top).Blinds(vision))) &&
        IsInSight(context, body.eye(), top);
  });
  return seen;
}

}  // namespace enfilade
