#include "core/world/body_index.h"

#include <algorithm>

namespace enfilade {

void BodyIndex::Build(const Rules& rules, const std::vector<Body>& bodies, Tick now) {
  Resize(bodies.size());
  for (Slot slot = 0; slot < bodies.size(); ++slot) Copy(slot, bodies[slot], now);
  Finish(rules);
}

void BodyIndex::Resize(size_t slots) {
  footprints_.resize(slots);
  figures_.resize(slots);
  headings_.resize(slots);
}

void BodyIndex::Copy(Slot slot, const Body& body, Tick now) {
  figures_[slot] = {body.position(), body.height_meters, body.life_tick, body.generation,
                    body.life,       body.faction,       body.is_player, body.asking.until >= now};
  footprints_[slot] = {body.at, Flat(body.velocity), body.radius_meters, body.alive(), body.asking};
  headings_[slot] = body.heading;
}

void BodyIndex::Finish(const Rules& rules) {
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

  points_.resize(slots());
  size_t count = 0;
  for (Slot slot = 0; slot < slots(); ++slot) {
    const Figure& figure = figures_[slot];
    points_[count] = {Flat(figure.position), slot, figure.faction};
    count += figure.life != Life::kAbsent ? 1 : 0;
  }
  grid_.Build(std::span(points_).first(count));

  near_asker_.assign(slots(), 0);
  for (const Figure& figure : figures_) {
    if (!figure.asks) continue;
    grid_.ForEachNear(Flat(figure.position), 2 * widest_radius_meters_ + 1,
                      [&](const PointGrid::Point& point) { near_asker_[point.id] = 1; });
  }
}

}  // namespace enfilade
