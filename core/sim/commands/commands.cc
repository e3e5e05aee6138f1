#include "core/sim/commands/commands.h"

#include <algorithm>
#include <optional>

#include <absl/strings/str_cat.h>

#include "core/base/status.h"
#include "core/base/trig.h"
#include "core/mind/arbiter/decide.h"
#include "core/sim/commands/harm_commands.h"
#include "core/sim/commands/mission_commands.h"
#include "core/sim/commands/mode_commands.h"
#include "core/sim/entities/blocking.h"
#include "core/sim/entities/doors.h"
#include "core/sim/entities/downed.h"
#include "core/sim/entities/lifecycle.h"
#include "core/sim/entities/outcome.h"
#include "core/sim/entities/puppets.h"
#include "core/sim/entities/seats.h"
#include "core/sim/lookup.h"
#include "core/sim/mission/sequences.h"
#include "core/world/bodies/movement.h"

namespace enfilade {
namespace {

Gait GaitOf(const v1::PlayerInput& input) {
  if (input.aim()) return Gait::kWalk;
  return input.sprint() ? Gait::kSprint : Gait::kRun;
}

Intent IntentOf(const v1::PlayerInput& input, const Rules& rules, Tick now) {
  // Scaled down first, so that a huge finite direction cannot overflow.
  Vec2 move(input.move_x(), input.move_z());
  move /= std::max({std::abs(move.x), std::abs(move.y), 1.0F});
  const bool rewinds = rules.lag_compensation && input.shown_tick() > 0;
  const double lag = rewinds ? static_cast<double>(now) - input.shown_tick() : 0;
  return {
      .move = ClampLength(move, 1),
      .gait = GaitOf(input),
      .crouch = input.crouch(),
      .roll = input.roll(),
      .use = input.use(),
      .jump = input.jump(),
      .facing_degrees = WrapDegrees(input.facing()),
      .pitch_degrees = std::clamp(input.pitch(), -90.0F, 90.0F),
      .aim = input.aim(),
      .fire = input.fire(),
      .reload = input.reload(),
      .weapon_slot = static_cast<uint8_t>(std::min<uint32_t>(input.weapon_slot(), kMaxWeaponSlots)),
      .lag_ticks =
          static_cast<float>(std::clamp<double>(lag, 0, kMaxRewindSeconds * rules.rate.hertz)),
      .sequence = input.sequence(),
      .throw_grenade = input.throw_grenade(),
      .grenade_slot =
          static_cast<uint8_t>(std::min<uint32_t>(input.grenade_slot(), kMaxGrenadeSlots)),
      .strike = input.melee()};
}

// Carries out commands that have passed their checks.
class CommandRunner {
 public:
  explicit CommandRunner(const Frame& frame)
      : frame_(frame), model_(frame.model), state_(frame.state), world_(frame.world()) {}

  void Apply(const v1::Command& command) {
    switch (command.kind_case()) {
      case v1::Command::kJoinPlayer:
        return Join(command.join_player());
      case v1::Command::kSetInput:
        return SetInput(command.set_input());
      case v1::Command::kSetPuppet:
        return SetPuppet(command.set_puppet());
      case v1::Command::kSpawn:
        return Spawn(command.spawn());
      case v1::Command::kRemove:
        return Remove(command.remove());
      case v1::Command::kTeleport:
        return Teleport(command.teleport());
      case v1::Command::kSetHealth:
        return SetHealth(command.set_health());
      case v1::Command::kDamage:
        return ApplyHarm(command.damage(), state_);
      case v1::Command::kBurst:
        return ApplyHarm(model_.rules, command.burst(), state_);
      case v1::Command::kShowGrenade:
        return ApplyHarm(model_.rules, command.show_grenade(), state_);
      case v1::Command::kAdvanceTo:
        return Send(command.advance_to().who(), OrderKind::kAdvance, command.advance_to().to());
      case v1::Command::kPullBackTo:
        return Send(command.pull_back_to().who(), OrderKind::kPullBack,
                    command.pull_back_to().to());
      case v1::Command::kSetPreferredTarget:
        return Prefer(command.set_preferred_target());
      case v1::Command::kEndMatch:
        return End(command.end_match());
      case v1::Command::kDefineZone:
        return DefineZone(command.define_zone());
      case v1::Command::kSetZone:
        return SetZone(command.set_zone());
      case v1::Command::kSetBehavior:
        return SetBehavior(command.set_behavior());
      case v1::Command::kSetDoor:
        return SetDoor(model_, command.set_door(), state_);
      case v1::Command::kSetBlocker:
        return SetBlocker(model_, command.set_blocker(), state_);
      case v1::Command::kActivate:
        return Activate(model_,
                        *EntryNamed(model_.rules.spawns, "spawn", command.activate().spawn()),
                        placer(), state_);
      default:
        if (IsModeCommand(command)) return ApplyModeCommand(model_, command, placer(), state_);
        return ApplyMissionCommand(model_, command, state_);
    }
  }

