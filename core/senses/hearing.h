// Hearing: shots, explosions, doors, running feet, and the bullets that come a soldier's way.
//
// A sound gives a guess at a position and never a name. The sounds of friends, and of enemies who
// are in sight, are recognized and so are no disturbance.
#pragma once

#include <vector>

#include "core/agent/percept.h"
#include "core/senses/sight.h"
#include "core/world/sound_field.h"
#include "core/world/world.h"

namespace enfilade {

// With each scan, it takes in the loudest shot, explosion or door, and the loudest running feet. It
// hears neither while it is firing at a target in sight.
void Listen(const WorldContext& context, const SoundField& sounds, Slot slot, const Eyes& eyes,
            std::vector<Percept>& percepts);

// Makes percepts of the wound and the near miss of the last tick, if there were any.
void FeelFire(const WorldContext& context, Slot slot, const Eyes& eyes,
              std::vector<Percept>& percepts);

}  // namespace enfilade
