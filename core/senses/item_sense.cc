#include "core/senses/item_sense.h"

#include "core/senses/bystander_sense.h"
#include "core/world/body_index.h"

namespace enfilade {

bool SeesItemPlace(const WorldContext& context, const Haze& haze, std::span<const Intent> intents,
                   FactionId faction, Vec3 place) {
  constexpr float kFarthestMeters = 40;
  bool seen = false;
  context.index.grid().ForEachNear(Flat(place), kFarthestMeters, [&](const auto& point) {
    if (seen || point.kind != faction) return;
    const Body& body = context.world.bodies[point.id];
    seen = body.alive() && !body.is_player &&
           SeesGround(context, haze, body, intents[point.id].awareness, place);
  });
  return seen;
}

}  // namespace enfilade
