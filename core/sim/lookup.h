// Turns the names and points in messages into indices and vectors, and back.
#pragma once

#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "core/sim/model.h"
#include "core/sim/state.h"
#include "enfilade/v1/commands.pb.h"

namespace enfilade {

// Each error names the nearest right name.
absl::StatusOr<FactionId> FactionNamed(const Rules& rules, const std::string& name);
absl::StatusOr<ArchetypeId> ArchetypeNamed(const Rules& rules, const std::string& name);
absl::StatusOr<int> BehaviorNamed(const Rules& rules, const std::string& name);
absl::StatusOr<int> BlockerNamed(const Rules& rules, const std::string& name);
absl::StatusOr<int> ZoneNamed(const State& state, const std::string& name);
absl::StatusOr<Slot> CharacterNamed(const State& state, const std::string& name);

// A character, or the members of a group.
absl::StatusOr<std::vector<Slot>> CharactersNamed(const State& state, const std::string& who);

Vec3 FromPoint(const v1::Vec3& point);
Cylinder ShapeOf(const v1::DefineZone& zone);

// To the millimetre, so that JSON shows 1.6 and not the float's 1.600000023841858.
void SetPoint(Vec3 point, v1::Vec3& out);

}  // namespace enfilade
