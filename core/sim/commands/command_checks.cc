// Everything that can be wrong with a command. commands.cc relies on these checks.
#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <utility>

#include "core/base/status.h"
#include "core/sim/commands/commands.h"
#include "core/sim/commands/harm_commands.h"
#include "core/sim/commands/mission_commands.h"
#include "core/sim/commands/mode_commands.h"
#include "core/sim/entities/puppets.h"
#include "core/sim/entities/seats.h"
#include "core/sim/entities/spawn_room.h"
#include "core/sim/lookup.h"

namespace enfilade {
namespace {

absl::Status CheckFinite(std::initializer_list<std::pair<const char*, double>> fields) {
  for (const auto& [name, value] : fields) {
    if (!std::isfinite(value)) {
      return BadInput("%s is %s, and must be a finite number", name,
                      std::isnan(value) ? "NaN" : "infinite");
    }
  }
  return absl::OkStatus();
}

absl::Status CheckPoint(const Model& model, const char* field, bool is_set, const v1::Vec3& point) {
  if (!is_set) return BadInput("%s is missing", field);
  return Within(field, SnapToGround(*model.level, FromPoint(point)).status());
}

absl::Status CheckNewName(const Rules& rules, const State& state, const std::string& name) {
  RETURN_IF_ERROR(CheckSpelling(name));
  const SpawnRules* spawn = SpawnOwning(rules, name);
  if (!state.roster.Resolve(name).empty() || name == kPlayersGroup ||
      (spawn != nullptr && !spawn->active)) {
    return absl::AlreadyExistsError("the name '" + name + "' is taken");
  }
  if (state.roster.by_name.size() >= kMaxCharacters) {
    return absl::ResourceExhaustedError(
        absl::StrFormat("the match has %d characters, which is the limit", kMaxCharacters));
  }
  return absl::OkStatus();
}

absl::Status CheckJoin(const Model& model, const State& state, const v1::JoinPlayer& join) {
  RETURN_IF_ERROR(CheckNewName(model.rules, state, join.name()));
  ASSIGN_OR_RETURN(const FactionId faction, FactionNamed(model.rules, join.faction()));
  if (!HasSeatFor(model.rules, state, faction)) {
    return absl::ResourceExhaustedError(
        absl::StrFormat("the side '%s' is full: players have all %d of its seats", join.faction(),
                        model.rules.mode->team_size));
  }
  const auto serves = [&](const SpawnRules& spawn) {
    return spawn.faction == faction && (spawn.stand_in || !join.stand_in());
  };
  if (std::ranges::any_of(model.rules.player_spawns, serves)) return absl::OkStatus();
  return BadInput("the faction '%s' has no player spawn%s", join.faction(),
                  join.stand_in() ? " with a stand_in" : "");
}

absl::Status CheckSetInput(const State& state, const v1::SetInput& set) {
  ASSIGN_OR_RETURN(const Slot slot, CharacterNamed(state, set.player()));
  if (!state.roster.characters[slot].is_player || state.roster.characters[slot].is_puppet)
    return BadInput("'%s' is not a player", set.player());
  return CheckInput(set.input());
}

absl::Status CheckSpawn(const Model& model, const State& state, const v1::SpawnCharacter& spawn) {
  RETURN_IF_ERROR(CheckNewName(model.rules, state, spawn.name()));
  RETURN_IF_ERROR(FactionNamed(model.rules, spawn.faction()).status());
  ASSIGN_OR_RETURN(const ArchetypeId archetype, ArchetypeNamed(model.rules, spawn.archetype()));
  RETURN_IF_ERROR(CheckDamageCells(model.rules, state, model.rules.archetypes[archetype]));
  RETURN_IF_ERROR(CheckFinite({{"facing", spawn.facing()}}));
  if (const std::string& group = spawn.group(); !group.empty()) {
    RETURN_IF_ERROR(Within("group", CheckSpelling(group)));
    const bool awaits_activation =
        SpawnOwning(model.rules, group) != nullptr && state.roster.Resolve(group).empty();
    if (group == kPlayersGroup || state.roster.Find(group) || awaits_activation)
      return BadInput("'%s' is taken, and is no group to join", group);
  }
  RETURN_IF_ERROR(CheckPoint(model, "at", spawn.has_at(), spawn.at()));
  return CheckRoomForOneMore(model, state, *SnapToGround(*model.level, FromPoint(spawn.at())));
}

absl::Status CheckNewPuppet(const Rules& rules, const State& state, const v1::Puppet& puppet) {
  RETURN_IF_ERROR(CheckNewName(rules, state, puppet.name()));
  RETURN_IF_ERROR(FactionNamed(rules, puppet.faction()).status());
  ASSIGN_OR_RETURN(const ArchetypeId archetype, ArchetypeNamed(rules, ArchetypeOf(puppet)));
  for (const Character& character : state.roster.characters) {
    if (character.removed()) continue;
    for (const WeaponId weapon : rules.archetypes[archetype].player_weapons)
      RETURN_IF_ERROR(CheckDamageCell(rules, rules.archetypes[character.archetype], weapon));
  }
  return absl::OkStatus();
}

absl::Status CheckPuppet(const Model& model, const State& state, const v1::Puppet& puppet) {
  constexpr float kFarthestMeters = 10'000;  // From the level.
  constexpr float kFastest = 1000;
  const Vec3 middle = model.level->bounds().center();
  if (!puppet.has_at()) return BadInput("at is missing");
  if (!(Distance(FromPoint(puppet.at()), middle) <= kFarthestMeters) ||
      (puppet.has_fire_at() && !(Distance(FromPoint(puppet.fire_at()), middle) <= kFarthestMeters)))
    return BadInput("at and fire_at must be within %g m of the level", kFarthestMeters);
  if (!(Length(FromPoint(puppet.velocity())) <= kFastest))
    return BadInput("velocity must be at most %g m/s", kFastest);
  if (puppet.noise_radius() < 0 || !(puppet.noise_radius() <= kFarthestMeters))
    return BadInput("noise_radius must be from 0 to %g", kFarthestMeters);
  if (puppet.health() < 0)
    return BadInput("health is %d, and may not be negative", puppet.health());
  RETURN_IF_ERROR(CheckFinite({{"facing", puppet.facing()}, {"pitch", puppet.pitch()}}));

  const std::optional<Slot> slot = state.roster.Find(puppet.name());
  if (!slot) return CheckNewPuppet(model.rules, state, puppet);
  return state.roster.characters[*slot].is_puppet ? absl::OkStatus()
                                                  : BadInput("'%s' is not a puppet", puppet.name());
}

absl::Status CheckTeleport(const Model& model, const State& state, const v1::Teleport& teleport) {
  RETURN_IF_ERROR(CharactersNamed(state, teleport.who()).status());
  RETURN_IF_ERROR(CheckFinite({{"facing", teleport.facing()}}));
  return CheckPoint(model, "to", teleport.has_to(), teleport.to());
}

absl::Status CheckSetHealth(const State& state, const v1::SetHealth& set) {
  if (set.health() < 0) return BadInput("health is %d, and may not be negative", set.health());
  return CharactersNamed(state, set.who()).status();
}

template <typename OrderMessage>
absl::Status CheckOrder(const Model& model, const State& state, const OrderMessage& order) {
  RETURN_IF_ERROR(SoldiersNamed(model.rules, state, order.who()).status());
  return CheckPoint(model, "to", order.has_to(), order.to());
}

absl::Status CheckPreference(const Model& model, const State& state,
                             const v1::SetPreferredTarget& set) {
  RETURN_IF_ERROR(SoldiersNamed(model.rules, state, set.who()).status());
  return set.target().empty() ? absl::OkStatus() : CharacterNamed(state, set.target()).status();
}

absl::Status CheckDefineZone(const Model& model, const State& state, const v1::DefineZone& zone) {
  constexpr size_t kMostZones = 4096;
  RETURN_IF_ERROR(CheckSpelling(zone.name()));
  if (state.zones.size() >= kMostZones && !ZoneNamed(state, zone.name()).ok()) {
    return absl::ResourceExhaustedError(
        absl::StrFormat("the match has %d zones, which is the limit", kMostZones));
  }
  RETURN_IF_ERROR(CheckFinite({{"radius", zone.radius()}, {"height", zone.height()}}));
  if (zone.radius() < 0.5F || zone.radius() > 4000)
    return BadInput("radius must be from 0.5 to 4000 m");
  if (zone.height() < 0 || zone.height() > 4000) return BadInput("height must be from 0 to 4000 m");
  if (!zone.has_at()) return BadInput("at is missing");
  if (!zone.follow().empty()) RETURN_IF_ERROR(CharacterNamed(state, zone.follow()).status());
  return CheckZoneHasGround(*model.level, ShapeOf(zone));
}

absl::Status CheckSetZone(const Model& model, const State& state, const v1::SetZone& set) {
  RETURN_IF_ERROR(SoldiersNamed(model.rules, state, set.who()).status());
  return set.zone().empty() ? absl::OkStatus() : ZoneNamed(state, set.zone()).status();
}

absl::Status CheckSetBehavior(const Model& model, const State& state, const v1::SetBehavior& set) {
  RETURN_IF_ERROR(SoldiersNamed(model.rules, state, set.who()).status());
  return BehaviorNamed(model.rules, set.combat_behavior()).status();
}

absl::Status CheckSetBlocker(const Rules& rules, const v1::SetBlocker& set) {
  ASSIGN_OR_RETURN(const int index, BlockerNamed(rules, set.name()));
  if (!set.has_enabled() && !set.has_place()) return BadInput("give enabled, place or both");
  if (set.place() < rules.blockers[index].places) return absl::OkStatus();
  return BadInput("place is %d, and the last place of '%s' is %d; add more under other_places",
                  set.place(), set.name(), rules.blockers[index].places - 1);
}

absl::Status CheckEnd(const Model& model, const v1::EndMatch& end) {
  return end.winner().empty() ? absl::OkStatus() : FactionNamed(model.rules, end.winner()).status();
}

absl::Status CheckByKind(const Model& model, const State& state, const v1::Command& command) {
  switch (command.kind_case()) {
    case v1::Command::kJoinPlayer:
      return CheckJoin(model, state, command.join_player());
    case v1::Command::kSetInput:
      return CheckSetInput(state, command.set_input());
    case v1::Command::kSetPuppet:
      return CheckPuppet(model, state, command.set_puppet());
    case v1::Command::kSpawn:
      return CheckSpawn(model, state, command.spawn());
    case v1::Command::kRemove:
      return CharactersNamed(state, command.remove().who()).status();
    case v1::Command::kTeleport:
      return CheckTeleport(model, state, command.teleport());
    case v1::Command::kSetHealth:
      return CheckSetHealth(state, command.set_health());
    case v1::Command::kDamage:
      return CheckHarm(model, state, command.damage());
    case v1::Command::kBurst:
      return CheckHarm(model, state, command.burst());
    case v1::Command::kShowGrenade:
      return CheckHarm(model, state, command.show_grenade());
    case v1::Command::kAdvanceTo:
      return CheckOrder(model, state, command.advance_to());
    case v1::Command::kPullBackTo:
      return CheckOrder(model, state, command.pull_back_to());
    case v1::Command::kSetPreferredTarget:
      return CheckPreference(model, state, command.set_preferred_target());
    case v1::Command::kEndMatch:
      return CheckEnd(model, command.end_match());
    case v1::Command::kDefineZone:
      return CheckDefineZone(model, state, command.define_zone());
    case v1::Command::kSetZone:
      return CheckSetZone(model, state, command.set_zone());
    case v1::Command::kSetBehavior:
      return CheckSetBehavior(model, state, command.set_behavior());
    case v1::Command::kSetDoor:
      RETURN_IF_ERROR(DoorNamed(model.rules, command.set_door().name()).status());
      return command.set_door().has_open() || command.set_door().has_locked()
                 ? absl::OkStatus()
                 : BadInput("it sets neither open nor locked");
    case v1::Command::kSetBlocker:
      return CheckSetBlocker(model.rules, command.set_blocker());
    case v1::Command::KIND_NOT_SET:
      return BadInput("the command is empty, or of a kind that this version does not know");
    default:
      if (IsModeCommand(command)) return CheckModeCommand(model, state, command);
      return CheckMissionCommand(model, state, command);
  }
}

}  // namespace

absl::Status CheckDamageCell(const Rules& rules, const ArchetypeRules& victim, WeaponId weapon) {
  if (rules.damage.cells[victim.receiver_class][weapon] != DamageRules::kMissing)
    return absl::OkStatus();
  return BadInput("the damage table has no cell for '%s' against '%s'", rules.weapons[weapon].name,
                  rules.damage.receiver_classes[victim.receiver_class]);
}

absl::Status CheckDamageCells(const Rules& rules, const State& state, const ArchetypeRules& added) {
  for (const Character& character : state.roster.characters) {
    const ArchetypeRules& other = rules.archetypes[character.archetype];
    if (character.removed()) continue;
    for (const WeaponId weapon : added.player_weapons)
      RETURN_IF_ERROR(CheckDamageCell(rules, other, weapon));
    if (character.is_player) continue;
    for (const int skill : other.weapon_skills)
      RETURN_IF_ERROR(CheckDamageCell(rules, added, rules.weapon_skills[skill].weapon));
    for (const int skill : added.weapon_skills)
      RETURN_IF_ERROR(CheckDamageCell(rules, other, rules.weapon_skills[skill].weapon));
  }
  for (const SpawnRules& spawn : rules.player_spawns) {
    for (const WeaponId weapon : rules.archetypes[spawn.archetype].player_weapons) {
      RETURN_IF_ERROR(CheckDamageCell(rules, added, weapon));
    }
  }
  return absl::OkStatus();
}

absl::Status CheckInput(const v1::PlayerInput& input) {
  return CheckFinite({{"move_x", input.move_x()},
                      {"move_z", input.move_z()},
                      {"facing", input.facing()},
                      {"pitch", input.pitch()},
                      {"shown_tick", input.shown_tick()}});
}

absl::Status CheckCommand(const Model& model, const State& state, const v1::Command& command) {
  if (state.outcome.ended) return absl::FailedPreconditionError("the match has ended");
  return CheckCommandItself(model, state, command);
}

absl::Status CheckCommandItself(const Model& model, const State& state,
                                const v1::Command& command) {
  absl::Status status = CheckByKind(model, state, command);
  if (status.ok() || command.kind_case() == v1::Command::KIND_NOT_SET) return status;
  return Within(v1::Command::descriptor()->FindFieldByNumber(command.kind_case())->name(), status);
}

}  // namespace enfilade
