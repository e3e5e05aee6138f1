#include "core/level/bake/lost_regions.h"

#include <algorithm>
#include <array>
#include <map>
#include <span>
#include <vector>

#include <RecastAlloc.h>

#include "core/base/vec.h"

namespace enfilade {
namespace {

// A region's first and last cells, row by row, each with the height of its floor.
struct LostRegion {
  glm::ivec3 first{0};
  glm::ivec3 last{0};
  int cells = 0;

  bool is_strip() const {
    const glm::ivec3 size = last - first + 1;
    return std::min(size.x, size.z) == 1 && size.x * size.z == cells;
  }
};

std::map<uint16_t, LostRegion> LostRegions(const rcCompactHeightfield& ground,
                                           const rcContourSet& outlines) {
  std::vector<bool> outlined(RC_BORDER_REG);
  outlined[0] = true;  // No region at all.
  for (const rcContour& outline : std::span(outlines.conts, outlines.nconts)) {
    outlined[outline.reg] = true;
  }
  std::map<uint16_t, LostRegion> lost;
  for (int z = 0; z < outlines.height; ++z) {
    for (int x = 0; x < outlines.width; ++x) {
      const int column = (z + ground.borderSize) * ground.width + x + ground.borderSize;
      const rcCompactCell cell = ground.cells[column];
      for (const rcCompactSpan& floor : std::span(ground.spans + cell.index, cell.count)) {
        if (floor.reg >= RC_BORDER_REG || outlined[floor.reg]) continue;
        LostRegion& region = lost[floor.reg];
        region.last = {x, floor.y, z};
        if (region.cells++ == 0) region.first = region.last;
      }
    }
  }
  std::erase_if(lost, [](const auto& entry) { return !entry.second.is_strip(); });
  return lost;
}

// Recast frees what an outline set holds.
template <typename T>
T* RecastCopy(std::span<const T> values) {
  auto* copy = static_cast<T*>(rcAlloc(values.size_bytes(), RC_ALLOC_PERM));
  std::ranges::copy(values, copy);
  return copy;
}

rcContour RectangleOf(uint16_t id, const LostRegion& region) {
  const auto& [first, last, cells] = region;
  const bool along_x = first.z == last.z;
  // x, y, z and flags of each corner, in the order that Recast walks round a region.
  const std::array<int, 16> corners{first.x,    along_x ? first.y : last.y,
                                    last.z + 1, 0,  //
                                    last.x + 1, last.y,
                                    last.z + 1, 0,  //
                                    last.x + 1, along_x ? last.y : first.y,
                                    first.z,    0,  //
                                    first.x,    first.y,
                                    first.z,    0};
  return {.verts = RecastCopy<int>(corners), .nverts = 4, .reg = id, .area = RC_WALKABLE_AREA};
}

}  // namespace

void OutlineLostRegions(const rcCompactHeightfield& ground, rcContourSet& outlines) {
  const std::map<uint16_t, LostRegion> lost = LostRegions(ground, outlines);
  if (lost.empty()) return;
  std::vector<rcContour> all(outlines.conts, outlines.conts + outlines.nconts);
  for (const auto& [id, region] : lost) all.push_back(RectangleOf(id, region));
  rcFree(outlines.conts);
  outlines.conts = RecastCopy<rcContour>(all);
  outlines.nconts = static_cast<int>(all.size());
}

}  // namespace enfilade
