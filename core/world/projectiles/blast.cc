#include "core/world/projectiles/blast.h"

#include "core/world/body_index.h"

namespace enfilade {
namespace {

int ShareOfDamage(int damage, float share) {
  return static_cast<int>(static_cast<double>(damage) * share);
}

void BlastBodies(const WorldContext& context, const Airspace& air, const Projectile& projectile,
                 std::vector<Hit>& hits) {
  const ProjectileRules& rules = context.rules.projectiles[projectile.kind];
  FactionSet immune = 0;
  bool spares_players = false;
  if (projectile.owner != kNoSlot) {
    const Body& owner = context.world.bodies[projectile.owner];
    const FactionRules& faction = context.rules.factions[owner.faction];
    if (!faction.friendly_fire) immune = faction.friends;
    spares_players = !owner.counts_as_player() && (!rules.fired() || projectile.rolled_skill >= 0);
  }
  const Vec3 burst = projectile.flight.position;
  const float reach = rules.blast_meters + context.index.Reach(1);
  context.index.grid().ForEachNear(Flat(burst), reach, [&](const PointGrid::Point& point) {
    const Body& body = context.world.bodies[point.id];
    if (!body.alive() || Contains(immune, body.faction)) return;
    const int amount = ShareOfDamage(
        body.counts_as_player() && spares_players ? rules.damage_to_players : rules.damage,
        air.BlastShare(burst, rules.blast_meters, body.position(), body.height_meters));
    if (amount == 0) return;
    hits.push_back(
        {.shooter = projectile.owner, .victim = point.id, .amount = amount, .by_blast = true});
  });
}

void BlastProps(const WorldContext& context, const Airspace& air, const Projectile& projectile,
                std::vector<Hit>& hits) {
  constexpr float kShortOfSurfaceMeters = 0.02F;
  const ProjectileRules& rules = context.rules.projectiles[projectile.kind];
  const Vec3 burst = projectile.flight.position;
  for (int i = 0; i < std::ssize(context.world.blockers); ++i) {
    const BlockerRules& prop = context.rules.blockers[i];
    const BlockerState& state = context.world.blockers[i];
    if (!state.enabled || !prop.breakable()) continue;
    const Vec3 nearest = context.rules.blocker_boxes[prop.first_box + state.place].NearestTo(burst);
    const float share = 1 - Distance(burst, nearest) / rules.blast_meters;
    if (share <= 0) continue;
    if (!air.IsOpen(burst, nearest + ClampLength(burst - nearest, kShortOfSurfaceMeters))) continue;
    const int amount = ShareOfDamage(rules.damage_to_props, share);
    hits.push_back({.shooter = projectile.owner, .amount = amount, .prop = i});
  }
}

}  // namespace

void AddBlastHits(const WorldContext& context, const Projectile& projectile,
                  std::vector<Hit>& hits) {
  if (context.rules.projectiles[projectile.kind].blast_meters == 0 || projectile.harmless) return;
  const Airspace air(context.rules, context.level, context.world.overlay);
  BlastBodies(context, air, projectile, hits);
  BlastProps(context, air, projectile, hits);
}

}  // namespace enfilade
