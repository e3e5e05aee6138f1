// The places round an opening: where to gather, look in from, enter to, and guard it from.
#pragma once

#include <optional>
#include <vector>

#include "core/level/regions/region_map.h"
#include "core/level/tactical/terrain.h"

namespace enfilade {

struct Contact;
struct DoorPoly;
struct Soldier;

// A walkable opening, as the way into one room.
class Threshold {
 public:
  Threshold(const Soldier& soldier, OpeningId opening, RegionId room);

  // On the floor in the opening, and a stride before it.
  const NavPoint& middle() const { return middle_; }
  const NavPoint& front() const { return front_; }
  // Where a weapon is pointed, to meet whoever comes out.
  Vec3 aim_point() const;
  // Null unless the soldier believes that a shut door is in it.
  const DoorPoly* door() const;

  // Places outside, near and out of its line, best first. The first two are on either hand if
  // there is room. There may be fewer than `count`. With an enemy inside, they are out of his
  // sight, and on the hand that `from` is on, so that nobody crosses the opening.
  std::vector<NavPoint> StackPlaces(size_t count, Vec3 from, const Contact* enemy) const;
  // Where one who stands at `from` ends up, when he has edged round to look in.
  NavPoint SlicePlace(Vec3 from) const;
  // Where one who stands at `from` can throw in from, a step out from the wall.
  NavPoint ThrowPlace(Vec3 from) const;
  // Where one who enters from `from` goes: across, along the wall, and out of the opening's line.
  std::optional<NavPoint> EntryPlace(Vec3 from, const std::vector<Vec3>& taken) const;

 private:
  // To the right of the opening's line, for one who looks in.
  float AsideOf(Vec3 place) const;
  NavPoint Step(NavPoint from, float aside, float inward) const;

  const Soldier& soldier_;
  const Opening& opening_;
  const RegionId room_;
  const Vec2 inward_;
  NavPoint middle_;
  NavPoint front_;
  NavPoint inside_;
};

// Whether someone who stands at `place` could be seen by the enemy. False if there is none.
bool IsExposedTo(const Soldier& soldier, const Contact* enemy, NavPoint place);

// The nearest place within a few strides that is hidden from the threat, and no nearer to it.
std::optional<NavPoint> StepOutOfSight(const Soldier& soldier, Vec3 threat);

// The tactical points of a region.
std::vector<PointId> PointsOf(const Soldier& soldier, RegionId region);

// A place in the room with a view of the opening, from off its line and away from the windows.
std::optional<NavPoint> FindGuardPlace(const Soldier& soldier, RegionId room, OpeningId watched,
                                       float range_meters);

}  // namespace enfilade
