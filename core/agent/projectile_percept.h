// All that a mind ever learns of a projectile. It says nothing of the owner or of the fuse.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/base/fields.h"
#include "core/base/ticks.h"

namespace enfilade {

enum class ProjectileSource : uint8_t { kLaunched, kSeen, kHeard, kTold };

inline std::string_view NameOf(ProjectileSource source) {
  constexpr std::array kNames = {"thrown", "seen", "heard", "told"};
  return kNames.at(static_cast<int>(source));
}

struct ProjectilePercept {
  ProjectileSource source = ProjectileSource::kSeen;
  int kind = 0;   // An index into Rules::projectiles.
  Tick tick = 0;  // When it was perceived at first hand.
  Vec3 position{0};
  Vec3 velocity{0};
  ENFILADE_FIELDS(ProjectilePercept, (1, source), (2, kind), (3, tick), (4, position),
                  (5, velocity));
};

}  // namespace enfilade
