// Inheritance between the entries of a section.
#pragma once

#include "core/defs/schema/faults.h"
#include "core/defs/schema/schema.h"

namespace enfilade {

// Patches each entry of each map in `root` over the entry that it `extends`, and clears that
// field. Every name must exist (see CheckValues).
void ResolveExtends(Message& root, Faults& faults);

}  // namespace enfilade
