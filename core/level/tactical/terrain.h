// The ground as a tactician reads it: a graph of places to stand, from where each can be seen, and
// where there is cover.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/float4.h"
#include "core/base/shapes/point_grid.h"
#include "core/level/nav/navmesh.h"

namespace enfilade {

// The heights that the bake supposes, which are those of the standard soldier.
inline constexpr float kBakedEyeMeters = 1.6F;
inline constexpr float kBakedHeadMeters = 1.69F;
inline constexpr float kBakedCrouchedHeadMeters = 1.08F;

using PointId = uint32_t;
inline constexpr PointId kNoPoint = UINT32_MAX;

// `exposure`, `overlook` and `choke` run from 0 to 255.
struct TacticalPoint {
  NavPoint at;
  uint32_t first_edge = 0;
  uint8_t edge_count = 0;
  uint8_t exposure = 0;  // How far away it is seen from, on average.
  uint8_t overlook = 0;  // The share of directions in which it looks down on other ground.
  uint8_t choke = 0;     // How narrow a passage it is in.
};

// A straight walk between two tactical points.
struct TacticalEdge {
  PointId to = kNoPoint;
  float meters = 0;
};

inline constexpr int kSectors = 32;

// Sectors divide a diamond evenly and not a circle, so that finding one takes no trigonometry.
inline int SectorOf(Vec2 direction) {
  const float share = direction.y / (std::abs(direction.x) + std::abs(direction.y) + 1e-9F);
  const float quarters = direction.x >= 0 ? 1 + share : 3 - share;
  return static_cast<int>(quarters * (kSectors / 4.0F)) % kSectors;
}

inline Int4 SectorsOf(const Vec3x4& directions) {
  const Float4 share = directions.z / (Abs(directions.x) + Abs(directions.z) + 1e-9F);
  const Float4 quarters = directions.x >= 0 ? 1 + share : 3 - share;
  return __builtin_convertvector(quarters * (kSectors / 4.0F), Int4) & (kSectors - 1);
}

// The unit vector through a sector's middle.
Vec2 SectorDirection(int sector);

// For each sector, the farthest distance in meters from which a head at the point can be seen.
// It is a rough guide: use it to rank places, and rays to decide between the best.
using SectorRanges = std::array<uint8_t, kSectors>;

struct ExposureRow {
  static constexpr uint8_t kFarthest = 255;

  SectorRanges standing{};
  SectorRanges crouching{};
};

enum class CoverKind : uint32_t { kLow, kHigh };  // As wide as its neighbours, to leave no padding.

// Low cover hides a soldier who crouches, and who stands up to fire. High cover hides one who
// stands, and who steps out past a corner to fire.
struct Cover {
  NavPoint hide;
  NavPoint fire;
  Vec2 facing{0, 1};  // Towards the wall.
  CoverKind kind = CoverKind::kLow;
};

struct TerrainData {
  std::vector<TacticalPoint> points;
  std::vector<TacticalEdge> edges;
  std::vector<ExposureRow> exposure;  // By point.
  std::vector<Cover> covers;
};

class Terrain {
 public:
  Terrain() = default;
  explicit Terrain(TerrainData data);

  const TerrainData& data() const { return data_; }
  size_t size() const { return data_.points.size(); }
  const TacticalPoint& operator[](PointId id) const { return lines_[id].point; }
  const SectorRanges& StandingExposure(PointId id) const { return lines_[id].standing; }
  const SectorRanges& CrouchingExposure(PointId id) const { return data_.exposure[id].crouching; }
  const PointGrid& grid() const { return grid_; }

  std::span<const TacticalEdge> EdgesOf(PointId id) const {
    return {data_.edges.data() + lines_[id].point.first_edge, lines_[id].point.edge_count};
  }

  // The nearest point that a straight walk reaches, or kNoPoint.
  PointId PointNear(const Navmesh& navmesh, NavPoint from, const NavOverlay& overlay) const;

 private:
  // What a search reads of a point, in one cache line.
  struct alignas(64) Line {
    TacticalPoint point;
    SectorRanges standing;
  };

  TerrainData data_;
  std::vector<Line> lines_;
  PointGrid grid_;
};

// Whether a straight walk from one point ends at the other, and not on a floor above or below it.
bool CanWalkStraight(const Navmesh& navmesh, NavPoint from, Vec3 to, const NavOverlay& overlay);

}  // namespace enfilade
