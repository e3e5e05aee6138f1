#include "core/world/bodies/suppression.h"

#include <algorithm>

#include "core/world/body_index.h"

namespace enfilade {

void FindNearMisses(const WorldContext& context, const Sound& shot, Vec3 from, Vec3 to, Slot hit,
                    float radius_meters, std::vector<NearMiss>& near_misses) {
  const FactionSet enemies = context.rules.factions[shot.faction].enemies;
  if (hit != kNoSlot && Contains(enemies, context.world.bodies[hit].faction))
    near_misses.push_back({hit, true, shot});

  const float margin = radius_meters + context.index.Reach(1);
  context.index.grid().ForEachAlong(Flat(from), Flat(to), margin, [&](const auto& point) {
    if (!Contains(enemies, point.kind) || point.id == hit) return;
    const Body& body = context.world.bodies[point.id];
    const Vec3 chest = Raised(body.position(), body.height_meters * kChestShare);
    // Standing beside a shooter is not being shot at.
    if (!body.alive() || Dot(chest - from, to - from) <= 0) return;
    if (DistanceSquared(NearestOnSegment(from, to, chest), chest) <= Square(radius_meters))
      near_misses.push_back({point.id, false, shot});
  });
}

void ApplyNearMisses(const WorldContext& context, std::span<const NearMiss> near_misses,
                     std::vector<Body>& bodies) {
  for (const NearMiss& near_miss : near_misses) {
    Body& body = bodies[near_miss.victim];
    UnderFire& under_fire = body.under_fire;
    if (near_miss.hit || under_fire.last_shot.tick != context.now)
      under_fire.last_shot = near_miss.shot;
    if (body.is_player) continue;

    const SuppressionRules& rules = context.ArchetypeOf(body).suppression;
    under_fire.suppression = std::min(under_fire.suppression + rules.per_bullet, 1.0F);
    if (under_fire.suppression >= rules.pin_level) under_fire.pinned = true;
  }
}

void DrainSuppression(const WorldContext& context, Body& body) {
  UnderFire& under_fire = body.under_fire;
  if (under_fire.suppression == 0) return;
  const SuppressionRules& rules = context.ArchetypeOf(body).suppression;
  under_fire.suppression = std::max(under_fire.suppression - rules.drain_per_tick, 0.0F);
  if (under_fire.suppression < rules.pin_level / 2) under_fire.pinned = false;
}

}  // namespace enfilade
