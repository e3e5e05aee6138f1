#include "core/sim/entities/spawn_room.h"

#include <algorithm>

#include "core/base/status.h"
#include "core/world/bodies/placement.h"
#include "core/world/body_index.h"

namespace enfilade {
namespace {

// This many may overlap at first, as on a small platform. They push each other apart.
constexpr int kMostWithoutRoom = 8;

absl::Status PlaceSpawn(const Model& model, size_t index, Placer& placer) {
  const SpawnRules& spawn = model.rules.spawns[index];
  const float radius_meters = model.rules.archetypes[spawn.archetype].body.radius_meters;
  for (int member = 0; member < spawn.count; ++member) {
    Random dice(0, index, member, "room");
    placer.Place(kNoSlot, radius_meters, model.spawn_sites[index].at, spawn.radius_meters, dice);
    if (placer.overlaps() <= kMostWithoutRoom) continue;
    return BadInput(
        "%s: the %d soldiers of '%s' cannot fit: the ground that can be reached from there is full "
        "after about %d of them",
        spawn.at.origin, spawn.count, spawn.name, std::max(member - kMostWithoutRoom, 0));
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status CheckSpawnsFit(const Model& model) {
  const World world{.overlay = FirstOverlay(model.rules, model.blocker_sites)};
  BodyIndex nobody;
  nobody.Build(model.rules, {}, 0);
  const WorldContext context{model.rules, *model.level, model.covers, world, nobody, 0, 0};
  Placer together(context);
  for (size_t i = 0; i < model.rules.spawns.size(); ++i) {
    Placer alone(context);
    RETURN_IF_ERROR(PlaceSpawn(model, i, model.rules.spawns[i].active ? together : alone));
  }
  return absl::OkStatus();
}

absl::Status CheckRoomForOneMore(const Model& model, const State& state, NavPoint at) {
  const Navmesh& navmesh = model.level->navmesh();
  const int island = navmesh.IslandOf(at.poly);
  const float area = model.level->islands()[island].area;
  float taken = 0;
  int count = 0;
  for (const Body& body : state.world.bodies) {
    if (!body.in_play() || body.is_puppet || navmesh.IslandOf(body.at.poly) != island) continue;
    if (++count > kMostWithoutRoom) taken += Square(2 * body.radius_meters);
  }
  if (taken <= area) return absl::OkStatus();
  return absl::ResourceExhaustedError(absl::StrFormat(
      "it cannot fit: the %.0f square metres that can be reached from there hold %d already", area,
      count));
}

}  // namespace enfilade
