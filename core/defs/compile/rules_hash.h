// The content hash of a scenario's definitions.
#pragma once

#include <cstdint>

#include "core/defs/rules/rules.h"
#include "core/defs/schema/schema.h"

namespace enfilade {

// Hashes values and not protobuf's bytes, whose order is not promised. File paths are left out.
uint64_t HashRules(const Message& resolved_scenario, const Rules& rules);

}  // namespace enfilade
