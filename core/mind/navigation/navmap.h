// The navmap: a small grid round a soldier, of the ground that it can reach without passing
// through a wall, a blocker or a standing character. All of it is as the soldier believes.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/level/nav/navmesh.h"
#include "core/mind/soldier/explanation.h"

namespace enfilade {

struct Soldier;

// The circle from which a standing character keeps a soldier's centre.
struct Bystander {
  Vec3 position{0};
  float radius_meters = 0;
  bool hostile = false;

  bool Covers(Vec3 point) const;
};

bool IsCovered(std::span<const Bystander> bystanders, Vec3 point);

// Characters near enough for the navmap: friends from the blackboard, enemies from beliefs.
std::vector<Bystander> FindBystanders(const Soldier& soldier);

class Navmap {
 public:
  static constexpr float kCellMeters = 0.25F;
  static constexpr int kHalfSide = 20;
  static constexpr int kSide = 2 * kHalfSide + 1;
  static constexpr float kReachMeters = kHalfSide * kCellMeters;

  // Draws the map outward from the soldier, who is in the middle cell.
  Navmap(const Soldier& soldier, std::span<const Bystander> bystanders);

  // Straight walks that lead to `goal`, last first. Empty if it is out of reach.
  std::vector<Vec3> WayTo(Vec3 goal) const;

  // What the map shows of the navmesh: the polygons that the soldier can enter, and those of their
  // portals that are on the map and that the soldier cannot get to.
  struct Enclosure {
    std::vector<PolyId> polys;
    std::vector<uint32_t> shut_portals;
  };
  Enclosure Enclose() const;

  // Row by row along +Z, and each row along +X.
  std::vector<NavmapCell> Cells() const;

 private:
  struct Cell {
    NavPoint at;  // Moved off the cell's middle near a wall, so that a narrow door is not missed.
    int previous = -1;
    float meters = kInfinity;

    bool reached() const { return meters < kInfinity; }
  };

  std::optional<int> IndexOf(Vec3 point) const;
  Vec2 MiddleOf(int index) const;
  void Draw();
  // Returns whether that is a shorter way into the cell.
  bool TryStep(int from, int to);
  bool IsOpenWalk(NavPoint from, Vec3 to) const;
  // Nothing if the edge is off the map.
  std::optional<bool> Reaches(const NavEdge& edge) const;

  const Soldier& soldier_;
  std::span<const Bystander> bystanders_;
  std::vector<Cell> cells_;
};

}  // namespace enfilade
