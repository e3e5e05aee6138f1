#include "core/sim/lookup.h"

#include <algorithm>
#include <cmath>

#include "core/base/status.h"
#include "core/base/text.h"

namespace enfilade {
namespace {

template <typename Id, typename Entry>
absl::StatusOr<Id> EntryNamed(const std::vector<Entry>& entries, const char* kind,
                              const std::string& name) {
  const auto found = std::ranges::find(entries, name, &Entry::name);
  if (found != entries.end()) return static_cast<Id>(found - entries.begin());
  std::vector<std::string> names;
  for (const Entry& entry : entries) {
    if (std::ranges::find(names, entry.name) == names.end()) names.push_back(entry.name);
  }
  return BadInput("there is no %s '%s'%s", kind, name, Suggestion(name, names));
}

absl::Status NobodyNamed(const State& state, const std::string& name) {
  // A suggestion compares with every name, and a tick should not wait for thousands of those.
  constexpr size_t kMostNames = 500;
  std::vector<std::string> names;
  for (const Slot slot : state.roster.by_name) {
    if (names.size() < kMostNames) names.push_back(state.roster.characters[slot].name);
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
