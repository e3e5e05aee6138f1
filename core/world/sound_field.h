// Finds the loudest sound at a place, without going through all of them.
//
// Sounds are pooled in a tree of boxes. A pool that could not beat the loudest so far is passed
// over whole, so a distant battle costs a listener about as much as one shot. The answer is exact,
// and so does not depend on sounds that the listener cannot hear.
#pragma once

#include <array>
#include <span>
#include <tuple>
#include <vector>

#include "core/world/sound.h"

namespace enfilade {

class SoundField {
 public:
  void Build(std::span<const Sound> sounds);

  // Of the sounds that these factions made, the one with the least ratio of distance to radius, if
  // that is within `reach`. `meters_of(sound)` is how far away it sounds, which is never less than
  // the straight distance, and is infinite for one that is to be passed over.
  template <typename MetersOf>
  const Sound* Loudest(Vec3 ear, float reach, FactionSet factions, MetersOf meters_of) const {
    Best best{Square(reach)};
    if (!sounds_.empty()) Search(0, ear, factions, meters_of, best);
    return best.sound;
  }

 private:
  struct Pool {
    Vec2 min{kInfinity};
    Vec2 max{-kInfinity};
    float radius_meters = 0;  // The greatest radius of any sound in the pool.
    FactionSet factions = 0;
    uint32_t begin = 0;
    uint32_t end = 0;
    uint32_t halves = 0;  // The index of the first of its two halves, or 0 if it is not divided.

    // A lower bound on (distance / radius) squared for every sound in the pool.
    float Faintness(Vec3 ear) const {
      return DistanceSquared(glm::clamp(Flat(ear), min, max), Flat(ear)) / Square(radius_meters);
    }
  };

  struct Best {
    float faintness = 0;
    const Sound* sound = nullptr;

    bool IsBeatenBy(const Sound& other, float other_faintness) const {
      if (sound == nullptr || other_faintness != faintness) return other_faintness <= faintness;
      return std::tuple(other.tick, other.maker.slot) > std::tuple(sound->tick, sound->maker.slot);
    }
  };

  void Divide(uint32_t index);

  template <typename MetersOf>
  void Search(uint32_t index, Vec3 ear, FactionSet factions, MetersOf& meters_of,
              Best& best) const {
    const Pool& pool = pools_[index];
    if (pool.halves == 0) {
      for (const Sound& sound : std::span(sounds_).subspan(pool.begin, pool.end - pool.begin)) {
        if (!Contains(factions, sound.faction)) continue;
        const float radius_squared = Square(sound.radius_meters);
        const float straight = DistanceSquared(sound.position, ear) / radius_squared;
        if (!best.IsBeatenBy(sound, straight)) continue;
        const float faintness = std::max(Square(meters_of(sound)) / radius_squared, straight);
        if (best.IsBeatenBy(sound, faintness)) best = {faintness, &sound};
      }
      return;
    }
    const std::array bounds = {pools_[pool.halves].Faintness(ear),
                               pools_[pool.halves + 1].Faintness(ear)};
    const uint32_t nearer = bounds[1] < bounds[0] ? 1 : 0;
    for (const uint32_t half : {nearer, 1 - nearer}) {
      if (bounds[half] <= best.faintness && (pools_[pool.halves + half].factions & factions) != 0)
        Search(pool.halves + half, ear, factions, meters_of, best);
    }
  }

  std::vector<Sound> sounds_;
  std::vector<Pool> pools_;
};

}  // namespace enfilade
