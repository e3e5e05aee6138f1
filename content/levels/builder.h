// Builds level geometry from blocks. North is -Z and east is +X, as on a plan.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "core/base/vec.h"
#include "core/level/geometry/mesh.h"

namespace enfilade {

// Hides a soldier who crouches, and lets one who stands shoot over it.
inline constexpr float kLowCoverMeters = 1.2F;

enum class Compass : uint8_t { kNorth, kEast, kSouth, kWest };

// A rectangle on the plan.
struct Plot {
  float west;
  float east;
  float north;
  float south;

  static Plot Around(Vec2 center, Vec2 size);
  Plot Grown(float meters) const;
  Vec2 center() const { return {(west + east) / 2, (north + south) / 2}; }
};

// A hole in a wall. `at` is the coordinate of its middle on the axis that the wall runs along.
struct WallGap {
  float at;
  float width;
  float sill;
  float top;
};

inline WallGap Door(float at, float width = 1.8F) { return {at, width, 0, 2.4F}; }
inline WallGap Window(float at, float width = 1.6F) { return {at, width, kLowCoverMeters, 2.3F}; }

// Four walls, each with its openings in ascending order.
struct Storey {
  float base = 0;
  float height = 3.2F;
  std::vector<WallGap> north;
  std::vector<WallGap> east;
  std::vector<WallGap> south;
  std::vector<WallGap> west;
};

class LevelBuilder {
 public:
  static constexpr float kWallThickness = 0.3F;

  // Corners run anticlockwise when seen from the front.
  void Quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d);
  // A surface of no thickness that faces up.
  void Floor(Plot plot, float height = 0);
  // A closed box. One that stands at height 0 has no bottom face.
  void Block(Plot plot, float base, float top);
  void Block(Plot plot, float top) { Block(plot, 0, top); }

  // A block that runs along its longer side, with holes in it.
  void Wall(Plot plot, float base, float height, const std::vector<WallGap>& openings);
  // Walls just inside the plot's outline.
  void Walls(Plot plot, const Storey& storey);
  // One storey and a flat roof.
  void House(Plot plot, const Storey& storey);
  // A solid roof whose ridge runs along the plot's longer side.
  void Gable(Plot plot, float base, float rise);

  void LowWall(Plot plot) { Block(plot, kLowCoverMeters); }
  void Crate(Vec2 center, float base = 0);

  // Both are solid underneath, and are highest at the `rising` side.
  void Stairs(Plot plot, Compass rising, float base, float top);
  void Ramp(Plot plot, Compass rising, float base, float top);

  // Adds another mesh, turned about the vertical axis as a facing turns and then moved.
  void Add(const Mesh& mesh, float turn_degrees = 0, Vec3 offset = Vec3(0));

  const Mesh& mesh() const { return mesh_; }
  Mesh Take() { return std::move(mesh_); }

 private:
  // `tops` are the heights of the north-west, south-west, south-east and north-east corners.
  void Prism(Plot plot, float base, const std::array<float, 4>& tops);

  Mesh mesh_;
};

}  // namespace enfilade
