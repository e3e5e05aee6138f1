// Everything that can be wrong with a command. commands.cc relies on these checks.
#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <utility>

#include "core/base/status.h"
#include "core/sim/commands.h"
#include "core/sim/lookup.h"

namespace enfilade {
namespace {

constexpr size_t kLongestNameBytes = 64;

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

absl::Status CheckSpelling(const std::string& name) {
  const auto is_control = [](unsigned char letter) { return letter < ' ' || letter == 0x7F; };
  if (name.empty() || name.size() > kLongestNameBytes || std::ranges::any_of(name, is_control)) {
    return BadInput("a name has 1 to %d bytes, and no control characters", kLongestNameBytes);
  }
  return absl::OkStatus();
}

absl::Status CheckNewName(const State& state, const std::string& name) {
  RETURN_IF_ERROR(CheckSpelling(name));
  if (!state.roster.Resolve(name).empty()) {
    return absl::AlreadyExistsError("the name '" + name + "' is taken");
  }
  if (state.roster.by_name.size() >= kMaxCharacters) {
    return absl::ResourceExhaustedError(
        absl::StrFormat("the match has %d characters, which is the limit", kMaxCharacters));
  }
  return absl::OkStatus();
}

absl::Status CheckAi(const State& state, const std::string& who) {
  ASSIGN_OR_RETURN(const std::vector<Slot> slots, CharactersNamed(state, who));
  if (!state.roster.characters[slots.front()].is_player) return absl::OkStatus();
  return BadInput("'%s' is a player, and this command is for the AI", who);
}

absl::Status CheckJoin(const Model& model, const State& state, const v1::JoinPlayer& join) {
  RETURN_IF_ERROR(CheckNewName(state, join.name()));
  ASSIGN_OR_RETURN(const FactionId faction, FactionNamed(model.rules, join.faction()));
  const std::vector<SpawnRules>& spawns = model.rules.player_spawns;
  if (std::ranges::find(spawns, faction, &SpawnRules::faction) != spawns.end())
    return absl::OkStatus();
  return BadInput("the faction '%s' has no player spawn", join.faction());
}

absl::Status CheckSetInput(const State& state, const v1::SetInput& set) {
  ASSIGN_OR_RETURN(const Slot slot, CharacterNamed(state, set.player()));
  if (!state.roster.characters[slot].is_player)
    return BadInput("'%s' is not a player", set.player());
  return CheckInput(set.input());
}

// The table was checked at load only for the archetypes that the scenario spawns.
absl::Status CheckDamageCells(const Rules& rules, const State& state, const ArchetypeRules& added) {
  const auto check = [&](const ArchetypeRules& victim, WeaponId weapon) {
    if (rules.damage.cells[victim.receiver_class][weapon] != DamageRules::kMissing)
      return absl::OkStatus();
    return BadInput("the damage table has no cell for '%s' against '%s'",
                    rules.weapons[weapon].name,
                    rules.damage.receiver_classes[victim.receiver_class]);
  };
  for (const Character& character : state.roster.characters) {
    const ArchetypeRules& other = rules.archetypes[character.archetype];
    if (character.removed() || character.is_player) continue;
    if (other.weapon_skill) RETURN_IF_ERROR(check(added, other.weapon_skill->weapon));
    if (added.weapon_skill) RETURN_IF_ERROR(check(other, added.weapon_skill->weapon));
  }
  for (const SpawnRules& spawn : rules.player_spawns) {
    for (const WeaponId weapon : rules.archetypes[spawn.archetype].player_weapons) {
      RETURN_IF_ERROR(check(added, weapon));
    }
  }
  return absl::OkStatus();
}

absl::Status CheckSpawn(const Model& model, const State& state, const v1::SpawnCharacter& spawn) {
  RETURN_IF_ERROR(CheckNewName(state, spawn.name()));
  RETURN_IF_ERROR(FactionNamed(model.rules, spawn.faction()).status());
  ASSIGN_OR_RETURN(const ArchetypeId archetype, ArchetypeNamed(model.rules, spawn.archetype()));
  RETURN_IF_ERROR(CheckDamageCells(model.rules, state, model.rules.archetypes[archetype]));
  RETURN_IF_ERROR(CheckFinite({{"facing", spawn.facing()}}));
  return CheckPoint(model, "at", spawn.has_at(), spawn.at());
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
  RETURN_IF_ERROR(CheckAi(state, order.who()));
  return CheckPoint(model, "to", order.has_to(), order.to());
}

absl::Status CheckPreference(const State& state, const v1::SetPreferredTarget& set) {
  RETURN_IF_ERROR(CheckAi(state, set.who()));
  return set.target().empty() ? absl::OkStatus() : CharacterNamed(state, set.target()).status();
}

absl::Status CheckDefineZone(const Model& model, const State& state, const v1::DefineZone& zone) {
  constexpr size_t kMostZones = 4096;
  RETURN_IF_ERROR(CheckSpelling(zone.name()));
  if (state.zones.size() >= kMostZones && !ZoneNamed(state, zone.name()).ok()) {
    return absl::ResourceExhaustedError(
        absl::StrFormat("the match has %d zones, which is the limit", kMostZones));
  }
  if (!(zone.radius() >= 0.5F && zone.radius() <= 4000))
    return BadInput("radius must be from 0.5 to 4000 m");
  if (!(zone.height() >= 0 && zone.height() <= 4000))
    return BadInput("height must be from 0 to 4000 m");
  if (!zone.has_at()) return BadInput("at is missing");
  if (!zone.follow().empty()) RETURN_IF_ERROR(CharacterNamed(state, zone.follow()).status());
  return CheckZoneHasGround(*model.level, ShapeOf(zone));
}

absl::Status CheckSetZone(const State& state, const v1::SetZone& set) {
  RETURN_IF_ERROR(CheckAi(state, set.who()));
  return set.zone().empty() ? absl::OkStatus() : ZoneNamed(state, set.zone()).status();
}

absl::Status CheckSetBehavior(const Model& model, const State& state, const v1::SetBehavior& set) {
  RETURN_IF_ERROR(CheckAi(state, set.who()));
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
    case v1::Command::kSpawn:
      return CheckSpawn(model, state, command.spawn());
    case v1::Command::kRemove:
      return CharactersNamed(state, command.remove().who()).status();
    case v1::Command::kTeleport:
      return CheckTeleport(model, state, command.teleport());
    case v1::Command::kSetHealth:
      return CheckSetHealth(state, command.set_health());
    case v1::Command::kAdvanceTo:
      return CheckOrder(model, state, command.advance_to());
    case v1::Command::kPullBackTo:
      return CheckOrder(model, state, command.pull_back_to());
    case v1::Command::kSetPreferredTarget:
      return CheckPreference(state, command.set_preferred_target());
    case v1::Command::kEndMatch:
      return CheckEnd(model, command.end_match());
    case v1::Command::kDefineZone:
      return CheckDefineZone(model, state, command.define_zone());
    case v1::Command::kSetZone:
      return CheckSetZone(state, command.set_zone());
    case v1::Command::kSetBehavior:
      return CheckSetBehavior(model, state, command.set_behavior());
    case v1::Command::kSetBlocker:
      return CheckSetBlocker(model.rules, command.set_blocker());
    case v1::Command::KIND_NOT_SET:
      break;
  }
  return BadInput("the command is empty, or of a kind that this version does not know");
}

}  // namespace

absl::Status CheckInput(const v1::PlayerInput& input) {
  return CheckFinite({{"move_x", input.move_x()},
                      {"move_z", input.move_z()},
                      {"facing", input.facing()},
                      {"pitch", input.pitch()},
                      {"shown_tick", input.shown_tick()}});
}

absl::Status CheckCommand(const Model& model, const State& state, const v1::Command& command) {
  if (state.outcome.ended) return absl::FailedPreconditionError("the match has ended");
  absl::Status status = CheckByKind(model, state, command);
  if (status.ok() || command.kind_case() == v1::Command::KIND_NOT_SET) return status;
  return Within(v1::Command::descriptor()->FindFieldByNumber(command.kind_case())->name(), status);
}

}  // namespace enfilade
