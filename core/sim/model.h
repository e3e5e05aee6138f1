// All that a match reads and never changes. Matches share it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include <absl/status/statusor.h>

#include "core/defs/rules/rules.h"
#include "core/level/blockers.h"
#include "core/level/level.h"
#include "core/level/links.h"
#include "core/level/strategic_graph.h"
#include "core/mind/soldier/ai_model.h"
#include "core/script/sandbox.h"
#include "core/sim/appearances.h"

namespace enfilade {

// A spawn's points, found on the navmesh.
struct SpawnSite {
  NavPoint at;
  std::optional<NavPoint> goal;
};

// A place at which lives begin.
struct Base {
  NavPoint at;
  float radius_meters = 0;
  float facing_degrees = 0;
};

struct Model {
  Rules rules;
  std::shared_ptr<const Level> level;
  CoverMap covers;
  std::vector<BlockerSite> blocker_sites;
  std::vector<Link> links;
  StrategicGraph graph;
  AiModel ai;
  Animations animations;
  // The mission's; but its timers and conditions include the mode's, under kModePrefix.
  ScriptOutline script;
  ScriptOutline mode_script;
  std::vector<SpawnSite> spawn_sites;  // By spawn, in the order of `rules`.
  std::vector<SpawnSite> player_sites;
  std::vector<std::vector<Base>> bases;    // By faction: its player spawns, or else its spawns.
  std::vector<ObjectiveSetup> objectives;  // Those of `rules`, on the ground.
  uint64_t hash = 0;
};

// Fails if an authored point is off the navmesh, the script does not load, or the level was baked
// for other blockers.
absl::StatusOr<std::shared_ptr<const Model>> BuildModel(Rules rules,
                                                        std::shared_ptr<const Level> level);

// The scenario's links, and then those that are found on the level. An error names a link whose end
// is off the navmesh.
absl::StatusOr<std::vector<Link>> BuildLinks(const Rules& rules, const Level& level);

// The nearest ground within 2 m. An error says where the nearest ground is.
absl::StatusOr<NavPoint> SnapToGround(const Level& level, Vec3 point);

absl::Status CheckZoneHasGround(const Level& level, const Cylinder& zone);

}  // namespace enfilade
