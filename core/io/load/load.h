// From what a user names (a scenario file, a built-in scenario or a bare level) to a Model.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "core/base/observer.h"
#include "core/base/system/executor.h"
#include "core/io/load/content_files.h"
#include "core/level/import/import.h"
#include "core/sim/model.h"

namespace enfilade {

struct LoadRequest {
  std::string input;
  std::string scenario_yaml;      // If not empty, the scenario itself, in place of `input`.
  std::vector<std::string> sets;  // Each KEY.PATH=VALUE.
  std::string mode;               // A built-in kind, or a Lua file. If empty, the scenario's.
  // YAML for what a mode lacks, beneath the settings. LoadModel adds to its own copy.
  std::vector<std::string> placed;

  // These override the scenario's `level`.
  std::optional<double> scale;
  std::optional<std::string> up;
  std::optional<double> agent_radius;
  std::optional<double> cell_size;
  bool flip_faces = false;

  // For the skirmish on a bare level.
  std::optional<int> soldiers;
  std::optional<int> island;

  // If this folder is set, every other path is relative to it and confined to it.
  ContentFolder content_folder;

  std::string cache_dir;  // Empty for no cache.

  // Each of these callbacks may be empty.
  std::function<void(const std::string&)> warn;
  std::function<void(const std::string&)> note;     // For mere remarks. If empty, `warn` gets them.
  std::function<void(const std::string&)> on_read;  // Called with each path that is tried.
  std::function<void(const std::string&)> on_unused;  // Called with each unused definition.
};

// $XDG_CACHE_HOME/enfilade, or else ~/.cache/enfilade, or else nothing.
std::string DefaultCacheDir();

// Whether the input is a level, which gets a skirmish unless it marks spawns, and not a scenario.
bool IsBareLevel(const LoadRequest& request);

// The input's geometry, unbaked.
absl::StatusOr<ImportedMesh> LoadMesh(const LoadRequest& request);

struct LoadedLevel {
  std::shared_ptr<const Level> level;
  ImportedMesh imported;  // Without the mesh, which the level has.
  // Only LoadLevel fills in these three.
  std::vector<Link> links;
  NavOverlay blockers;  // As a soldier believes them when a match begins.
  AcousticRules acoustics;
};

// `observer`, which may be null, hears of the bake's progress.
absl::StatusOr<LoadedLevel> LoadLevel(const LoadRequest& request, Executor& executor,
                                      Observer* observer);

absl::StatusOr<std::shared_ptr<const Model>> LoadModel(const LoadRequest& request,
                                                       Executor& executor, Observer* observer);

}  // namespace enfilade
