#include "tests/support/random_match.h"

#include <array>
#include <utility>

#include <absl/strings/str_format.h>

#include "content/levels/builder.h"
#include "content/levels/built_in_levels.h"
#include "core/level/import/import.h"
#include "tests/support/battle.h"
#include "tests/support/test_levels.h"

namespace enfilade {
namespace {

constexpr std::array kArchetypes = {"rifleman", "rifleman", "rifleman", "charger",
                                    "light",    "medium",   "heavy",    "armored",
                                    "shield",   "villager", "brute",    "drone"};
constexpr std::array kBehaviors = {"mid_range", "close_range", "long_range", "flanker", "defender"};
constexpr std::array kFactions = {"red", "blue", "green"};

template <typename List>
auto OneOf(Random& dice, const List& list) {
  return list[dice.Below(list.size())];
}

struct Ground {
  std::string name;
  Mesh mesh;
  std::string markup;
};

// Huts, low walls and a terrace with stairs, round a house whose two doors can be shut.
Ground Hamlet(uint32_t variant) {
  Random dice(variant, 0, 0, "hamlet");
  LevelBuilder level;
  level.Floor({-35, 35, -35, 35});
  level.House({-5, 5, -4, 4}, {.north = {Door(0, 1.2F)}, .east = {Window(0)}, .south = {Door(0)}});
  level.Block({-33, -25, -33, -25}, 2);
  level.Stairs({-25, -20, -31, -28}, Compass::kWest, 0, 2);
  for (int i = 0; i < 24; ++i) {
    LevelBuilder part;
    if (i % 6 == 0) {
      part.House({-3, 3, -2.5, 2.5}, {.north = {Door(0, 1.2F)}, .south = {Window(0)}});
    } else {
      part.Block({-2, 2, -0.2, 0.2}, dice.Chance(0.6F) ? kLowCoverMeters : 3);
    }
    const Vec2 direction = dice.Direction();
    const Vec3 at = Lift(direction * dice.Between(11, 26));
    level.Add(part.mesh(), dice.Between(0, 360), at);
  }
  return {absl::StrFormat("hamlet %d", variant), level.Take(), R"(
find_links: true
blockers:
  north: {at: [0, 0, -3.85], size: [1.4, 2.4, 0.3], enabled: false}
doors:
  south: {at: [0, 0, 3.85], size: [1.8, 2.4, 0.1], health: 200}
)"};
}

Ground PickGround(Random& dice) {
  constexpr std::array kRealLevels = {"dive_level.glb", "sauerbraten_zdm2.glb", "dungeon.obj",
                                      "nav_test.obj"};
  const uint32_t kind = dice.Below(3);
  const uint32_t variant = dice.Below(kRealLevels.size());
  const std::string name = kRealLevels.at(variant);
  if (const auto path = TestDataPath("levels/" + name); path && kind == 0)
    return {name, ImportMesh(DiskFiles(), *path, {}).value().mesh};
  const std::string built_in = variant % 2 == 0 ? "demo" : "compound";
  return kind == 1 ? Ground{built_in, BuiltInLevel(built_in).value()} : Hamlet(variant);
}

}  // namespace

RandomMatch::RandomMatch(uint32_t seed, bool plays_mode)
    : dice_(seed, 0, 0, "random match"), plays_mode_(plays_mode) {
  Ground ground = PickGround(dice_);
  const std::shared_ptr<const Level> level = BakeForTest(ground.mesh);
  for (const Landmark& landmark : level->landmarks()) {
    if (landmark.island == 0) places_.push_back(landmark.point.position);
  }
  const int hertz =
      dice_.Chance(0.3F) ? OneOf(dice_, std::array{10, 30, 128}) : dice_.In(Range<int>{10, 128});
  std::string yaml = absl::StrFormat("tick_rate: %d\n", hertz) + ground.markup + Armies();
  if (plays_mode) yaml += Mode();
  description_ = ground.name + "\n" + yaml;
  model_ = ModelFromYaml(std::move(ground.mesh), yaml);
}

std::string RandomMatch::Place() {
  const Vec3 place = OneOf(dice_, places_);
  return absl::StrFormat("{x: %.2f, y: %.2f, z: %.2f}", place.x, place.y, place.z);
}

std::string RandomMatch::YamlPlace() {
  const Vec3 at = OneOf(dice_, places_);
  return absl::StrFormat("[%.2f, %.2f, %.2f]", at.x, at.y, at.z);
}

std::string RandomMatch::Mode() {
  const char* kind = OneOf(dice_, std::array{"domination", "capture_the_flag", "demolition"});
  std::string yaml =
      absl::StrFormat("mode: {kind: %s, warm_up: 1, sides: [red, blue]}\nobjectives:\n", kind);
  for (const char* objective :
       {"hill: {kind: hold", "reds: {kind: carry, owner: red", "blues: {kind: carry, owner: blue",
        "site: {kind: use, owner: blue"})
    absl::StrAppendFormat(&yaml, "  %s, at: %s}\n", objective, YamlPlace());
  return yaml;
}

std::string RandomMatch::ModeCommand(const std::string& someone) {
  const std::string who = "who: '" + someone + "' ";
  const std::string name = OneOf(dice_, std::array{"hill", "reds", "blues", "site", "new"});
  const std::string objective = "set_objective {name: '" + name + "' ";
  const std::string kind = OneOf(dice_, kObjectiveKindNames);
  const std::string faction = OneOf(dice_, kFactions);
  const std::string request = OneOf(dice_, std::array{"follow", "hold", "go_to", "dismiss"});
  const std::string archetype = OneOf(dice_, kArchetypes);
  const std::string place = Place();
  const std::string flag = dice_.Chance(0.5F) ? "true" : "false";
  const std::vector<std::string> commands = {
      objective + "kind: '" + kind + "' owner: '" + faction + "' subject: '" + someone + "' at " +
          place + "}",
      objective + "active: " + flag + "}",
      objective + "public_owner: " + flag + " weight: 3}",
      "new_round {change_ends: " + flag + "}",
      "set_respawning {respawning: " + flag + "}",
      "respawn {" + who + "}",
      "set_faction {" + who + "faction: '" + faction + "'}",
      "set_archetype {" + who + "archetype: '" + archetype + "'}",
      "ask {player: 'player' request: '" + request + "' to " + place + "}",
  };
  return OneOf(dice_, commands);
}

std::string RandomMatch::Armies() {
  std::string yaml = R"(
end_when: script
factions: {red: {hostile_to: [blue]}, blue: {}, green: {hostile_to: [red]}}
)";
  yaml += R"(
weapon_skills: {tracked: {extends: assault_rifle, aim: tracked}}
weapons: {assault-rifle-b: {reserve_rounds: 30, zone_damage: {head: 3}}}
archetypes: {rifleman: {dropped_weapon_time: 10}}
pickups:
)";
  for (const char* gives : {"health: 50", "rounds: 60, grenades: 1", "weapon: rocket-launcher-a"})
    absl::StrAppendFormat(&yaml, "  p%d: {at: %s, respawn_seconds: 6, %s}\n", yaml.size(),
                          YamlPlace(), gives);
  yaml += "zones: {ring: {radius: 9, at: " + YamlPlace() + "}}\n";
  yaml +=
      "player_spawns: [{faction: blue, respawn_seconds: 3, at: " + YamlPlace() + "}]\nspawns:\n";
  for (int group = 0, groups = dice_.In(Range<int>{2, 6}); group < groups; ++group) {
    absl::StrAppendFormat(&yaml, "  - {name: g%d, faction: %s, radius: 4, at: %s", group,
                          kFactions.at(group % kFactions.size()), YamlPlace());
    absl::StrAppendFormat(&yaml, ", archetype: %s", OneOf(dice_, kArchetypes));
    absl::StrAppendFormat(&yaml, ", count: %d", dice_.In(Range<int>{1, 8}));
    absl::StrAppendFormat(&yaml, ", squad_size: %d", dice_.In(Range<int>{1, 5}));
    if (dice_.Chance(0.4F)) yaml += std::string(", combat_behavior: ") + OneOf(dice_, kBehaviors);
    if (dice_.Chance(0.3F)) yaml += ", weapon_skill: tracked";
    if (dice_.Chance(0.3F)) yaml += ", extra_weapon_skills: [pistol, rocket_launcher_a]";
    if (dice_.Chance(0.3F)) yaml += ", finite_rounds: true";
    if (dice_.Chance(0.8F)) yaml += ", advance_to: " + YamlPlace();
    if (dice_.Chance(0.7F)) yaml += ", respawn_seconds: 3";
    yaml += "}\n";
  }
  return yaml;
}

