#include "core/level/acoustics.h"

#include <algorithm>

namespace enfilade {
namespace {

// The point of an opening by which a sound from `from` passes: its middle, unless it is wide.
Vec3 SoundPointOf(const Opening& opening, Vec3 from) {
  constexpr float kMiddleMeters = 1;
  constexpr float kFrameMeters = 0.1F;
  const Vec2 aside = Perpendicular(opening.through);
  const float play = std::max(opening.width_meters / 2 - kMiddleMeters, 0.0F);
  const Vec3 offset = from - opening.at;
  return opening.at + Lift(aside * Clamp(Dot(Flat(offset), aside), -play, play),
                           Clamp(offset.y, kFrameMeters, opening.height_meters - kFrameMeters));
}

bool IsShutToSound(const Opening& opening, const NavOverlay& blockers) {
  const Vec3 middle = Raised(opening.at, std::min(opening.height_meters / 2, 1.0F));
  const Vec3 step = Lift(opening.through * 0.7F);
  return blockers.Hides(middle - step, middle + step);
}

}  // namespace

bool Listener::IsOutdoors(RegionId region) const {
  return region == kNoRegion || !level_.regions()[region].indoors;
}

void Listener::SpreadAcross(const Passage& from, Passages& passages) const {
  for (const OpeningId id : level_.regions()[from.into].openings) {
    const Opening& opening = level_.regions().opening(id);
    Passage* known = std::ranges::find(passages, id, &Passage::opening);
    if (known == passages.end() ? passages.full() : known->settled) continue;
    Passage next{id, opening.Beyond(from.into), SoundPointOf(opening, from.point)};
    next.meters = from.meters + Distance(from.point, next.point) +
                  (IsShutToSound(opening, blockers_) ? rules_.door_meters : 0);
    next.first = from.opening == kNoOpening ? known - passages.begin() : from.first;
    if (known == passages.end()) {
      passages.push_back(next);
    } else if (next.meters < known->meters) {
      *known = next;
    }
  }
}

// Dijkstra's search over the openings of a building. The first passage stands for the start.
Listener::Passages Listener::SpreadFrom(Vec3 point, RegionId room) const {
  Passages passages;
  passages.push_back({.into = room, .point = point});
  const auto rank = [](const Passage& one) { return one.settled ? kInfinity : one.meters; };
  for (Passage* next = passages.begin(); !next->settled;
       next = std::ranges::min_element(passages, {}, rank)) {
    next->settled = true;
    if (!IsOutdoors(next->into)) SpreadAcross(*next, passages);
  }
  return passages;
}

// A sound that has to turn back along the wall that it left goes round the building. One that comes
// out of one window and bends into the next loses as much as at a shut door, and half as much
// again.
float Listener::MetersThroughAir(const Passage& from, const Passage& to) const {
  constexpr float kBendFactor = 1.5F;
  constexpr float kAlongWallCosine = 0.2F;
  const auto outwardness = [&](const Passage& exit, Vec3 towards) {
    if (exit.opening == kNoOpening) return 1.0F;
    return Dot(level_.regions().opening(exit.opening).Into(exit.into),
               Normalized(Flat(towards - exit.point)));
  };
  const float leaving = outwardness(from, to.point);
  const float entering = outwardness(to, from.point);
  return Distance(from.point, to.point) *
             (std::min(leaving, entering) < -kAlongWallCosine ? kBendFactor : 1) +
         (std::max(leaving, entering) < kAlongWallCosine ? kBendFactor * rules_.door_meters : 0);
}

SoundPath Listener::PathThroughOpenings(Vec3 source, RegionId room) {
  if (!from_ear_) from_ear_ = SpreadFrom(ear_, room_);
  const Passages& near = *from_ear_;
  const Passages far = SpreadFrom(source, room);
  SoundPath best{.meters = kInfinity};
  for (const Passage& passage : near) {
    const Passage& last = near[passage.first];
    const SoundPath by_last{0, last.point, last.opening, last.into};
    const auto offer = [&](float meters, SoundPath path) {
      path.meters = passage.meters + meters;
      if (path.meters < best.meters) best = path;
    };
    if (!IsOutdoors(passage.into)) {
      if (passage.into == room) offer(Distance(passage.point, source), by_last);
      continue;
    }
    for (const Passage& exit : far) {
      if (!IsOutdoors(exit.into)) continue;
      const float meters = MetersThroughAir(passage, exit) + exit.meters;
      if (passage.opening != kNoOpening) {
        offer(meters, by_last);
      } else {
        const RegionId inside = level_.regions().opening(exit.opening).Beyond(exit.into);
        offer(meters, {0, exit.point, exit.opening, inside});
      }
    }
  }
  return best;
}

SoundPath Listener::PathFrom(Vec3 source) {
  const SoundPath straight{Distance(source, ear_), source};
  const RegionId room = level_.IndoorRegionAt(source);
  if (room == room_) return straight;
  const bool in_line = !level_.bvh().Occluded(ear_, source);
  if (in_line && !blockers_.Hides(ear_, source)) return straight;

  const float muffled = in_line ? straight.meters + rules_.door_meters
                                : straight.meters * rules_.wall_factor + rules_.wall_meters;
  const SoundPath path = PathThroughOpenings(source, room);
  // A line through a shut door is still heard from that door.
  constexpr float kSameWayMeters = 1;
  return path.meters <= muffled + (in_line ? kSameWayMeters : 0) ? path
                                                                 : SoundPath{muffled, source};
}

}  // namespace enfilade
