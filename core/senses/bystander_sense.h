// Whom a soldier sees that is not an enemy: neutrals who may be in its way, and fallen friends.
#pragma once

#include <vector>

#include "core/agent/intent.h"
#include "core/agent/percept.h"
#include "core/world/haze.h"
#include "core/world/world.h"

namespace enfilade {

// The feet of the neutrals in view who are nearest to the way that it faces.
NeutralsInView SeeNeutrals(const WorldContext& context, const Haze& haze, const Body& body,
                           Awareness awareness, std::vector<uint32_t>& buffer);

// Whether it sees something that lies on the ground there, or is too near to overlook it.
bool SeesGround(const WorldContext& context, const Haze& haze, const Body& body,
                Awareness awareness, Vec3 place);

}  // namespace enfilade
