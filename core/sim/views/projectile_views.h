// Read-only views of projectiles and smoke, for servers and tools.
#pragma once

#include <optional>
#include <vector>

#include "core/base/ids.h"
#include "core/base/ticks.h"
#include "core/base/vec.h"

namespace enfilade {

struct Model;
struct State;

struct ProjectileView {
  int kind = 0;
  std::optional<FactionId> faction;  // The owner's, if it has one.
  FactionSet known_to = 0;
  Vec3 position{0};
  Vec3 velocity{0};
  Tick burst_tick = 0;
};

struct SmokeView {
  FactionSet known_to = 0;
  Vec3 center{0};
  float radius_meters = 0;
  float density = 0;
};

std::vector<ProjectileView> ViewProjectiles(const State& state);
std::vector<SmokeView> ViewSmoke(const Model& model, const State& state);

}  // namespace enfilade
