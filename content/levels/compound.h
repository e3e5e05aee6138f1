// A walled yard with two furnished houses of two storeys, and a shed. Stairs lead to every roof.
#pragma once

#include "core/level/geometry/mesh.h"

namespace enfilade {

Mesh CompoundLevel();

}  // namespace enfilade
