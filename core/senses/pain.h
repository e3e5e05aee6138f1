// What a soldier learns from being hit: roughly which way the bullet came from.
#pragma once

#include <optional>

#include "core/agent/percept.h"
#include "core/senses/sight.h"

namespace enfilade {

// For a hit in the last tick. A friend's stray bullet is known for what it is, and tells nothing.
std::optional<Percept> FeelHit(const WorldContext& context, Slot slot, const Eyes& eyes);

}  // namespace enfilade
