// Sweeping an area. A faction remembers when it last saw each of the level's landmarks, and its
// members make for those that have gone longest unseen.
#pragma once

#include <optional>

#include "core/level/nav/navmesh.h"

namespace enfilade {

struct MutableSoldier;
struct Soldier;

struct SearchArea {
  Vec3 center{0};
  float radius_meters = 0;
  float stale_seconds = 0;  // A place unseen for this long is as good as never seen.
  Vec2 side{0};             // If it is not zero, places on this side of the centre come first.
};

// Also marks the landmark as searched for the faction, so that the next soldier picks another.
std::optional<NavPoint> PickPlaceToSearch(MutableSoldier& soldier, const SearchArea& area);

// Considers only landmarks on the soldier's own island.
std::optional<NavPoint> NearestLandmark(const Soldier& soldier, Vec3 point, float reach_meters);

// Call it in every thought of a search. Once a second it crosses off the landmarks in plain view.
void CrossOffWhatIsInView(MutableSoldier& soldier);

}  // namespace enfilade
