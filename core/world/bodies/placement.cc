#include "core/world/bodies/placement.h"

#include "core/world/body_index.h"

namespace enfilade {
namespace {

constexpr float kElbowRoomMeters = 0.15F;

// A scatter up to this wide stays in the room where it starts. A wider one takes any ground.
constexpr float kSameRoomMeters = 10;

const Vec2 kCellsNearestFirst[] = {{0, 0}, {0, 1},  {0, -1}, {1, 0},  {-1, 0},
                                   {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};

uint64_t CellKey(Vec2 cell) {
  return static_cast<uint64_t>(static_cast<int64_t>(cell.x) * 1'000'000'007 +
                               static_cast<int64_t>(cell.y));
}

bool Touches(Vec3 a, Vec3 b, float radii_meters) {
  return std::abs(a.y - b.y) < 1.5F && FlatDistance(a, b) < radii_meters + kElbowRoomMeters;
}

}  // namespace

NavPoint Placer::Around(NavPoint center, float radius_meters, Random& dice) const {
  if (radius_meters <= 0) return center;
  const Navmesh& navmesh = context_.level.navmesh();
  constexpr int kTries = 20;
  for (int tries = 0; radius_meters > kSameRoomMeters && tries < kTries; ++tries) {
    const Vec2 offset = dice.InDisc(radius_meters);
    const Vec3 point = center.position + Lift(offset);
    // The farther out, the more the ground may have risen or fallen.
    const float reach = std::min(2 + Length(offset) / 4, 10.0F);
    const std::optional<NavPoint> found =
        navmesh.Nearest(point, reach, navmesh.IslandOf(center.poly));
    if (found && FlatDistance(found->position, point) < 0.01F) return *found;
  }
  return navmesh.Walk(center, dice.InDisc(radius_meters), context_.world.overlay).end;
}

NavPoint Placer::Place(Slot slot, float body_radius_meters, NavPoint center, float radius_meters,
                       Random& dice) {
  constexpr int kTriesInside = 16;
  constexpr int kTries = 400;
  NavPoint place = Around(center, radius_meters, dice);
  for (int tries = 1; !IsFree(slot, place.position, body_radius_meters); ++tries) {
    if (tries == kTries) {
      ++overlaps_;
      break;
    }
    if (tries < kTriesInside && radius_meters > 0) {
      place = Around(center, radius_meters, dice);
      continue;
    }
    // A random walk in growing strides, which finds its way out of a full room. They grow faster in
    // a wide scatter, whose edge is farther off.
    const float growth = 0.05F * std::max(1.0F, radius_meters / kSameRoomMeters);
    const float stride = 0.8F + growth * static_cast<float>(tries);
    const Vec2 step = dice.Direction() * stride;
    place = context_.level.navmesh().Walk(place, step, context_.world.overlay).end;
  }
  taken_[CellKey(CellOf(place.position))].push_back({place.position, body_radius_meters});
  return place;
}

bool Placer::IsFree(Slot slot, Vec3 position, float body_radius_meters) const {
  bool free = true;
  const float reach = body_radius_meters + context_.index.Reach(1) + kElbowRoomMeters;
  context_.index.grid().ForEachNear(Flat(position), reach, [&](const PointGrid::Point& point) {
    const Body& other = context_.world.bodies[point.id];
    if (point.id == slot || !other.alive()) return;
    if (Touches(position, other.position(), body_radius_meters + other.radius_meters)) free = false;
  });

  if (!free) return false;

  // Most tries in a crowd fail, so look first where the nearest bodies are.
  const Vec2 own_cell = CellOf(position);
  for (const Vec2 offset : kCellsNearestFirst) {
    const auto cell = taken_.find(CellKey(own_cell + offset));
    if (cell == taken_.end()) continue;
    for (const Taken& other : cell->second) {
      if (Touches(position, other.position, body_radius_meters + other.radius_meters)) return false;
    }
  }
  return true;
}

Vec2 Placer::CellOf(Vec3 position) const {
  return glm::floor(Flat(position) / (2 * context_.index.Reach(0) + kElbowRoomMeters));
}

}  // namespace enfilade
