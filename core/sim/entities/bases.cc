#include "core/sim/entities/bases.h"

#include <bit>

#include "core/world/body_index.h"

namespace enfilade {
namespace {

constexpr float kFarthestRespawnMeters = 50;
constexpr float kWatchingMeters = 90;
// An enemy who is this near is about to see it, whatever lies between.
constexpr float kTooNearToRespawnMeters = 10;
constexpr size_t kMostPlacesTried = 24;

// The metres to the nearest enemy who could see someone there; or infinity.
float MetersToWatcher(const WorldContext& world, FactionSet enemies, Vec3 feet) {
  float least = kInfinity;
  world.index.grid().ForEachNear(Flat(feet), kWatchingMeters, [&](const PointGrid::Point& point) {
    const Body& body = world.world.bodies[point.id];
    const float meters = Distance(body.position(), feet);
    if (!body.alive() || !Contains(enemies, body.faction) || meters >= least) return;
    if (meters < kTooNearToRespawnMeters ||
        IsInSight(world, body.eye(), Raised(feet, kBakedHeadMeters)))
      least = meters;
  });
  return least;
}

bool IsAtAnObjective(const State& state, Vec3 place) {
  constexpr float kClearMeters = 6;
  return std::ranges::any_of(state.mode.objectives, [&](const Objective& objective) {
    return objective.setup.active && objective.setup.area.Contains(place, -kClearMeters);
  });
}

}  // namespace

std::optional<FactionId> OpponentOf(const Rules& rules, FactionId faction) {
  if (std::popcount(rules.sides) != 2 || !Contains(rules.sides, faction)) return std::nullopt;
  return std::countr_zero(rules.sides & ~Only(faction));
}

std::span<const Base> BasesOf(const Model& model, const State& state, FactionId faction) {
  return model.bases[state.mode.ends_changed ? OpponentOf(model.rules, faction).value_or(faction)
                                             : faction];
}

Base HomeOf(const Model& model, const State& state, Slot slot) {
  const Character& character = state.roster.characters[slot];
  // One who was put somewhere for a single life begins it there.
  const bool has_changed = state.mode.ends_changed && OpponentOf(model.rules, character.faction) &&
                           character.respawn_ticks != kNever;
  const std::span<const Base> bases = BasesOf(model, state, character.faction);
  if (has_changed && !bases.empty()) return bases[slot % bases.size()];
  return {character.home.at, character.home_radius_meters, character.home.facing_degrees};
}

Base RespawnPlaceOf(const Model& model, const State& state, Slot slot, const Placer& placer) {
  const Base home = HomeOf(model, state, slot);
  const FactionId faction = state.roster.characters[slot].faction;
  if (!model.rules.mode || !Contains(model.rules.sides, faction)) return home;

  const WorldContext& world = placer.context();
  const FactionSet enemies = model.rules.factions[faction].enemies;
  Random dice(state.seed, slot, state.tick, "respawn");
  Base best{placer.Around(home.at, home.radius_meters, dice), 0, home.facing_degrees};
  float most = MetersToWatcher(world, enemies, best.at.position);
  if (most == kInfinity) return best;

  std::vector<AreaId> areas = model.graph
                                  .FindWaysTo(model.graph.AreaNear(*model.level, home.at.position),
                                              {}, kFarthestRespawnMeters)
                                  .reached;
  areas.resize(std::min(areas.size(), kMostPlacesTried));
  const Navmesh& navmesh = model.level->navmesh();
  for (const AreaId area : areas) {
    const NavPoint at = model.graph[area].middle;
    // It must be able to walk out, so not from behind a blocker or off another island.
    if (IsAtAnObjective(state, at.position) || state.world.overlay.IsShut(at.poly) ||
        navmesh.IslandOf(at.poly) != navmesh.IslandOf(home.at.poly))
      continue;
    const float meters = MetersToWatcher(world, enemies, at.position);
    if (meters > most) best.at = at;
    most = std::max(most, meters);
    if (most == kInfinity) break;
  }
  return best;
}

}  // namespace enfilade
