#include "core/sim/lookup.h"

#include <algorithm>
#include <cmath>

#include <absl/strings/numbers.h>

namespace enfilade {
namespace {

constexpr std::string_view kHasLeft = "' has left the match";

absl::Status NobodyNamed(const State& state, const std::string& name) {
  if (state.roster.FindDeparture(name) != nullptr)
    return absl::NotFoundError("'" + name + std::string(kHasLeft));
  // A suggestion compares with every name, and a tick should not wait for thousands of those.
  constexpr size_t kMostNames = 500;
  std::vector<std::string> names;
  for (const Slot slot : state.roster.by_name) {
    const Character& character = state.roster.characters[slot];
    if (names.size() >= kMostNames) break;
    if (character.orders.group_index == 0 && character.group != character.name &&
        !character.group.empty())
      names.push_back(character.group);
    names.push_back(character.name);
  }
  return absl::NotFoundError("there is nobody called '" + name + "'" + Suggestion(name, names));
}

double ToMillimeter(float meters) {
  return std::round(static_cast<double>(meters) * 1000) / 1000 + 0.0;
}

}  // namespace

absl::StatusOr<FactionId> FactionNamed(const Rules& rules, const std::string& name) {
  return EntryNamed<FactionId>(rules.factions, "faction", name);
}

absl::StatusOr<ArchetypeId> ArchetypeNamed(const Rules& rules, const std::string& name) {
  return EntryNamed<ArchetypeId>(rules.archetypes, "archetype", name);
}

absl::StatusOr<int> DoorNamed(const Rules& rules, const std::string& name) {
  std::vector<std::string> doors;
  for (int index = 0; index < std::ssize(rules.blockers); ++index) {
    const BlockerRules& blocker = rules.blockers[index];
    if (!blocker.is_door) continue;
    if (blocker.name == name) return index;
    doors.push_back(blocker.name);
  }
  return BadInput("there is no door '%s'%s", name, Suggestion(name, doors));
}

absl::StatusOr<int> BehaviorNamed(const Rules& rules, const std::string& name) {
  return EntryNamed<int>(rules.behaviors, "combat behaviour", name);
}

absl::StatusOr<int> BlockerNamed(const Rules& rules, const std::string& name) {
  return EntryNamed<int>(rules.blockers, "blocker or prop", name);
}

absl::StatusOr<int> ZoneNamed(const State& state, const std::string& name) {
  return EntryNamed<int>(state.zones, "zone", name);
}

absl::StatusOr<Slot> CharacterNamed(const State& state, const std::string& name) {
  if (const std::optional<Slot> slot = state.roster.Find(name)) return *slot;
  return NobodyNamed(state, name);
}

absl::StatusOr<std::vector<Slot>> CharactersNamed(const State& state, const std::string& who) {
  std::vector<Slot> slots = state.roster.Resolve(who);
  if (slots.empty()) return NobodyNamed(state, who);
  return slots;
}

absl::StatusOr<std::vector<Slot>> KnownMembers(const Rules& rules, const State& state,
                                               const std::string& who) {
  std::vector<Slot> slots = state.roster.Resolve(who);
  if (!slots.empty() || who == kPlayersGroup || SpawnOwning(rules, who) != nullptr ||
      state.roster.FindDeparture(who) != nullptr)
    return slots;
  return NobodyNamed(state, who);
}

absl::StatusOr<std::vector<Slot>> SoldiersNamed(const Rules& rules, const State& state,
                                                const std::string& who) {
  ASSIGN_OR_RETURN(std::vector<Slot> slots, KnownMembers(rules, state, who));
  if (slots.empty() && state.roster.FindDeparture(who) != nullptr) return NobodyNamed(state, who);
  if (slots.empty())
    return absl::NotFoundError("'" + who +
                               "' is not in the match; it is inactive, or has been removed");
  const auto is_player = [&](Slot slot) { return state.roster.characters[slot].is_player; };
  if (std::ranges::any_of(slots, is_player))
    return BadInput("'%s' is a player, and this command is for the AI", who);
  return slots;
}

bool IsAboutDeparted(const absl::Status& status) {
  return absl::IsNotFound(status) && MessageOf(status).ends_with(kHasLeft);
}

const SpawnRules* SpawnOwning(const Rules& rules, const std::string& name) {
  const size_t dot = name.rfind('.');
  int number = 0;
  const bool is_member =
      dot != std::string::npos && absl::SimpleAtoi(name.substr(dot + 1), &number);
  const auto found = std::ranges::find_if(rules.spawns, [&](const SpawnRules& spawn) {
    return spawn.name == name || (is_member && spawn.numbered && number >= 1 &&
                                  number <= spawn.count && name.compare(0, dot, spawn.name) == 0);
  });
  return found == rules.spawns.end() ? nullptr : &*found;
}

absl::Status CheckSpelling(const std::string& name) {
  constexpr size_t kLongestNameBytes = 64;
  const auto is_control = [](unsigned char letter) { return letter < ' ' || letter == 0x7F; };
  if (name.empty() || name.size() > kLongestNameBytes || std::ranges::any_of(name, is_control)) {
    return BadInput("a name has 1 to %d bytes, and no control characters", kLongestNameBytes);
  }
  return absl::OkStatus();
}

Vec3 FromPoint(const v1::Vec3& point) { return {point.x(), point.y(), point.z()}; }

Cylinder ShapeOf(const v1::DefineZone& zone) {
  constexpr float kUsualHeightMeters = 4;
  return {FromPoint(zone.at()), zone.radius(),
          zone.has_height() ? zone.height() : kUsualHeightMeters};
}

void SetPoint(Vec3 point, v1::Vec3& out) {
  out.set_x(ToMillimeter(point.x));
  out.set_y(ToMillimeter(point.y));
  out.set_z(ToMillimeter(point.z));
}

}  // namespace enfilade
