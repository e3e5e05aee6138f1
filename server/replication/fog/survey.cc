#include "server/replication/fog/survey.h"

#include "core/sim/model.h"
#include "core/sim/state.h"

namespace enfilade {

void BodySurvey::Take(const Model& model, const State& state) {
  constexpr float kLeapMeters = 2;
  silhouettes_.resize(state.slots());
  sudden_.clear();
  for (Slot slot = 0; slot < state.slots(); ++slot) {
    const Body& body = state.world.bodies[slot];
    Silhouette silhouette{.feet = body.position(),
                          .ahead = body.position(),
                          .height_meters = body.height_meters,
                          .radius_meters = body.radius_meters,
                          .id = body.life == Life::kAbsent ? 0 : state.roster.characters[slot].id,
                          .faction = body.faction};
    const Silhouette& old = silhouettes_[slot];
    const bool is_sudden = silhouette.id != old.id || silhouette.faction != old.faction ||
                           silhouette.height_meters > old.height_meters ||
                           DistanceSquared(silhouette.feet, old.feet) > Square(kLeapMeters);
    if (is_sudden) sudden_.push_back(slot);
    // Looks ahead along the ground, so that running at a wall shows nothing behind it.
    if (body.velocity != Vec3(0) && !body.is_puppet && !body.traversal.active())
      silhouette.ahead =
          model.level->navmesh()
              .Walk(body.at, Flat(body.velocity) * kLookAheadSeconds, state.world.overlay)
              .end.position;
    silhouettes_[slot] = silhouette;
  }

  fire_.clear();
  for (const Event& event : state.events) {
    if (const auto* shot = event.As<ShotEvent>()) {
      const Vec3 way = shot->to - shot->from;
      fire_.push_back({event.actor, shot->from, Normalized(way), Length(way)});
    }
  }
}

}  // namespace enfilade