 private:
  // Most ticks place nobody, so the index is brought up to date only on demand.
  Placer& placer() {
    if (!placer_) {
      frame_.scratch.index.Build(model_.rules, state_.world.bodies, state_.tick);
      placer_.emplace(world_);
    }
    return *placer_;
  }

  NavPoint Ground(const v1::Vec3& point) const {
    return *SnapToGround(*model_.level, FromPoint(point));
  }

  // A faction's players take its spawns in turn.
  size_t PickPlayerSpawn(FactionId faction, bool for_stand_in) const {
    std::vector<size_t> choices;
    for (size_t i = 0; i < model_.rules.player_spawns.size(); ++i) {
      const SpawnRules& spawn = model_.rules.player_spawns[i];
      if (spawn.faction == faction && (spawn.stand_in || !for_stand_in)) choices.push_back(i);
    }
    const auto comrades =
        std::ranges::count_if(state_.roster.characters, [&](const Character& one) {
          return one.counts_as_player() && !one.removed() && one.faction == faction;
        });
    return choices[comrades % choices.size()];
  }

  void Join(const v1::JoinPlayer& join) {
    const size_t index =
        PickPlayerSpawn(*FactionNamed(model_.rules, join.faction()), join.stand_in());
    const SpawnRules& spawn = model_.rules.player_spawns[index];
    const Character player{
        .name = join.name(),
        .group = std::string(kPlayersGroup),
        .faction = spawn.faction,
        .archetype = join.stand_in() ? *spawn.stand_in : spawn.archetype,
        .is_player = !join.stand_in(),
        .home = {model_.player_sites[index].at, spawn.facing_degrees.value_or(0)},
        .home_radius_meters = spawn.radius_meters,
        .respawn_ticks = spawn.respawn_ticks.value_or(kNever),
        .stands_in = join.stand_in(),
        .lives = spawn.lives.value_or(kEndlessLives)};
    const Departure* earlier =
        state_.roster.FindDeparture(join.succeeds().empty() ? join.name() : join.succeeds());
    SeatPlayer(model_, player, earlier, placer(), state_);
  }

  void SetInput(const v1::SetInput& set) {
    state_.intents[*state_.roster.Find(set.player())] =
        IntentOf(set.input(), model_.rules, state_.tick);
  }

  void SetPuppet(const v1::Puppet& puppet) {
    if (!state_.roster.Find(puppet.name()))
      AddCharacter(model_, PuppetCharacter(model_, puppet), placer(), state_);
    const Slot slot = *state_.roster.Find(puppet.name());
    if (puppet.health() > 0 && !IsStanding(state_, slot)) Resurrect(model_, slot, placer(), state_);
    if (puppet.has_health()) SetHealthOf(slot, puppet.health());
    PosePuppet(model_, puppet, slot, state_);
  }

  void Spawn(const v1::SpawnCharacter& spawn) {
    const Character soldier{.name = spawn.name(),
                            .group = spawn.group(),
                            .faction = *FactionNamed(model_.rules, spawn.faction()),
                            .archetype = *ArchetypeNamed(model_.rules, spawn.archetype()),
                            .home = {Ground(spawn.at()), spawn.facing()}};
    AddCharacter(model_, soldier, placer(), state_);
  }

  void Remove(const v1::Remove& remove) {
    for (const Slot slot : state_.roster.Resolve(remove.who())) {
      EndSequence(model_, slot, "stopped", state_);
      Unseat(model_, slot, placer(), state_);
    }
  }

  void Teleport(const v1::Teleport& teleport) {
    for (const Slot slot : state_.roster.Resolve(teleport.who())) {
      Body& body = state_.world.bodies[slot];
      if (!body.alive()) continue;
      Random dice = world_.Dice(slot, "teleport");
      body.traversal = {};
      body.at = placer().Place(slot, body.radius_meters, Ground(teleport.to()), 0, dice);
      if (teleport.has_facing()) Face(teleport.facing(), body);
      state_.intents[slot].facing_degrees = body.facing_degrees;
      state_.WakeMind(slot).post = {body.at, body.facing_degrees};
    }
  }

