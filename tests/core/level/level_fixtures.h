// What the tests of the level layer share.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "content/levels/builder.h"
#include "core/base/random.h"
#include "core/level/bake/tiling.h"
#include "core/level/level.h"

namespace enfilade {

// Tile borders lie at the multiples of this, with the default settings.
inline constexpr float kTileMeters = kTileCells * 0.4F / 3;

// A square floor at y = 0, centred on the origin.
LevelBuilder FloorOf(float side_meters);

// Not through the cache, since the bake is what is being tested. Throws if it fails.
std::shared_ptr<const Level> BakeAfresh(const Mesh& mesh);

// A built-in level, or a file under levels/ in the test data; null if there is no test data.
std::shared_ptr<const Level> LevelNamed(const std::string& name);

// The navmesh within 2 m of the point. Throws if there is none.
NavPoint Standing(const Level& level, Vec3 point);

NavPoint AnywhereInPlay(const Level& level, Random& random);

// Empty when there is no way.
std::vector<Vec3> PathBetween(const Level& level, Vec3 from, Vec3 to);

}  // namespace enfilade
