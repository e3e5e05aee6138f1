// Everything that can be wrong with the commands of mission_commands.proto.
#include <cmath>
#include <set>

#include <google/protobuf/struct.pb.h>

#include "core/sim/commands/commands.h"
#include "core/sim/commands/mission_commands.h"
#include "core/sim/entities/squads.h"
#include "core/sim/lookup.h"
#include "core/sim/mission/sequences.h"
#include "core/sim/tuning.h"

namespace enfilade {
namespace {

bool IsPlainData(const google::protobuf::Struct& data, int depth);

bool IsPlainData(const google::protobuf::Value& value, int depth) {
  const auto is_plain = [&](const auto& item) { return IsPlainData(item, depth + 1); };
  constexpr int kDeepestData = 16;
  return depth <= kDeepestData && std::isfinite(value.number_value()) &&
         IsPlainData(value.struct_value(), depth) &&
         std::ranges::all_of(value.list_value().values(), is_plain);
}

bool IsPlainData(const google::protobuf::Struct& data, int depth) {
  return std::all_of(data.fields().begin(), data.fields().end(),
                     [&](const auto& entry) { return IsPlainData(entry.second, depth + 1); });
}

absl::Status CheckData(const google::protobuf::Struct& data) {
  constexpr size_t kMostDataBytes = 16 << 10;
  if (data.ByteSizeLong() > kMostDataBytes) return BadInput("data may have 16 KB");
  return IsPlainData(data, 0)
             ? absl::OkStatus()
             : BadInput("data holds NaN or infinity, or is nested more than 16 deep");
}

class MissionChecker {
 public:
  MissionChecker(const Model& model, const State& state)
      : model_(model), rules_(model.rules), state_(state) {}

  absl::Status Check(const v1::Command& command) const {
    if (const std::optional<TaskOrder> order = TaskOrderOf(command)) {
      RETURN_IF_ERROR(Soldiers(order->who));
      return TaskOf(model_, order->step).status();
    }
    switch (command.kind_case()) {
      case v1::Command::kActivate:
        return Check(command.activate());
      case v1::Command::kRevive:
        return Characters(command.revive().who());
      case v1::Command::kGiveWeapon:
        return Check(command.give_weapon());
      case v1::Command::kGiveAmmunition:
        return Check(command.give_ammunition());
      case v1::Command::kAddSkill:
        return CheckSkill(command.add_skill());
      case v1::Command::kRemoveSkill:
        return CheckSkill(command.remove_skill());
      case v1::Command::kFormSquad:
        return CheckSquad({command.form_squad().who().begin(), command.form_squad().who().end()},
                          {});
      case v1::Command::kJoinSquad: {
        const v1::JoinSquad& join = command.join_squad();
        ASSIGN_OR_RETURN(const Slot host, CharacterNamed(state_, join.squad_of()));
        return CheckSquad({join.squad_of(), join.who()}, MembersOfSquad(state_, host));
      }
      case v1::Command::kLeaveSquad:
        return Soldiers(command.leave_squad().who());
      case v1::Command::kSetTargeting:
        RETURN_IF_ERROR(Soldiers(command.set_targeting().who()));
        return EmptyOrNamed(rules_.targetings, "targeting", command.set_targeting().targeting());
      case v1::Command::kSetDifficulty:
        RETURN_IF_ERROR(Soldiers(command.set_difficulty().who()));
        return EmptyOrNamed(rules_.difficulties, "difficulty",
                            command.set_difficulty().difficulty());
      case v1::Command::kSetRemap:
        RETURN_IF_ERROR(Characters(command.set_remap().who()));
        return EmptyOrNamed(rules_.mission.remaps, "animation remap",
                            command.set_remap().animation_remap());
      case v1::Command::kSetHostility:
        return Check(command.set_hostility());
      case v1::Command::kSetFleeing:
        return Soldiers(command.set_fleeing().who());
      case v1::Command::kPatch: {
        const auto& sets = command.patch().sets();
        return WithSettings(model_, state_.mission.tuning,
                            std::vector<std::string>(sets.begin(), sets.end()))
            .status();
      }
      case v1::Command::kReveal:
        RETURN_IF_ERROR(Soldiers(command.reveal().who()));
        return Characters(command.reveal().target());
      case v1::Command::kCancelOrder:
        return Soldiers(command.cancel_order().who());
      case v1::Command::kTakeOver:
        return Soldiers(command.take_over().who());
      case v1::Command::kRelease:
        return Soldiers(command.release().who());
      case v1::Command::kSay:
        RETURN_IF_ERROR(Characters(command.say().who()));
        return CheckLine(command.say().line());
      case v1::Command::kSequence:
        RETURN_IF_ERROR(Soldiers(command.sequence().who()));
        return CheckSequence(model_, command.sequence());
      case v1::Command::kEmit:
        RETURN_IF_ERROR(CheckSpelling(command.emit().name()));
        return CheckData(command.emit().data());
      case v1::Command::kSetCaption:
        return Check(command.set_caption());
      case v1::Command::kSignal:
        return Check(command.signal());
      case v1::Command::kAfter:
        return CheckTimer(command.after());
      case v1::Command::kEvery:
        return CheckTimer(command.every());
      case v1::Command::kCancel:
        return CheckDefined(model_.script.timers, "timer", command.cancel().timer());
      default:
        return absl::OkStatus();
    }
  }

