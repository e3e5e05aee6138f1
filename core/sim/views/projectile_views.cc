#include "core/sim/views/projectile_views.h"

#include "core/sim/model.h"
#include "core/sim/state.h"
#include "core/world/haze.h"

namespace enfilade {

std::vector<ProjectileView> ViewProjectiles(const State& state) {
  std::vector<ProjectileView> views;
  views.reserve(state.world.projectiles.size());
  for (const Projectile& projectile : state.world.projectiles) {
    views.push_back({.kind = projectile.kind,
                     .faction = projectile.owner == kNoSlot
                                    ? std::nullopt
                                    : std::optional(state.world.bodies[projectile.owner].faction),
                     .known_to = projectile.known_to,
                     .position = projectile.flight.position,
                     .velocity = projectile.flight.velocity,
                     .burst_tick = projectile.burst_tick});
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
