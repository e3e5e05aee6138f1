// How a sound gets to a listener: through openings, or through walls and floors at a heavy loss.
// Between two places outdoors, or in plain view of each other, it goes straight.
#pragma once

#include "core/base/fixed_vector.h"
#include "core/defs/rules/rules.h"
#include "core/level/level.h"

namespace enfilade {

struct SoundPath {
  float meters = 0;                  // Never less than the straight distance.
  Vec3 heard_from{0};                // The last opening, or else the source.
  OpeningId opening = kNoOpening;    // That opening.
  RegionId came_out_of = kNoRegion;  // The region beyond it.
};

// The shortest way from one end of a sound's path to an opening, and through it.
struct SoundPassage {
  OpeningId opening = kNoOpening;
  RegionId into = kNoRegion;
  Vec3 point{0};
  float meters = 0;
  uint8_t first = 0;  // The index of the first passage of this way.
  bool settled = false;
};

// The searches stop at the nearest few dozen openings, so their cost does not grow with the level.
class Listener {
 public:
  // `room` is the indoor region that the ear is in, or kNoRegion.
  Listener(const Level& level, const NavOverlay& blockers, const AcousticRules& rules, Vec3 ear,
           RegionId room)
      : level_(level), blockers_(blockers), rules_(rules), ear_(ear), room_(room) {}

  SoundPath PathFrom(Vec3 source);

 private:
  using Passage = SoundPassage;
  using Passages = FixedVector<Passage, 40>;

  Passages SpreadFrom(Vec3 point, RegionId room) const;
  void SpreadAcross(const Passage& from, Passages& passages) const;
  bool IsOutdoors(RegionId region) const;
  float MetersThroughAir(const Passage& from, const Passage& to) const;
  SoundPath PathThroughOpenings(Vec3 source, RegionId room);

  const Level& level_;
  const NavOverlay& blockers_;
  const AcousticRules& rules_;
  const Vec3 ear_;
  const RegionId room_;
  std::optional<Passages> from_ear_;  // Found on first use.
};

}  // namespace enfilade
