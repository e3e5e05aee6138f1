// Loud noises. They last until every soldier has had its turn to listen.
#pragma once

#include "core/base/fields.h"
#include "core/base/ids.h"
#include "core/base/ticks.h"
#include "core/base/vec.h"

namespace enfilade {

struct Sound {
  Tick tick = 0;
  BodyId maker;
  FactionId faction = 0;
  Vec3 position{0};  // At the feet of whoever would be standing there.
  float radius_meters = 0;
  bool explosion = false;  // If set, the sound's maker is not at `position`.
  bool harmless = false;   // It is a door, and no weapon.

  ENFILADE_FIELDS(Sound, (1, tick), (2, maker), (3, faction), (4, position), (5, radius_meters),
                  (6, explosion), (7, harmless));
};

}  // namespace enfilade
