// Finds places to hide from a threat that is only a position: a guess, or a direction to watch.
#pragma once

#include <optional>
#include <span>

#include "core/level/nav/navmesh.h"
#include "core/mind/state/combat_state.h"

namespace enfilade {

struct Cover;
struct Soldier;

// Whether the threat is fairly square on to the cover, and not off to its side.
bool FacesThreat(const Cover& cover, Vec3 threat);

// Whether a friend is at `position`, or on the way there.
// Only friends within `reach_meters` of the place are asked.
bool IsClaimedByFriend(const Soldier& soldier, Vec3 position, float reach_meters = 20);

// The nearest place by travel that is hidden from `threat` and that no friend has claimed. Cover,
// from which one can look out, comes before ground that is merely out of sight.
std::optional<Place> FindHidingPlace(const Soldier& soldier, Vec3 threat, float range_meters);

// For a soldier who cannot tell where the danger is: any enclosed place a straight run away.
NavPoint PickBoltHole(const Soldier& soldier, float range_meters);

struct PostQuery {
  NavPoint center;
  float radius_meters = 0;
  Vec3 threat{0};
  std::span<const Vec3> taken;
};

// A place near the centre from which to fire on the threat: cover if there is any, or else open
// ground with room to either side.
Place FindPost(const Soldier& soldier, const PostQuery& query);

// Where the soldier's eyes would be when it shows itself to fire from `place`.
Vec3 FiringEye(const Soldier& soldier, const Place& place);

// Whether a head at that height, or anything `spare_meters` to either side of it, can be seen.
bool IsSeenFrom(const Soldier& soldier, Vec3 onlooker, Vec3 head, float spare_meters);

}  // namespace enfilade
