#include "core/world/body_index.h"

#include <algorithm>

namespace enfilade {

Figure FigureOf(const Body& body) {
  return {body.position(), body.height_meters, body.life_tick, body.generation, body.life};
}

void BodyIndex::Build(const Rules& rules, const std::vector<Body>& bodies) {
  float top_speed = 0;
  widest_radius_meters_ = 0;
  loudest_footsteps_meters_ = 0;
  for (const ArchetypeRules& archetype : rules.archetypes) {
    const BodyRules& body = archetype.body;
    widest_radius_meters_ = std::max(widest_radius_meters_, body.radius_meters);
    loudest_footsteps_meters_ = std::max(loudest_footsteps_meters_, body.footstep_meters);
    top_speed = std::max({top_speed, body.walk_speed, body.run_speed, body.sprint_speed,
                          body.crouch_speed, body.roll_speed});
  }
  longest_step_meters_ = top_speed * rules.rate.tick_seconds();

  footprints_.resize(bodies.size());
  figures_.resize(bodies.size());
  points_.clear();
  for (Slot slot = 0; slot < bodies.size(); ++slot) {
    const Body& body = bodies[slot];
    figures_[slot] = FigureOf(body);
    if (body.life == Life::kAbsent) continue;
    footprints_[slot] = {body.position(), Flat(body.velocity), body.radius_meters,
                         body.alive(),    body.at.poly,        body.asking};
    points_.push_back({Flat(body.position()), slot, body.faction});
  }
  grid_.Build(points_);
}

}  // namespace enfilade
