// The commander's map: how strong each side is in each area, as far as its faction knows.
#pragma once

#include <vector>

#include "core/mind/faction/commander_view.h"

namespace enfilade {

// Each list is by area, and counts soldiers.
struct InfluenceMap {
  std::vector<float> friends;
  std::vector<float> enemies;
  std::vector<float> danger;  // The enemies, and where friends have lately died.
  float unseen_enemies = 0;   // Those who must be alive, and are not on the map.
};

// Takes in what the members believe now, and forgets what is stale.
void GatherSightings(const CommanderView& view, std::vector<EnemySighting>& sightings);

InfluenceMap MapInfluence(const CommanderView& view, const std::vector<EnemySighting>& sightings);

}  // namespace enfilade
