#include "tests/support/reactions.h"

#include <algorithm>
#include <string>

#include <absl/strings/str_format.h>

#include "core/base/trig.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

constexpr double kSlowestReactionSeconds = 10;

// The soldier stands at the origin and faces +z. Nobody can die, and a player waits out of sight.
std::shared_ptr<const Model> StageFor(Occupation occupation, int hertz) {
  constexpr std::array kEnemies = {0, 1, 24};
  std::string yaml = absl::StrFormat(R"(
tick_rate: %d
end_when: script
factions: {red: {hostile_to: [blue]}, blue: {}}
targeting_params: {standard: {player_weight: 0}}
archetypes:
  rifleman: {health: 100000, combat_behavior: standing, grenades: [], skill_params: {idle: {look_angle: 0}}}
  dummy: {health: 100000}
  player: {health: 100000}
player_spawns: [{faction: blue, at: [45, 0, -45]}]
spawns:
  - {name: soldier, faction: red, at: [0, 0, 0]}
)",
                                     hertz);
  if (const int count = kEnemies.at(static_cast<int>(occupation)); count > 0) {
    absl::StrAppendFormat(
        &yaml, "  - {faction: blue, archetype: dummy, at: [-2, 0, 24], radius: %d, count: %d}",
        count > 1 ? 5 : 0, count);
  }
  return ModelFromYaml(GroundWith({{{38, 0, -50}, {39, 3, -38}}, {{38, 0, -39}, {50, 3, -38}}}),
                       yaml);
}

void Bring(Vec3 to, Battle& battle) {
  battle.Send(absl::StrFormat("teleport {who: 'visitor' to {x: %f z: %f}}", to.x, to.z));
  battle.Step();
}

bool ShotAtVisitor(const Battle& battle, const Event& event) {
  const ShotEvent* shot = event.As<ShotEvent>();
  if (shot == nullptr || event.actor != battle.SlotOf("soldier")) return false;
  const Vec2 to_visitor = Flat(battle.BodyOf("visitor").position() - shot->from);
  return Dot(Normalized(Flat(shot->to - shot->from)), Normalized(to_visitor)) > CosDegrees(10);
}

// From now until an event that passes `is_it`.
double SecondsUntil(Battle& battle, const auto& is_it) {
  const double began = battle.seconds();
  const auto happened = [&] { return std::ranges::any_of(battle.state().events, is_it); };
  return battle.RunUntil(happened, kSlowestReactionSeconds) ? battle.seconds() - began : kInfinity;
}

void OpenFire(Battle& battle) {
  battle.FireAt("visitor", Raised(battle.BodyOf("soldier").position(), 1.2F));
}

double ToShootAtNewcomer(Occupation occupation, Battle& battle) {
  // A soldier who is busy has a better target only once its own has gone.
  if (occupation == Occupation::kDuel)
    battle.Send("teleport {who: '" + battle.TargetOf("soldier") + "' to {x: 47 z: -47}}");
  if (occupation == Occupation::kCrowd)
    battle.Send("set_preferred_target {who: 'soldier' target: 'visitor'}");
  Bring({3, 0, 12}, battle);
  return SecondsUntil(battle, [&](const Event& event) { return ShotAtVisitor(battle, event); });
}

double ToReactToHit(Occupation occupation, Battle& battle) {
  Bring({2, 0, -12}, battle);
  OpenFire(battle);
  const Slot soldier = battle.SlotOf("soldier");
  const double to_hit = SecondsUntil(battle, [&](const Event& event) {
    return event.actor == soldier && event.As<DamagedEvent>() != nullptr;
  });
  if (to_hit == kInfinity) return kInfinity;
  return SecondsUntil(battle, [&](const Event& event) {
    const bool changed = event.actor == soldier && event.As<SkillChangedEvent>() != nullptr;
    return (changed && occupation == Occupation::kIdle) || ShotAtVisitor(battle, event);
  });
}

double ToRunFromGrenade(Occupation /*occupation*/, Battle& battle) {
  Bring({0, 0, 3}, battle);
  battle.Send("set_input {player: 'visitor' input {facing: 180 pitch: -75 throw_grenade: true}}");
  battle.Step();
  return SecondsUntil(battle, [&](const Event& event) {
    const auto* change = event.As<SkillChangedEvent>();
    return change != nullptr && battle.model().ai.names[change->to] == "grenade_avoidance";
  });
}

// The attacker has stood in view for a while, as one of the enemy.
double ToAnswerAttacker(Occupation /*occupation*/, Battle& battle) {
  Bring({17, 0, 32}, battle);
  battle.RunSeconds(3);
  OpenFire(battle);
  SecondsUntil(battle, [&](const Event& event) {
    return event.actor == battle.SlotOf("visitor") && event.As<ShotEvent>() != nullptr;
  });
  return SecondsUntil(battle, [&](const Event& event) { return ShotAtVisitor(battle, event); });
}

}  // namespace

const std::array<Reaction, 4> kReactions = {{{"seen to shot at", ToShootAtNewcomer},
                                             {"hit to reaction", ToReactToHit},
                                             {"grenade to running", ToRunFromGrenade},
                                             {"attacker to answer", ToAnswerAttacker}}};

double MeanSeconds(const Reaction& reaction, Occupation occupation, int hertz, uint32_t seeds) {
  double sum = 0;
  const std::shared_ptr<const Model> model = StageFor(occupation, hertz);
  for (uint32_t seed = 1; seed <= seeds; ++seed) {
    Battle battle(model, seed);
    battle.Send("join_player {name: 'visitor' faction: 'blue'}");
    battle.RunSeconds(4 + static_cast<double>(seed * 7 % 30) / 30);
    sum += reaction.seconds(occupation, battle);
  }
  return sum / seeds;
}

}  // namespace enfilade
