#include "core/world/sound_field.h"

#include <algorithm>

namespace enfilade {

void SoundField::Build(std::span<const Sound> sounds) {
  sounds_.assign(sounds.begin(), sounds.end());
  pools_.assign(1, {.end = static_cast<uint32_t>(sounds.size())});
  for (uint32_t index = 0; index < pools_.size(); ++index) Divide(index);
}

void SoundField::Divide(uint32_t index) {
  constexpr size_t kMostUndivided = 32;
  Pool pool = pools_[index];
  const std::span<Sound> sounds = std::span(sounds_).subspan(pool.begin, pool.end - pool.begin);
  for (const Sound& sound : sounds) {
    pool.min = glm::min(pool.min, Flat(sound.position));
    pool.max = glm::max(pool.max, Flat(sound.position));
    pool.radius_meters = std::max(pool.radius_meters, sound.radius_meters);
    pool.factions |= Only(sound.faction);
  }

  const Vec2 size = pool.max - pool.min;
  if (sounds.size() > kMostUndivided && std::max(size.x, size.y) > 1) {
    const int axis = size.x > size.y ? 0 : 1;
    const float middle = (pool.min[axis] + pool.max[axis]) / 2;
    const auto beyond = std::ranges::partition(
        sounds, [&](const Sound& sound) { return Flat(sound.position)[axis] < middle; });
    const uint32_t split = pool.end - beyond.size();
    if (split != pool.begin && split != pool.end) {
      pool.halves = pools_.size();
      pools_.push_back({.begin = pool.begin, .end = split});
      pools_.push_back({.begin = split, .end = pool.end});
    }
  }
  pools_[index] = pool;
}

}  // namespace enfilade
