// An encounter's markup as the tick reads it. mission_definitions.proto says what each field means.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/shapes/cylinder.h"
#include "core/base/shapes/upright_box.h"
#include "core/base/ticks.h"
#include "core/base/trig.h"

namespace enfilade {

// A point that a designer typed, which has yet to be found on the level.
struct AuthoredPoint {
  Vec3 position{0};
  std::string origin;  // For errors, such as "town.yaml:12: spawns.guard.at".
};

struct MarkerRules {
  std::string name;
  AuthoredPoint at;
};

struct TriggerRules {
  std::string name;
  Cylinder bounds;  // Its shape, unless it is a box.
  std::optional<UprightBox> box;
  std::string who;
  bool once = false;
  bool usable = false;
  std::string origin;

  bool Contains(Vec3 feet) const {
    if (!bounds.Contains(feet)) return false;
    if (!box) return true;
    const Vec3 local = box->ToLocal(feet);
    return std::abs(local.x) <= box->size.x / 2 && std::abs(local.z) <= box->size.z / 2;
  }
};

struct TurretRules {
  std::string name;
  AuthoredPoint at;
  float facing_degrees = 0;
  float arc_degrees = 0;
  int weapon_skill = 0;

  bool Bears(Vec3 point) const {
    const float bearing = FacingOf(Flat(point - at.position));
    return std::abs(TurnDegrees(facing_degrees, bearing)) <= arc_degrees / 2;
  }
};

struct PackRules {
  struct Part {
    std::string animation;
    Tick ticks = 0;
  };

  std::string name;
  std::optional<AuthoredPoint> at;
  std::optional<float> facing_degrees;
  std::array<Part, 3> parts;  // Enter, loop and exit.
  bool crouch = false;
};

struct LineRules {
  std::string text;
  std::optional<float> seconds;
};

// Parts are indices into MissionRules::parts, and looks into MissionRules::looks.
struct LookRules {
  struct Collection {
    std::vector<int> parts;
    std::vector<int> looks;
    float chance = 1;
  };

  std::string name;
  Collection always;
  std::vector<Collection> collections;
};

struct RemapRules {
  std::string name;
  std::map<std::string, std::string> animations;  // By action.
  std::string origin;
};

struct StrikeRules {
  float reach_meters = 0;
  int damage = 0;
  int damage_to_players = 0;
  int damage_to_props = 0;
  Tick windup_ticks = 1;
  Tick recovery_ticks = 0;
};

struct ScriptSource {
  std::string file;  // Without its folder, which must not change a match.
  std::string text;

  bool operator==(const ScriptSource&) const = default;
};

// Each list is sorted by name.
struct MissionRules {
  std::optional<ScriptSource> script;
  int start_when_players = 0;
  std::vector<std::string> player_signals;
  std::vector<TriggerRules> triggers;
  std::vector<MarkerRules> places;
  std::vector<MarkerRules> flee_points;
  std::vector<MarkerRules> firing_points;
  std::vector<TurretRules> turrets;
  std::vector<PackRules> packs;
  std::map<std::string, LineRules> lines;
  std::vector<std::string> parts;
  std::vector<LookRules> looks;
  std::vector<RemapRules> remaps;
};

}  // namespace enfilade
