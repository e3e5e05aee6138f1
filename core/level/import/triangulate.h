// Cuts a polygon into triangles.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/vec.h"

namespace enfilade {

// Always n - 2 triangles, wound as the polygon is. It may be concave, and may run out to a hole and
// back. `corners` and the result index `vertices`.
std::vector<std::array<uint32_t, 3>> Triangulate(std::span<const Vec3> vertices,
                                                 std::span<const uint32_t> corners);

}  // namespace enfilade
