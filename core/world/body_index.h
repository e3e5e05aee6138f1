// Where the bodies were when the tick began. Moving reads this, while it writes the bodies.
#pragma once

#include <vector>

#include "core/base/shapes/point_grid.h"
#include "core/defs/rules/rules.h"
#include "core/world/body.h"

namespace enfilade {

// What others need to know of a body to keep out of its way.
struct alignas(64) Footprint {
  NavPoint at;
  Vec2 velocity;
  float radius_meters;
  bool alive;
  Shove asking;
};

// What decides whether a body can be seen. Ten thousand of these fit in the cache, where as many
// whole bodies do not.
struct Figure {
  Vec3 position{0};
  float height_meters = 0;
  Tick life_tick = 0;
  uint32_t generation = 0;
  Life life = Life::kAbsent;
  FactionId faction = 0;
  bool is_player = false;
  bool asks = false;  // It is held up, and asks others to yield.

  bool alive() const { return life == Life::kAlive; }
  Vec3 head() const { return Raised(position, height_meters * kHeadShare); }
  Vec3 chest() const { return Raised(position, height_meters * kChestShare); }
};

class BodyIndex {
 public:
  void Build(const Rules& rules, const std::vector<Body>& bodies, Tick now);
  // Build, in steps. Different threads may copy different slots.
  void Resize(size_t slots);
  void Copy(Slot slot, const Body& body, Tick now);
  void Finish(const Rules& rules);

  // Every body that is not absent: living, downed or dead. A point's id is its slot, and its kind
  // its faction.
  const PointGrid& grid() const { return grid_; }
  size_t slots() const { return figures_.size(); }
  const Footprint& operator[](Slot slot) const { return footprints_[slot]; }
  // Whether a body that is held up may be touching this one.
  bool IsNearAsker(Slot slot) const { return near_asker_[slot] != 0; }
  Vec2 heading(Slot slot) const { return headings_[slot]; }
  const Figure& figure(Slot slot) const { return figures_[slot]; }

  // How far from its point in the grid any part of a body can be, some ticks earlier or later.
  // It comes from the definitions, so that it says nothing about who is about.
  float Reach(float ticks) const { return widest_radius_meters_ + longest_step_meters_ * ticks; }

  float loudest_footsteps_meters() const { return loudest_footsteps_meters_; }

 private:
  std::vector<Footprint> footprints_;
  std::vector<Figure> figures_;
  std::vector<Vec2> headings_;
  std::vector<uint8_t> near_asker_;
  std::vector<PointGrid::Point> points_;
  PointGrid grid_;
  float widest_radius_meters_ = 0;
  float longest_step_meters_ = 0;
  float loudest_footsteps_meters_ = 0;
};

}  // namespace enfilade
