// Turns a pulled trigger into shots and hits. Damage waits until everyone has fired.
#pragma once

#include <span>
#include <vector>

#include "core/agent/event.h"
#include "core/agent/intent.h"
#include "core/world/bodies/damage.h"
#include "core/world/bodies/suppression.h"
#include "core/world/world.h"

namespace enfilade {

struct FireOutput {
  std::vector<Hit>& hits;
  std::vector<NearMiss>& near_misses;
  std::vector<Sound>& sounds;
  std::vector<Event>& events;
  std::vector<Projectile>& launched;
};

void FireGun(const WorldContext& context, Slot slot, const Intent& intent, Gun& gun,
             const FireOutput& output);

// Makes a hit that was worked out elsewhere feel and sound like one of ours.
void LandReportedHit(const WorldContext& context, const ReportedHit& hit, std::span<Gun> guns,
                     const FireOutput& output);

}  // namespace enfilade
