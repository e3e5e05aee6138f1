#include "core/world/bodies/placement.h"

#include "core/base/system/prefetch.h"
#include "core/world/body_index.h"

namespace enfilade {
namespace {

constexpr float kElbowRoomMeters = 0.15F;

// A scatter up to this wide stays in the room where it starts. A wider one takes any ground.
constexpr float kSameRoomMeters = 10;

// Most tries in a crowd fail, and most of those on a body in the same cell.
const std::array<glm::ivec2, 9> kCellsNearestFirst = {
    {{0, 0}, {0, 1}, {0, -1}, {1, 0}, {-1, 0}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};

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
  Take(place.position, body_radius_meters);
  return place;
}

void Placer::Take(Vec3 position, float body_radius_meters) {
  const Cell cell = CellAt(GridPointOf(position));
  const auto [tile, is_new] = tile_indices_.try_emplace(cell.tile, tiles_.size());
  if (is_new) tiles_.emplace_back();
  uint32_t& last = tiles_[tile->second][cell.index];
  taken_.push_back({position, body_radius_meters, last});
  last = static_cast<uint32_t>(taken_.size());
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

  // Ask for all nine lists before reading any, so that their waits for memory overlap.
  std::array<uint32_t, kCellsNearestFirst.size()> lists{};
  const glm::ivec2 own = GridPointOf(position);
  auto tile = tile_indices_.end();
  for (size_t i = 0; i < lists.size(); ++i) {
    const Cell cell = CellAt(own + kCellsNearestFirst[i]);
    if (tile == tile_indices_.end() || tile->first != cell.tile)
      tile = tile_indices_.find(cell.tile);
    if (tile == tile_indices_.end()) continue;
    lists[i] = tiles_[tile->second][cell.index];
    PrefetchLine(&taken_[std::max(lists[i], 1U) - 1]);
  }
  for (uint32_t number : lists) {
    while (number != 0) {
      const Taken& other = taken_[number - 1];
      if (Touches(position, other.position, body_radius_meters + other.radius_meters)) return false;
      number = other.earlier;
    }
  }
  return true;
}

glm::ivec2 Placer::GridPointOf(Vec3 position) const {
  return glm::floor(Flat(position) / (2 * context_.index.Reach(0) + kElbowRoomMeters));
}

Placer::Cell Placer::CellAt(glm::ivec2 point) {
  constexpr int kMask = (1 << kTileBits) - 1;
  const glm::ivec2 tile = point >> kTileBits;
  return {static_cast<uint64_t>(int64_t{tile.x} * 1'000'000'007 + tile.y),
          (point.x & kMask) << kTileBits | (point.y & kMask)};
}

}  // namespace enfilade
