#include "core/sim/views/projectile_views.h"

#include "core/sim/model.h"
#include "core/sim/state.h"
#include "core/world/haze.h"

namespace enfilade {

std::vector<GrenadeView> ViewGrenades(const State& state) {
  std::vector<GrenadeView> views;
  views.reserve(state.world.grenades.size());
  for (const Grenade& grenade : state.world.grenades) {
    views.push_back({.kind = grenade.kind,
                     .faction = state.world.bodies[grenade.thrower].faction,
                     .known_to = grenade.known_to,
                     .position = grenade.flight.position,
                     .velocity = grenade.flight.velocity,
                     .burst_tick = grenade.burst_tick});
  }
  return views;
}

std::vector<SmokeView> ViewSmoke(const Model& model, const State& state) {
  std::vector<SmokeView> views;
  views.reserve(state.world.smoke.size());
  for (const Smoke& smoke : state.world.smoke) {
    const Cloud cloud = CloudOf(model.rules, smoke, state.tick);
    views.push_back({smoke.known_to, cloud.center, cloud.radius_meters, cloud.density});
  }
  return views;
}

}  // namespace enfilade
