#include "core/level/nav/funnel.h"

namespace enfilade {
namespace {

constexpr float kOnCornerMeters = 0.01F;
constexpr float kOnGateMeters = 0.002F;
constexpr float kFloorSampleMeters = 0.25F;
constexpr float kFloorToleranceMeters = 0.08F;

// The opening from one polygon of a corridor into the next.
struct Gate {
  Vec3 left;
  Vec3 right;
};

// A corner of the string, and the corridor's polygon in which the string goes on from it.
struct Bend {
  Vec3 position;
  size_t index = 0;
  bool is_goal = false;
};

// The gate out of the corridor's last polygon is the goal itself.
Gate GateAfter(const Navmesh& navmesh, std::span<const PolyId> corridor, size_t index, Vec3 goal) {
  std::optional<Gate> gate;
  if (index + 1 < corridor.size()) {
    for (const NavEdge& edge : navmesh.EdgesOf(corridor[index])) {
      if (edge.neighbor != corridor[index + 1]) continue;
      // Two polygons may meet along several edges in a row.
      if (!gate) gate = Gate{edge.from, edge.to};
      if (edge.from == gate->right) gate->right = edge.to;
      if (edge.to == gate->left) gate->left = edge.from;
    }
  }
  return gate.value_or(Gate{goal, goal});
}

bool StandsOn(const Gate& gate, Vec2 point) {
  const Vec2 nearest = NearestOnSegment(Flat(gate.left), Flat(gate.right), point);
  return DistanceSquared(nearest, point) <= Square(kOnGateMeters);
}

Bend NextBend(const Navmesh& navmesh, std::span<const PolyId> corridor, const Bend& last,
              Vec3 goal) {
  const Vec2 apex = Flat(last.position);
  const auto turn = [apex](Vec3 a, Vec3 b) { return Cross(Flat(a) - apex, Flat(b) - apex); };
  // A side at the apex has no direction, so the first gate sets it.
  Bend left = last;
  Bend right = last;
  bool started = false;
  for (size_t index = last.index; index < corridor.size(); ++index) {
    const Gate gate = GateAfter(navmesh, corridor, index, goal);
    // Seen from on it, a gate spans half a turn, and which half is down to rounding.
    if (!started && StandsOn(gate, apex)) continue;
    started = true;
    const bool narrows_left = turn(left.position, gate.left) >= 0;
    const bool narrows_right = turn(right.position, gate.right) <= 0;
    if (narrows_right && turn(left.position, gate.right) < 0) return left;
    if (narrows_left && turn(right.position, gate.left) > 0) return right;
    if (narrows_left) left = {gate.left, index + 1};
    if (narrows_right) right = {gate.right, index + 1};
  }
  return {goal, corridor.size(), true};
}

// Points on the floor under the leg between two bends, without the bends themselves.
std::vector<Vec3> FloorAlong(const Navmesh& navmesh, std::span<const PolyId> corridor,
                             const Bend& from, const Bend& to) {
  const Vec2 origin = Flat(from.position);
  const float length = FlatDistance(from.position, to.position);
  const Vec2 direction = Normalized(Flat(to.position) - origin);
  std::vector<Vec3> points;
  float entry = 0;
  for (size_t index = from.index; index < to.index; ++index) {
    const Gate gate = GateAfter(navmesh, corridor, index, to.position);
    const Vec2 along = Flat(gate.right) - Flat(gate.left);
    const float slant = Cross(direction, along);
    const float share = slant != 0 ? Cross(direction, origin - Flat(gate.left)) / slant : 0;
    const Vec2 crossing = Flat(gate.left) + along * Clamp01(share);
    const float exit = std::clamp(Dot(direction, crossing - origin), entry, length);

    const bool level = navmesh.HeightTrianglesOf(corridor[index]).empty();
    const int samples = level ? 1 : 1 + static_cast<int>((exit - entry) / kFloorSampleMeters);
    for (int i = 1; i <= samples; ++i) {
      const float meters = Lerp(entry, exit, static_cast<float>(i) / samples);
      if (meters < kOnCornerMeters || meters > length - kOnCornerMeters) continue;
      points.push_back(navmesh.PointAt(corridor[index], origin + direction * meters).position);
    }
    entry = exit;
  }
  return points;
}

// Appends those of `floor` that keep the line from the path's end to `to` near it, and then `to`.
void FollowFloor(std::span<const Vec3> floor, Vec3 to, std::vector<Vec3>& path) {
  const Vec3 from = path.back();
  size_t worst = floor.size();
  float worst_meters = kFloorToleranceMeters;
  for (size_t i = 0; i < floor.size(); ++i) {
    const float share = NearestShare(Flat(from), Flat(to), Flat(floor[i]));
    const float meters = std::abs(floor[i].y - Lerp(from.y, to.y, share));
    if (meters > worst_meters) {
      worst = i;
      worst_meters = meters;
    }
  }
  if (worst == floor.size()) {
    path.push_back(to);
    return;
  }
  FollowFloor(floor.first(worst), floor[worst], path);
  FollowFloor(floor.subspan(worst + 1), to, path);
}

}  // namespace

Corner FirstCorner(const Navmesh& navmesh, std::span<const PolyId> corridor, Vec3 from, Vec3 goal) {
  Bend bend{from};
  do {
    bend = NextBend(navmesh, corridor, bend, goal);
  } while (!bend.is_goal && FlatDistance(from, bend.position) <= kOnCornerMeters);
  return {bend.position, bend.is_goal};
}

std::vector<Vec3> StraightPath(const Navmesh& navmesh, std::span<const PolyId> corridor, Vec3 from,
                               Vec3 to) {
  std::vector<Vec3> path{from};
  for (Bend bend{from}; !bend.is_goal;) {
    const Bend next = NextBend(navmesh, corridor, bend, to);
    FollowFloor(FloorAlong(navmesh, corridor, bend, next), next.position, path);
    bend = next;
  }
  return path;
}

float PathLength(std::span<const Vec3> points) {
  float meters = 0;
  for (size_t i = 1; i < points.size(); ++i) meters += Distance(points[i - 1], points[i]);
  return meters;
}

}  // namespace enfilade