  void SetHealth(const v1::SetHealth& set) {
    for (const Slot slot : state_.roster.Resolve(set.who())) SetHealthOf(slot, set.health());
  }

  void SetHealthOf(Slot slot, int health) {
    Body& body = state_.world.bodies[slot];
    if (!body.in_play()) return;
    if (!body.alive() && health > 0) Revive(slot, kNoSlot, health, state_);
    body.health = health;
    state_.activities[slot].Wake();
    if (body.health > 0) return;
    // A host answers a deadly hit a little later, and the kill is the shooter's.
    constexpr float kHostDelaySeconds = 3;
    const bool is_of_wounds =
        body.HostKeepsHealth(state_.tick) &&
        state_.tick - body.last_wound.tick <= model_.rules.rate.Ticks(kHostDelaySeconds);
    Kill(slot, is_of_wounds ? LastToWound(body, state_.world.bodies) : kNoSlot, state_.tick, body,
         state_.events);
    CountDeath(model_, state_.events.back(), state_);
  }

  void Send(const std::string& who, OrderKind kind, const v1::Vec3& to) {
    const NavPoint goal = Ground(to);
    for (const Slot slot : state_.roster.Resolve(who)) {
      Order& order = state_.roster.characters[slot].orders.order;
      order = {kind, order.number + 1, goal.position, goal.poly};
      state_.minds[slot].orders.order = order;
      RefreshSkills(model_.ai, state_.WakeMind(slot));
    }
  }

  void Prefer(const v1::SetPreferredTarget& set) {
    const Slot target = state_.roster.Find(set.target()).value_or(kNoSlot);
    for (const Slot slot : state_.roster.Resolve(set.who()))
      state_.eyes[slot].preferred_target = target;
  }

  void DefineZone(const v1::DefineZone& define) {
    const int index = ZoneNamed(state_, define.name()).value_or(state_.zones.size());
    state_.zones.resize(std::max<size_t>(state_.zones.size(), index + 1));
    state_.zones[index] = {define.name(), ShapeOf(define), define.follow()};
    for (Slot slot = 0; slot < state_.slots(); ++slot) {
      if (state_.minds[slot].orders.zone == index) GiveZone(index, state_.WakeMind(slot));
    }
  }

  void SetZone(const v1::SetZone& set) {
    const int zone = ZoneNamed(state_, set.zone()).value_or(kNoZone);
    for (const Slot slot : state_.roster.Resolve(set.who())) {
      state_.roster.characters[slot].orders.zone = zone;
      GiveZone(zone, state_.WakeMind(slot));
    }
  }

  void SetBehavior(const v1::SetBehavior& set) {
    const int behavior = *BehaviorNamed(model_.rules, set.combat_behavior());
    for (const Slot slot : state_.roster.Resolve(set.who())) {
      state_.roster.characters[slot].orders.behavior = behavior;
      Mind& mind = state_.WakeMind(slot);
      mind.orders.behavior = behavior;
      mind.position.chosen_in = {};
    }
  }

  void End(const v1::EndMatch& end) {
    EndMatch(end.winner().empty() ? Outcome::kNobody : *FactionNamed(model_.rules, end.winner()),
             state_);
  }

  const Frame& frame_;
  const Model& model_;
  State& state_;
  const WorldContext world_;
  std::optional<Placer> placer_;
};

}  // namespace

void ApplyCommand(const Frame& frame, const v1::Command& command) {
  CommandRunner(frame).Apply(command);
}

std::vector<v1::Command> StandInCommands(const Model& model) {
  std::vector<v1::Command> commands;
  for (const SpawnRules& spawn : model.rules.player_spawns) {
    if (!spawn.stand_in) continue;
    v1::JoinPlayer& join = *commands.emplace_back().mutable_join_player();
    join.set_name(absl::StrCat("player-", commands.size()));
    join.set_faction(model.rules.factions[spawn.faction].name);
    join.set_stand_in(true);
  }
  if (model.rules.mission.start_when_players > 0) commands.emplace_back().mutable_start_match();
  return commands;
}

void ApplyCommands(const Frame& frame, std::span<const v1::Command> commands) {
  CommandRunner runner(frame);
  for (const v1::Command& command : commands) {
    if (const absl::Status status = CheckCommand(frame.model, frame.state, command); status.ok()) {
      runner.Apply(command);
    } else {
      frame.state.events.push_back({kNoSlot, CommandRejectedEvent{{MessageOf(status)}}});
    }
  }
}

}  // namespace enfilade
