// Turns the names and points in messages into indices and vectors, and back.
#pragma once

#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "core/base/status.h"
#include "core/base/text.h"
#include "core/sim/model.h"
#include "core/sim/state.h"
#include "enfilade/v1/commands.pb.h"

namespace enfilade {

// Each error names the nearest right name.
template <typename Id = int, typename Entry>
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

absl::StatusOr<FactionId> FactionNamed(const Rules& rules, const std::string& name);
absl::StatusOr<ArchetypeId> ArchetypeNamed(const Rules& rules, const std::string& name);
absl::StatusOr<int> BehaviorNamed(const Rules& rules, const std::string& name);
absl::StatusOr<int> BlockerNamed(const Rules& rules, const std::string& name);
absl::StatusOr<int> DoorNamed(const Rules& rules, const std::string& name);
absl::StatusOr<int> ZoneNamed(const State& state, const std::string& name);
absl::StatusOr<Slot> CharacterNamed(const State& state, const std::string& name);

// A character, or the members of a group.
absl::StatusOr<std::vector<Slot>> CharactersNamed(const State& state, const std::string& who);

// Like CharactersNamed, but gives no members and no error for a spawn that is not in the match, a
// player who has left, or `players` when there are none.
absl::StatusOr<std::vector<Slot>> KnownMembers(const Rules& rules, const State& state,
                                               const std::string& who);

// Like CharactersNamed, and none may be a player.
absl::StatusOr<std::vector<Slot>> SoldiersNamed(const Rules& rules, const State& state,
                                                const std::string& who);

// Whether one of the errors above was for the name of a player who has left.
bool IsAboutDeparted(const absl::Status& status);

// The spawn that has this name, or will give it to a member; or null.
const SpawnRules* SpawnOwning(const Rules& rules, const std::string& name);

// Checks that a name has from 1 to 64 bytes, on one line.
absl::Status CheckSpelling(const std::string& name);

Vec3 FromPoint(const v1::Vec3& point);
Cylinder ShapeOf(const v1::DefineZone& zone);

// To the millimetre, so that JSON shows 1.6 and not the float's 1.600000023841858.
void SetPoint(Vec3 point, v1::Vec3& out);

}  // namespace enfilade