 private:
  absl::Status Characters(const std::string& who) const {
    return KnownMembers(rules_, state_, who).status();
  }
  absl::Status Soldiers(const std::string& who) const {
    return SoldiersNamed(rules_, state_, who).status();
  }

  static absl::Status EmptyOrNamed(const auto& entries, const char* kind, const std::string& name) {
    return name.empty() ? absl::OkStatus() : EntryNamed(entries, kind, name).status();
  }

  absl::Status Check(const v1::Activate& activate) const {
    ASSIGN_OR_RETURN(const int index, EntryNamed(rules_.spawns, "spawn", activate.spawn()));
    const SpawnRules& spawn = rules_.spawns[index];
    if (!state_.roster.Resolve(spawn.name).empty()) return absl::OkStatus();
    for (const Slot slot : state_.roster.by_name) {
      const std::string& name = state_.roster.characters[slot].name;
      if (name.starts_with(spawn.name) && SpawnOwning(rules_, name) == &spawn)
        return absl::AlreadyExistsError("the name '" + name + "' is taken");
    }
    if (state_.slots() + spawn.count <= kMaxCharacters) return absl::OkStatus();
    return absl::ResourceExhaustedError(
        absl::StrFormat("a match may have had %d characters", kMaxCharacters));
  }

  // Against those who are here, and those who are yet to be activated.
  absl::Status CheckCellsOf(WeaponId weapon, bool hits_players_by_table) const {
    for (const SpawnRules& spawn : rules_.spawns)
      RETURN_IF_ERROR(CheckDamageCell(rules_, rules_.archetypes[spawn.archetype], weapon));
    for (const Character& victim : state_.roster.characters) {
      if (victim.removed() || (victim.is_player && !hits_players_by_table)) continue;
      RETURN_IF_ERROR(CheckDamageCell(rules_, rules_.archetypes[victim.archetype], weapon));
    }
    return absl::OkStatus();
  }

  absl::Status Check(const v1::GiveWeapon& give) const {
    ASSIGN_OR_RETURN(const std::vector<Slot> slots, KnownMembers(rules_, state_, give.who()));
    std::set<std::pair<WeaponId, bool>> uses;  // A large group has only a few.
    for (const Slot slot : slots) {
      const Character& character = state_.roster.characters[slot];
      ASSIGN_OR_RETURN(const int index, WeaponFor(rules_, character, give.weapon()));
      if (character.is_player) {
        uses.emplace(index, true);
        continue;
      }
      const WeaponSkillRules& skill = rules_.weapon_skills[index];
      uses.emplace(skill.weapon,
                   skill.tracked || rules_.archetypes[character.archetype].tracks_aim);
    }
    for (const auto& [weapon, hits_players_by_table] : uses)
      RETURN_IF_ERROR(CheckCellsOf(weapon, hits_players_by_table));
    return absl::OkStatus();
  }

  absl::Status Check(const v1::GiveAmmunition& give) const {
    RETURN_IF_ERROR(Characters(give.who()));
    if (give.rounds() < 1 || give.rounds() > kMostRounds)
      return BadInput("rounds is %d, and must be from 1 to %d", give.rounds(), kMostRounds);
    return EmptyOrNamed(rules_.weapons, "weapon", give.weapon());
  }

