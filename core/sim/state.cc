#include "core/sim/state.h"

#include "core/base/serial/field_diff.h"
#include "core/base/serial/field_hash.h"
#include "core/base/serial/field_wire.h"
#include "core/base/status.h"

namespace enfilade {

uint64_t HashState(const State& state) { return HashFields(state); }

uint64_t HashTick(const State& state) {
  Hasher hasher;
  hasher.Add(state.trail_hash);
  hasher.Add(HashFields(state.mission));
  hasher.Add(HashFields(state.mode.objectives));
  hasher.AddBytes(state.mode.script_state);
  for (const Event& event : state.events) hasher.Add(HashFields(event));
  return hasher.Digest();
}

std::string SaveState(const State& state) { return SaveFields(state); }

absl::StatusOr<State> LoadState(std::string_view bytes) {
  State state;
  RETURN_IF_ERROR(LoadFields(bytes, state));
  return state;
}

std::optional<std::string> DiffStates(const State& a, const State& b) {
  // Nearly any difference changes the trail hash too, which would say nothing of the cause.
  State aligned = b;
  aligned.trail_hash = a.trail_hash;
  std::optional<std::string> field = FirstDifference(a, aligned);
  if (!field && a.trail_hash != b.trail_hash) field = "trail_hash";
  if (!field) return std::nullopt;
  return absl::StrFormat("tick %d: %s differs", a.tick, *field);
}

}  // namespace enfilade
