#include "core/mind/navigation/navmap.h"

#include <algorithm>
#include <functional>
#include <queue>

#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

constexpr int kMiddleCell = Navmap::kSide * Navmap::kSide / 2;
constexpr float kNavmapStoreyMeters = 1.2F;
constexpr float kElbowRoomMeters = 0.05F;

// An enemy who stood still when last seen is taken to be there for this long.
constexpr float kStillThereSeconds = 3;

}  // namespace

bool Bystander::Covers(Vec3 point) const {
  return DistanceSquared(Flat(point), Flat(position)) < Square(radius_meters) &&
         std::abs(point.y - position.y) < kNavmapStoreyMeters;
}

bool IsCovered(std::span<const Bystander> bystanders, Vec3 point) {
  return std::ranges::any_of(bystanders, [&](const Bystander& one) { return one.Covers(point); });
}

std::vector<Bystander> FindBystanders(const Soldier& soldier) {
  const float room = 2 * soldier.archetype.body.radius_meters + kElbowRoomMeters;
  const float reach = Navmap::kReachMeters + room;
  std::vector<Bystander> bystanders;
  const auto add = [&](Vec3 position, bool hostile) {
    // A bystander who already touches the soldier must not cover the soldier's own cell.
    const float meters = FlatDistance(position, soldier.position());
    if (meters <= reach) bystanders.push_back({position, std::min(room, 0.99F * meters), hostile});
  };
  soldier.blackboard.ForEachNear(soldier.position(), reach, [&](const Teammate& teammate) {
    const bool standing =
        Distance(teammate.announcement.destination.position, teammate.at.position) < room;
    if (standing && teammate.slot != soldier.self.slot) add(teammate.at.position, false);
  });
  for (const Contact& contact : soldier.mind.beliefs.contacts) {
    const bool fresh = soldier.now() - contact.tick < soldier.Ticks(kStillThereSeconds);
    if (contact.track != kNoTrack && fresh && contact.appearance.motion == Motion::kStill)
      add(contact.position, true);
  }
  return bystanders;
}

Navmap::Navmap(const Soldier& soldier, std::span<const Bystander> bystanders)
    : soldier_(soldier), bystanders_(bystanders), cells_(kSide * kSide) {
  Draw();
}

std::optional<int> Navmap::IndexOf(Vec3 point) const {
  const Vec2 cell = glm::floor(Flat(point - soldier_.position()) / kCellMeters + 0.5F);
  if (std::abs(cell.x) > kHalfSide || std::abs(cell.y) > kHalfSide) return std::nullopt;
  return kMiddleCell + static_cast<int>(cell.y) * kSide + static_cast<int>(cell.x);
}

Vec2 Navmap::MiddleOf(int index) const {
  const int row = index / kSide;
  return Flat(soldier_.position()) + Vec2(index % kSide - kHalfSide, row - kHalfSide) * kCellMeters;
}

// Dijkstra's search. Each step is a real one on the navmesh, so the map keeps to one storey.
void Navmap::Draw() {
  using Lead = std::pair<float, int>;
  std::priority_queue<Lead, std::vector<Lead>, std::greater<>> open;
  cells_[kMiddleCell] = {.at = soldier_.here(), .meters = 0};
  open.emplace(0, kMiddleCell);
  while (!open.empty()) {
    const auto [meters, from] = open.top();
    open.pop();
    if (meters > cells_[from].meters) continue;
    const int row = from / kSide;
    const int column = from % kSide;
    for (int z = std::max(row - 1, 0); z <= std::min(row + 1, kSide - 1); ++z) {
      for (int x = std::max(column - 1, 0); x <= std::min(column + 1, kSide - 1); ++x) {
        const int to = z * kSide + x;
        if (TryStep(from, to)) open.emplace(cells_[to].meters, to);
      }
    }
  }
}

bool Navmap::TryStep(int from, int to) {
  const Cell& start = cells_[from];
  Cell& end = cells_[to];
  const Vec2 step = MiddleOf(to) - Flat(start.at.position);
  const float meters = start.meters + Distance(MiddleOf(from), MiddleOf(to));
  if (meters >= end.meters) return false;
  const NavPoint at = soldier_.Slide(start.at, step);
  if (IndexOf(at.position) != to || IsCovered(bystanders_, at.position)) return false;
  end = {at, from, meters};
  return true;
}

bool Navmap::IsOpenWalk(NavPoint from, Vec3 to) const {
  const auto is_passed_through = [&](const Bystander& one) {
    return one.Covers(NearestOnSegment(from.position, to, one.position));
  };
  return std::ranges::none_of(bystanders_, is_passed_through) && soldier_.CanWalk(from, to);
}

std::vector<Vec3> Navmap::WayTo(Vec3 goal) const {
  const std::optional<int> last = IndexOf(goal);
  if (!last || !cells_[*last].reached()) return {};
  if (std::abs(cells_[*last].at.position.y - goal.y) > kNavmapStoreyMeters) return {};
  std::vector<Vec3> way = {cells_[*last].at.position};
  for (int index = cells_[*last].previous; index >= 0; index = cells_[index].previous) {
    const Cell& cell = cells_[index];
    if (cell.previous >= 0 && !IsOpenWalk(cells_[cell.previous].at, way.back()))
      way.push_back(cell.at.position);
  }
  return way;
}

std::optional<bool> Navmap::Reaches(const NavEdge& edge) const {
  std::optional<bool> reached;
  const int steps = 1 + static_cast<int>(Distance(edge.from, edge.to) / kCellMeters);
  for (int step = 0; step <= steps; ++step) {
    const Vec3 point = edge.from + (edge.to - edge.from) * (static_cast<float>(step) / steps);
    const std::optional<int> index = IndexOf(point);
    if (!index) continue;
    if (cells_[*index].reached() && !IsCovered(bystanders_, point)) return true;
    reached = false;
  }
  return reached;
}

Navmap::Enclosure Navmap::Enclose() const {
  Enclosure enclosure{.polys = {soldier_.self.polygon}};
  for (size_t i = 0; i < enclosure.polys.size(); ++i) {
    for (const NavEdge& edge : soldier_.navmesh().EdgesOf(enclosure.polys[i])) {
      if (!soldier_.faction.overlay.Admits(edge.neighbor)) continue;
      const std::optional<bool> reached = Reaches(edge);
      if (!reached) continue;
      if (!*reached) {
        enclosure.shut_portals.push_back(edge.portal);
      } else if (std::ranges::count(enclosure.polys, edge.neighbor) == 0) {
        enclosure.polys.push_back(edge.neighbor);
      }
    }
  }
  return enclosure;
}

std::vector<NavmapCell> Navmap::Cells() const {
  std::vector<NavmapCell> kinds(cells_.size(), NavmapCell::kOpen);
  for (int index = 0; index < std::ssize(kinds); ++index) {
    if (cells_[index].reached()) continue;
    const Vec3 middle = Lift(MiddleOf(index), soldier_.position().y);
    kinds[index] = IsCovered(bystanders_, middle) ? NavmapCell::kTaken : NavmapCell::kOutOfReach;
  }
  return kinds;
}

}  // namespace enfilade