  absl::Status CheckSquad(const std::vector<std::string>& names,
                          const std::vector<Slot>& already) const {
    if (names.size() > kMostInFormedSquad)
      return BadInput("a squad has at most %d members", kMostInFormedSquad);
    std::set<Slot> members(already.begin(), already.end());
    for (const std::string& who : names) {
      ASSIGN_OR_RETURN(const std::vector<Slot> slots, SoldiersNamed(rules_, state_, who));
      members.insert(slots.begin(), slots.end());
    }
    if (members.size() < 2 || members.size() > kMostInFormedSquad)
      return BadInput("a squad has 2 to %d members, and this would have %d", kMostInFormedSquad,
                      members.size());
    const auto faction_of = [&](Slot slot) { return state_.roster.characters[slot].faction; };
    return std::ranges::count(members, faction_of(*members.begin()), faction_of) ==
                   std::ssize(members)
               ? absl::OkStatus()
               : BadInput("a squad's members must be of one faction");
  }

  absl::Status CheckSkill(const auto& change) const {
    RETURN_IF_ERROR(Soldiers(change.who()));
    return EntryNamed(rules_.skills, "skill", change.skill()).status();
  }

  absl::Status Check(const v1::SetHostility& set) const {
    RETURN_IF_ERROR(FactionNamed(rules_, set.faction()).status());
    RETURN_IF_ERROR(FactionNamed(rules_, set.other()).status());
    return set.faction() == set.other() ? BadInput("it takes two factions") : absl::OkStatus();
  }

  absl::Status Check(const v1::SetCaption& set) const {
    constexpr size_t kMostCaptions = 16;
    constexpr size_t kLongestCaptionBytes = 256;
    RETURN_IF_ERROR(CheckSpelling(set.name()));
    if (set.text().size() > kLongestCaptionBytes)
      return BadInput("text may have %d bytes", kLongestCaptionBytes);
    const std::vector<Caption>& captions = state_.mission.captions;
    const bool is_new =
        !set.text().empty() && std::ranges::count(captions, set.name(), &Caption::name) == 0;
    return is_new && captions.size() >= kMostCaptions
               ? BadInput("there may be %d captions", kMostCaptions)
               : absl::OkStatus();
  }

  absl::Status Check(const v1::Signal& signal) const {
    RETURN_IF_ERROR(CheckSpelling(signal.name()));
    RETURN_IF_ERROR(CheckData(signal.data()));
    if (signal.sender().empty()) return absl::OkStatus();
    ASSIGN_OR_RETURN(const Slot slot, CharacterNamed(state_, signal.sender()));
    return state_.roster.characters[slot].is_player ? CheckPlayerSignal(rules_, signal.name())
                                                    : absl::OkStatus();
  }

  absl::Status CheckTimer(const auto& timer) const {
    constexpr size_t kMostTimers = 10'000;
    RETURN_IF_ERROR(CheckSeconds(timer.seconds()));
    RETURN_IF_ERROR(CheckDefined(model_.script.timers, "timer", timer.timer()));
    if (state_.mission.timers.size() >= kMostTimers)
      return absl::ResourceExhaustedError("10,000 timers are waiting, which is the limit");
    return CheckData(timer.data());
  }

  const Model& model_;
  const Rules& rules_;
  const State& state_;
};

}  // namespace

absl::Status CheckMissionCommand(const Model& model, const State& state,
                                 const v1::Command& command) {
  return MissionChecker(model, state).Check(command);
}

absl::Status CheckPlayerSignal(const Rules& rules, const std::string& name) {
  const std::vector<std::string>& allowed = rules.mission.player_signals;
  if (std::ranges::count(allowed, name) > 0) return absl::OkStatus();
  return absl::PermissionDeniedError("'" + name.substr(0, 64) +
                                     "' is not among the scenario's player_signals" +
                                     Suggestion(name.substr(0, 64), allowed));
}

absl::StatusOr<int> WeaponFor(const Rules& rules, const Character& character,
                              const std::string& name) {
  if (character.is_player) return EntryNamed(rules.weapons, "weapon", name);
  // So that one script serves a player and his stand-in, the AI also takes the name of a weapon.
  absl::StatusOr<int> skill = EntryNamed(rules.weapon_skills, "weapon skill", name);
  const absl::StatusOr<int> weapon = EntryNamed(rules.weapons, "weapon", name);
  if (skill.ok() || !weapon.ok()) return skill;
  const int usual = rules.weapons[*weapon].usual_skill;
  if (usual < 0 || rules.weapon_skills[usual].weapon != *weapon) return skill;
  return usual;
}

}  // namespace enfilade
