#include "tests/support/battle.h"

#include <cstdlib>
#include <iostream>
#include <utility>

#include <absl/strings/str_format.h>
#include <google/protobuf/text_format.h>

#include "content/built_in.h"
#include "content/levels/builder.h"
#include "content/levels/built_in_levels.h"
#include "core/base/status.h"
#include "core/base/trig.h"
#include "core/defs/load.h"
#include "core/sim/event_messages.h"
#include "tests/support/test_levels.h"

namespace enfilade {
namespace {

[[noreturn]] void Die(const std::string& message) {
  std::cerr << message << '\n';
  std::abort();
}

template <typename T>
T OrDie(absl::StatusOr<T> result) {
  if (!result.ok()) Die(MessageOf(result.status()));
  return *std::move(result);
}

constexpr const char* kSides =
    "end_when: script\nfactions: {red: {hostile_to: [blue]}, blue: {}}\n";

Definitions DefinitionsFrom(const std::string& yaml, const std::string& lua = "") {
  MemoryFiles files;
  files.Add("mission.lua", lua);
  files.Add("skill.lua", lua);
  files.Add("test.yaml", "include: [standing.yaml]\n" + yaml);
  files.Add("standing.yaml",
            "combat_behaviors: {standing: {open_move_range: 0, cover_move_range: 0}}");
  return OrDie(LoadDefinitions({&files, "test.yaml", &BuiltInFiles()}));
}

}  // namespace

std::shared_ptr<const Model> ModelFromYaml(const std::string& yaml) {
  Definitions definitions = DefinitionsFrom(yaml);
  const auto level = BakeForTest(BuiltInLevel(definitions.scenario.level().file()).value(),
                                 definitions.rules.blocker_boxes);
  return OrDie(BuildModel(std::move(definitions.rules), level));
}

std::shared_ptr<const Model> ModelFromYaml(Mesh mesh, const std::string& yaml) {
  Rules rules = DefinitionsFrom("level: generated\n" + yaml).rules;
  const auto level = BakeForTest(std::move(mesh), rules.blocker_boxes);
  return OrDie(BuildModel(std::move(rules), level));
}

absl::StatusOr<std::shared_ptr<const Model>> ModelWithSkill(Mesh mesh, const std::string& yaml,
                                                            const std::string& lua) {
  const std::string sides = yaml.find("\nfactions:") == std::string::npos ? kSides : "";
  Rules rules = DefinitionsFrom("level: generated\n" + sides + yaml, lua).rules;
  const auto level = BakeForTest(std::move(mesh), rules.blocker_boxes);
  return BuildModel(std::move(rules), level);
}

absl::StatusOr<std::shared_ptr<const Model>> ScriptedModel(Mesh mesh, const std::string& yaml,
                                                           const std::string& lua) {
  return ModelWithSkill(std::move(mesh), "script: mission.lua\n" + yaml, lua);
}

std::shared_ptr<const Model> BuiltInModel(const std::string& scenario,
                                          const std::vector<std::string>& sets) {
  Definitions definitions = OrDie(
      LoadDefinitions({&BuiltInFiles(), "scenarios/" + scenario + ".yaml", &BuiltInFiles(), sets}));
  const auto level = BakeForTest(BuiltInLevel(definitions.scenario.level().file()).value(),
                                 definitions.rules.blocker_boxes);
  return OrDie(BuildModel(std::move(definitions.rules), level));
}

v1::Command ParseCommand(const std::string& text) {
  v1::Command command;
  if (!google::protobuf::TextFormat::ParseFromString(text, &command)) Die("bad command: " + text);
  return command;
}

Mesh GroundWith(const std::vector<Box>& boxes) {
  LevelBuilder builder;
  builder.Floor({-50, 50, -50, 50});
  for (const Box& box : boxes) {
    builder.Block({box.min.x, box.max.x, box.min.z, box.max.z}, box.min.y, box.max.y);
  }
  return builder.Take();
}

Battle::Battle(std::shared_ptr<const Model> model, uint32_t seed)
    : simulation_(std::move(model), seed) {}

Battle Battle::On(Mesh mesh, const std::string& yaml, uint32_t seed) {
  return Battle(ModelFromYaml(std::move(mesh), kSides + yaml), seed);
}

Battle Battle::OnFlatGround(const std::string& yaml, uint32_t seed) {
  return On(BuiltInLevel("range").value(), yaml, seed);
}

void Battle::Send(const std::string& command_text) {
  commands_.push_back(ParseCommand(command_text));
}

void Battle::Step() {
  SerialExecutor executor;
  for (const Event& event : simulation_.Step(commands_, executor)) {
    events_.push_back(simulation_.Describe(event));
  }
  commands_.clear();
}

void Battle::RunSeconds(double seconds) {
  RunUntil([] { return false; }, seconds);
}

bool Battle::RunUntil(const std::function<bool()>& done, double most_seconds) {
  for (Tick left = model().rules.rate.Ticks(most_seconds); left > 0; --left) {
    Step();
    if (done()) return true;
  }
  return false;
}

Slot Battle::SlotOf(const std::string& name) const {
  const std::optional<Slot> slot = FindCharacter(state(), name);
  if (!slot) Die("nobody is called " + name);
  return *slot;
}

CharacterView Battle::operator[](const std::string& name) const {
  return ViewCharacter(model(), state(), SlotOf(name));
}

std::string Battle::TargetOf(const std::string& name) const {
  const auto body = state().tracks[(*this)[name].faction].BodyOf(MindOf(name).target.track);
  return body ? state().roster.characters[body->slot].name : "";
}

std::vector<v1::Event> Battle::Events(v1::Event::KindCase kind, const std::string& actor) const {
  std::vector<v1::Event> found;
  for (const v1::Event& event : events_) {
    if (event.kind_case() == kind && (actor.empty() || event.actor() == actor))
      found.push_back(event);
  }
  return found;
}

int Battle::Count(v1::Event::KindCase kind, const std::string& actor) const {
  return static_cast<int>(Events(kind, actor).size());
}

void Battle::FireAt(const std::string& player, Vec3 point) {
  const Vec3 line = point - BodyOf(player).eye();
  Send(absl::StrFormat("set_input {player: '%s' input {facing: %f pitch: %f aim: true fire: true}}",
                       player, FacingOf(Flat(line)), PitchOf(line)));
}

int Battle::DamageTo(const std::string& name) const {
  int total = 0;
  for (const v1::Event& event : Events(v1::Event::kDamaged, name))
    total += event.damaged().amount();
  return total;
}

std::string Battle::SkillOf(const std::string& name) const {
  return model().ai.names[MindOf(name).arbiter.running];
}

Battle Battle::Scripted(const std::string& yaml, const std::string& lua, uint32_t seed) {
  return Battle(OrDie(ScriptedModel(GroundWith({}), yaml, lua)), seed);
}

std::vector<Tick> Battle::TicksOfSkill(const std::string& actor, const std::string& skill) const {
  std::vector<Tick> ticks;
  for (const v1::Event& event : Events(v1::Event::kSkillChanged, actor)) {
    if (event.skill_changed().to() == skill) ticks.push_back(event.tick());
  }
  return ticks;
}

std::vector<std::string> Battle::Printed() const {
  std::vector<std::string> lines;
  for (const v1::Event& event : Events(v1::Event::kEmitted)) {
    if (event.emitted().name() == "print")
      lines.push_back(event.emitted().data().fields().at("text").string_value());
  }
  return lines;
}

std::vector<std::string> Battle::ScriptErrors() const {
  std::vector<std::string> errors;
  for (const v1::Event& event : Events(v1::Event::kScriptError))
    errors.push_back(event.script_error().message());
  return errors;
}

}  // namespace enfilade