std::string RandomMatch::PlayerInput() {
  const Vec2 move = dice_.InDisc(1.3F);
  std::string input = absl::StrFormat("move_x: %f move_z: %f", move.x, move.y);
  absl::StrAppendFormat(&input, " facing: %f", dice_.Between(0, 360));
  for (const char* button :
       {"fire", "aim", "sprint", "crouch", "roll", "use", "melee", "throw_grenade"}) {
    if (dice_.Chance(0.25F)) absl::StrAppendFormat(&input, " %s: true", button);
  }
  return input;
}

std::string RandomMatch::Command(const State& state) {
  const std::string someone = OneOf(dice_, state.roster.characters).name;
  if (plays_mode_ && dice_.Chance(0.3F)) return ModeCommand(someone);
  const std::string group = absl::StrFormat("g%d", dice_.Below(4));
  const std::string who = "who: '" + (dice_.Chance(0.5F) ? someone : group) + "' ";
  const std::string place = Place();
  const std::string skill = OneOf(dice_, model()->rules.skills).name;
  const std::string behavior = OneOf(dice_, kBehaviors);
  const std::string archetype = OneOf(dice_, kArchetypes);
  const std::string input = PlayerInput();
  const std::string flag = dice_.Chance(0.5F) ? "true" : "false";
  const std::vector<std::string> commands = {
      "advance_to {" + who + "to " + place + "}",
      "pull_back_to {" + who + "to " + place + "}",
      "move_to {" + who + "to " + place + " watchful: " + flag + "}",
      "cancel_order {" + who + "}",
      "teleport {" + who + "to " + place + "}",
      "set_health {who: '" + someone + "' health: " + (flag == "true" ? "0" : "20") + "}",
      "remove {who: '" + someone + "'}",
      absl::StrFormat("spawn {name: 'new%d' faction: 'red' archetype: '%s' at %s}", ++newcomers_,
                      archetype, place),
      "set_zone {" + who + (flag == "true" ? "zone: 'ring'}" : "}"),
      "define_zone {name: 'ring' radius: 7 at " + place + "}",
      "define_zone {name: 'ring' radius: 7 at " + place + " follow: '" + someone + "'}",
      "set_behavior {" + who + "combat_behavior: '" + behavior + "'}",
      "set_blocker {name: 'north' enabled: " + flag + "}",
      "set_door {name: 'south' " + std::string(dice_.Chance(0.5F) ? "open: " : "locked: ") + flag +
          "}",
      "add_skill {" + who + "skill: '" + skill + "'}",
      "remove_skill {" + who + "skill: '" + skill + "'}",
      "set_fleeing {" + who + "fleeing: " + flag + "}",
      "set_hostility {faction: 'green' other: 'blue' hostile: " + flag + "}",
      "reveal {" + who + "target: '" + someone + "'}",
      "form_squad {" + who + "who: '" + someone + "'}",
      "join_squad {" + who + "squad_of: '" + someone + "'}",
      "leave_squad {" + who + "}",
      "damage {" + who + "amount: 30" + (flag == "true" ? " by: '" + someone + "'}" : "}"),
      "burst {name: 'g' grenade: 'frag' at " + place + "}",
      "show_grenade {name: 'g' grenade: 'frag' at " + place + "}",
      "set_difficulty {" + who + "difficulty: '" + OneOf(dice_, model()->rules.difficulties).name +
          "'}",
      "give_weapon {" + who + "weapon: 'shotgun-pump-a'}",
      "take_over {" + who + "}",
      "release {" + who + "}",
      "join_player {name: 'player' faction: 'blue'}",
      "set_input {player: 'player' input {" + input + "}}",
      "set_input {player: 'player' input {" + input + "}}",
      "set_puppet {name: 'puppet' faction: 'blue' noise_radius: 20 at " + place + "}",
      "patch {sets: 'archetypes.rifleman.health=" + std::string(flag == "true" ? "60'}" : "150'}"),
  };
  return OneOf(dice_, commands);
}

}  // namespace enfilade
