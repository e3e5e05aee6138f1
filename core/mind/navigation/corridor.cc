#include "core/mind/navigation/corridor.h"

#include <algorithm>
#include <optional>

#include "core/base/fixed_vector.h"

namespace enfilade {
namespace {

constexpr uint32_t kPolysToLookAhead = 12;

struct Detour {
  PolyId poly = kNoPoly;
  int previous = -1;
};

using Detours = FixedVector<Detour, 24>;

std::optional<uint32_t> IndexAhead(const std::vector<PolyId>& corridor, uint32_t cursor,
                                   PolyId poly) {
  const uint32_t end = std::min<size_t>(corridor.size(), cursor + kPolysToLookAhead);
  for (uint32_t i = cursor; i < end; ++i) {
    if (corridor[i] == poly) return i;
  }
  return std::nullopt;
}

// The neighbour that is farthest along the corridor.
std::optional<uint32_t> BestEntry(const Navmesh& navmesh, const std::vector<PolyId>& corridor,
                                  uint32_t cursor, PolyId poly) {
  std::optional<uint32_t> best;
  for (const NavEdge& edge : navmesh.EdgesOf(poly)) {
    best = std::max(best, IndexAhead(corridor, cursor, edge.neighbor));
  }
  return best;
}

}  // namespace

bool Rejoin(const Navmesh& navmesh, const NavOverlay& overlay, PolyId here,
            std::vector<PolyId>& corridor, uint32_t& cursor) {
  if (const std::optional<uint32_t> index = IndexAhead(corridor, cursor, here)) {
    cursor = *index;
    return true;
  }

  // A small breadth-first search. The way back is written over the polygons already passed.
  Detours detours;
  detours.push_back({here});
  for (int i = 0; i < static_cast<int>(detours.size()); ++i) {
    if (const auto entry = BestEntry(navmesh, corridor, cursor, detours[i].poly)) {
      cursor = *entry;
      for (int step = i; step >= 0; step = detours[step].previous) {
        if (cursor == 0) {
          corridor.insert(corridor.begin(), detours[step].poly);
        } else {
          corridor[--cursor] = detours[step].poly;
        }
      }
      return true;
    }
    for (const NavEdge& edge : navmesh.EdgesOf(detours[i].poly)) {
      if (!overlay.Admits(edge.neighbor) || detours.full()) continue;
      const bool known = std::ranges::find(detours, edge.neighbor, &Detour::poly) != detours.end();
      if (!known) detours.push_back({edge.neighbor, i});
    }
  }
  return false;
}

}  // namespace enfilade
