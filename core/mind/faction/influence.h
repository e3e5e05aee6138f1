// The commander's map: how strong each side is in each area, as far as its faction knows.
#pragma once

#include <vector>

#include "core/mind/faction/commander_view.h"

namespace enfilade {

// Each list is by area, and counts soldiers.
struct InfluenceMap {
  std::vector<float> friends;
  std::vector<float> enemies;
  // The enemies who are near it or could fire on it, and friends who have lately died there.
  std::vector<float> danger;
  float unseen_enemies = 0;  // Those who must be alive, and are not on the map.
};

// Takes in what the members believe now, and forgets what is stale.
void GatherSightings(const CommanderView& view, std::vector<EnemySighting>& sightings);

InfluenceMap MapInfluence(const CommanderView& view, const std::vector<EnemySighting>& sightings);

}  // namespace enfilade
