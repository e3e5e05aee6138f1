#include "core/io/load/load.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <utility>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>

#include "core/base/status.h"
#include "core/io/load/bake_radius.h"
#include "core/io/load/input.h"
#include "core/io/load/level_reader.h"
#include "core/io/load/mode_setup.h"
#include "core/io/load/skirmish.h"
#include "core/level/bake/bake_cache.h"
#include "core/sim/entities/spawn_room.h"

namespace enfilade {
namespace {

void WarnOf(const LoadRequest& request, const std::vector<std::string>& warnings) {
  if (!request.warn) return;
  for (const std::string& warning : warnings) request.warn(warning);
}

void NoteOf(const LoadRequest& request, const std::vector<std::string>& notes) {
  if (!request.note) return WarnOf(request, notes);
  for (const std::string& note : notes) request.note(note);
}

// Moves the mesh out of the reader.
absl::StatusOr<LoadedLevel> LevelOf(const Definitions& definitions, LevelReader& reader,
                                    const LoadRequest& request, Executor& executor,
                                    Observer* observer) {
  const v1::LevelSource& source = definitions.scenario.level();
  const BakeSettings settings{BakeRadiusFor(definitions), static_cast<float>(source.cell_size())};
  ImportedMesh& imported = reader.imported();
  Mesh mesh = std::exchange(imported.mesh, {.origin = imported.mesh.origin});
  auto level = BakeCached(std::move(mesh), settings, request.cache_dir, executor, observer,
                          definitions.rules.blocker_boxes);
  if (level.ok()) return LoadedLevel{*std::move(level), imported};
  WarnOf(request, imported.warnings);
  NoteOf(request, imported.notes);
  return Within(NameOfLevel(source), level.status());
}

// For a bare level, the result has only the level and the markup that `of_bare_level` allows.
absl::StatusOr<Definitions> FirstDefinitions(const LoadRequest& request, LevelReader& reader,
                                             MarkupUse of_bare_level) {
  ASSIGN_OR_RETURN(const InputKind kind, KindOfInput(request));
  if (kind == InputKind::kBareLevel)
    return ReadBareLevel(request, reader.Consultant(of_bare_level));
  if (request.soldiers || request.island) {
    return BadInput(
        "--soldiers and --island are for a bare level, and %s is a scenario; try --set "
        "spawns.NAME.count=N",
        kind == InputKind::kScenarioText ? "this" : request.input);
  }
  return ReadScenario(request, kind, reader.Consultant(MarkupUse::kAll));
}

bool AsksForMode(const LoadRequest& request) {
  return (!request.mode.empty() && request.mode != "none") ||
         std::ranges::any_of(request.sets, [](const std::string& set) {
           return absl::StartsWith(absl::StripLeadingAsciiWhitespace(set), "mode") &&
                  !absl::EndsWith(set, "=none");
         });
}

absl::StatusOr<Definitions> SkirmishOn(const Level& level, LevelReader& reader,
                                       const LoadRequest& request) {
  const bool has_mode = AsksForMode(request);
  const int island = request.island.value_or(0);
  const int team_size = request.soldiers ? (*request.soldiers + 1) / 2 : kDefaultTeamSize;
  const absl::StatusOr<std::string> sides =
      has_mode ? ModeSidesYaml(level, team_size, island)
               : SkirmishYaml(level, request.soldiers.value_or(kDefaultSkirmishSoldiers), island);
  if (!sides.ok()) return Within(request.input, sides.status());
  return ReadBareLevel(request, *sides,
                       reader.Consultant(has_mode ? MarkupUse::kNoSpawns : MarkupUse::kNoSides));
}

// Reads the definitions again with the bases that their mode lacks, and then with its objectives.
absl::Status CompleteMode(const Level& level, LoadRequest request, const auto& read,
                          Definitions& definitions) {
  constexpr int kKindsOfPart = 2;
  for (int part = 0; part < kKindsOfPart; ++part) {
    const absl::StatusOr<std::string> missing = MissingPartsYaml(definitions, level);
    if (!missing.ok()) return Within(request.input, missing.status());
    if (missing->empty()) break;
    request.placed.push_back(*missing);
    ASSIGN_OR_RETURN(definitions, read(request));
  }
  return absl::OkStatus();
}

// What a bare level needs besides its markup, if that says who fights: by spawns, or in a mode by
// the bases of two sides, which bots then fill.
absl::StatusOr<std::optional<std::string>> YamlToPlayAsMarked(const LoadRequest& request,
                                                              LevelReader& reader) {
  if (request.soldiers || request.island) return std::nullopt;
  if (reader.Marks("spawn")) return "";
  if (request.mode.empty() || !reader.Marks("player_spawn")) return std::nullopt;
  const std::string yaml =
      absl::StrFormat("find_links: true\nmode: {team_size: %d}\n", kDefaultTeamSize);
  ASSIGN_OR_RETURN(const Definitions marked,
                   ReadBareLevel(request, yaml, reader.Consultant(MarkupUse::kAll)));
  return std::popcount(marked.rules.sides) >= 2 ? std::optional(yaml) : std::nullopt;
}

// If it bakes for a class that is wider than the preset radius, it sets `preset_radius`.
absl::StatusOr<std::shared_ptr<const Model>> ModelOf(const LoadRequest& request, Executor& executor,
                                                     Observer* observer,
                                                     std::optional<double>& preset_radius) {
  LevelReader reader(request);
  ASSIGN_OR_RETURN(Definitions definitions, FirstDefinitions(request, reader, MarkupUse::kNoSides));
  const bool is_bare = IsBareLevel(request);
  std::optional<std::string> marked_yaml;
  if (is_bare) {
    ASSIGN_OR_RETURN(marked_yaml, YamlToPlayAsMarked(request, reader));
  }
  const bool plays_as_marked = marked_yaml.has_value();
  const auto read_as_marked = [&](const LoadRequest& whole) {
    return ReadBareLevel(whole, *marked_yaml, reader.Consultant(MarkupUse::kAll));
  };
  if (plays_as_marked) {
    ASSIGN_OR_RETURN(definitions, read_as_marked(request));
  }
  const auto bake = [&] {
    if (DescribeGrownRadius(definitions))
      preset_radius = definitions.scenario.level().agent_radius();
    return LevelOf(definitions, reader, request, executor, observer);
  };
  ASSIGN_OR_RETURN(LoadedLevel loaded, bake());
  WarnOf(request, loaded.imported.warnings);
  NoteOf(request, loaded.imported.notes);
  WarnOf(request, loaded.level->warnings());

  if (is_bare && !plays_as_marked) {
    if (reader.Marks("spawn") || reader.Marks("player_spawn"))
      WarnOf(request, {request.input + ": a skirmish has its own spawns, and not the level's"});
    ASSIGN_OR_RETURN(definitions, SkirmishOn(*loaded.level, reader, request));
    // Only now is it known who fights, and a setting may have made them wider.
    if (BakeRadiusFor(definitions) > loaded.level->settings().agent_radius) {
      reader.imported().mesh = loaded.level->mesh();
      ASSIGN_OR_RETURN(loaded, bake());
      ASSIGN_OR_RETURN(definitions, SkirmishOn(*loaded.level, reader, request));
    }
    if (const auto doubt = DoubtAboutPlaySpace(*loaded.level); doubt && !request.island)
      NoteOf(request, {*doubt});
  }
  const auto read_again = [&](const LoadRequest& fuller) {
    if (plays_as_marked) return read_as_marked(fuller);
    return is_bare ? SkirmishOn(*loaded.level, reader, fuller)
                   : FirstDefinitions(fuller, reader, MarkupUse::kAll);
  };
  RETURN_IF_ERROR(CompleteMode(*loaded.level, request, read_again, definitions));
  const std::optional<std::string> grown = DescribeGrownRadius(definitions);
  if (const auto misfit = DescribeMisfit(definitions.rules, loaded.level->settings().agent_radius))
    WarnOf(request, {*misfit});
  WarnOf(request, definitions.warnings);
  if (request.on_unused) std::ranges::for_each(definitions.unused, request.on_unused);
  auto model = BuildModel(std::move(definitions.rules), std::move(loaded.level));
  if (model.ok()) RETURN_IF_ERROR(CheckSpawnsFit(**model));
  if (model.ok()) RETURN_IF_ERROR(CheckModeIsPlayable(**model));
  if (model.ok() && grown) NoteOf(request, {*grown});
  return model;
}

}  // namespace

std::string DefaultCacheDir() {
  const char* cache = std::getenv("XDG_CACHE_HOME");
  if (cache != nullptr && *cache != 0) return std::string(cache) + "/enfilade";
  const char* home = std::getenv("HOME");
  return home != nullptr && *home != 0 ? std::string(home) + "/.cache/enfilade" : "";
}

bool IsBareLevel(const LoadRequest& request) {
  const absl::StatusOr<InputKind> kind = KindOfInput(request);
  return kind.ok() && *kind == InputKind::kBareLevel;
}

absl::StatusOr<ImportedMesh> LoadMesh(const LoadRequest& request) {
  LevelReader reader(request);
  RETURN_IF_ERROR(FirstDefinitions(request, reader, MarkupUse::kNone).status());
  return std::move(reader.imported());
}

absl::StatusOr<LoadedLevel> LoadLevel(const LoadRequest& request, Executor& executor,
                                      Observer* observer) {
  LevelReader reader(request);
  // A bare level's spawns are left out, as they may name archetypes that only a scenario has.
  ASSIGN_OR_RETURN(const Definitions definitions,
                   FirstDefinitions(request, reader, MarkupUse::kNoSides));
  ASSIGN_OR_RETURN(LoadedLevel loaded, LevelOf(definitions, reader, request, executor, observer));
  ASSIGN_OR_RETURN(loaded.links, BuildLinks(definitions.rules, *loaded.level));
  const Rules& rules = definitions.rules;
  const std::vector<BlockerSite> sites =
      FindBlockerSites(rules, loaded.level->navmesh(), loaded.level->settings().agent_radius);
  loaded.blockers =
      TravellersOverlay(rules, sites, FirstOverlay(rules, sites).standing, FirstLocks(rules));
  loaded.acoustics = rules.acoustics;
  return loaded;
}

absl::StatusOr<std::shared_ptr<const Model>> LoadModel(const LoadRequest& request,
                                                       Executor& executor, Observer* observer) {
  std::optional<double> preset_radius;
  auto model = ModelOf(request, executor, observer, preset_radius);
  if (model.ok() || !preset_radius) return model;
  // The scenario may have places that only the usual radius reaches.
  LoadRequest narrower = request;
  narrower.agent_radius = preset_radius;
  auto retried = ModelOf(narrower, executor, observer, preset_radius);
  if (retried.ok())
    WarnOf(request, {"the level has no room for a wider bake: " + MessageOf(model.status())});
  return retried;
}

}  // namespace enfilade
