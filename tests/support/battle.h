// A match for tests, driven by names and YAML.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/api/match.h"
#include "core/level/geometry/mesh.h"
#include "core/sim/views/views.h"
#include "enfilade/v1/events.pb.h"
#include "tests/support/test_levels.h"

namespace enfilade {

// These abort with the message if the scenario is invalid. The first takes a built-in level by
// name; the second is for YAML without `level`. Both add the combat behaviour `standing`, which
// never moves.
std::shared_ptr<const Model> ModelFromYaml(const std::string& yaml);
std::shared_ptr<const Model> ModelFromYaml(Mesh mesh, const std::string& yaml);
// With the factions of Battle::On, unless it has its own. `yaml` can name `lua` as "skill.lua".
absl::StatusOr<std::shared_ptr<const Model>> ModelWithSkill(Mesh mesh, const std::string& yaml,
                                                            const std::string& lua);

// On `mesh`, with the factions of Battle::On, and with `lua` as its script, "mission.lua".
absl::StatusOr<std::shared_ptr<const Model>> ScriptedModel(Mesh mesh, const std::string& yaml,
                                                           const std::string& lua);

std::shared_ptr<const Model> BuiltInModel(const std::string& scenario,
                                          const std::vector<std::string>& sets = {});

// From protobuf's text format, such as "teleport {who: 'guard' to {x: 5}}".
v1::Command ParseCommand(const std::string& text);

// A flat floor, 100 m square, with these boxes on it.
Mesh GroundWith(const std::vector<Box>& boxes);

class Battle {
 public:
  explicit Battle(std::shared_ptr<const Model> model, uint32_t seed = 1);

  // `yaml` gets the factions red and blue, who are hostile, and a match that does not end itself.
  static Battle On(Mesh mesh, const std::string& yaml, uint32_t seed = 1);
  static Battle OnFlatGround(const std::string& yaml, uint32_t seed = 1);

  static Battle Scripted(const std::string& yaml, const std::string& lua, uint32_t seed = 1);

  const Model& model() const { return simulation_.model(); }
  const State& state() const { return simulation_.state(); }
  double seconds() const { return SecondsAt(state().tick); }
  double SecondsAt(Tick tick) const { return model().rules.rate.Seconds(tick); }

  // For the next tick.
  void Send(const std::string& command_text);

  // Has a player stand and fire at a point, from the next tick on.
  void FireAt(const std::string& player, Vec3 point);
  void Step();
  void RunSeconds(double seconds);
  // Returns whether `done` came true in time.
  bool RunUntil(const std::function<bool()>& done, double most_seconds);

  Slot SlotOf(const std::string& name) const;
  CharacterView operator[](const std::string& name) const;
  const Mind& MindOf(const std::string& name) const { return state().minds[SlotOf(name)]; }
  const Body& BodyOf(const std::string& name) const { return state().world.bodies[SlotOf(name)]; }
  const Gun& GunOf(const std::string& name) const { return state().world.guns[SlotOf(name)]; }
  // The name of the weapon in its hand.
  std::string WeaponOf(const std::string& name) const {
    return model().rules.weapons[GunOf(name).magazine().weapon].name;
  }
  std::string SkillOf(const std::string& name) const;
  // Whether the level lets one see the other.
  bool IsClear(Vec3 from, Vec3 to) const { return !model().level->bvh().Occluded(from, to); }
  // The name of the character that is its target, or "".
  std::string TargetOf(const std::string& name) const;

  // Those so far; of one actor, if it is named.
  std::vector<v1::Event> Events(v1::Event::KindCase kind, const std::string& actor = "") const;
  int Count(v1::Event::KindCase kind, const std::string& actor = "") const;
  // The sum of what it has taken.
  int DamageTo(const std::string& name) const;

  // The ticks of the changes of one actor to one skill.
  std::vector<Tick> TicksOfSkill(const std::string& actor, const std::string& skill) const;

  // What the script has printed, and its errors.
  std::vector<std::string> Printed() const;
  std::vector<std::string> ScriptErrors() const;

 private:
  Match simulation_;
  std::vector<v1::Command> commands_;
  std::vector<v1::Event> events_;
};

}  // namespace enfilade
