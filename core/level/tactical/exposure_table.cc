#include <algorithm>
#include <atomic>
#include <utility>

#include "core/base/trig.h"
#include "core/level/tactical/survey.h"

namespace enfilade {
namespace {

// Onlookers are tried at these distances. One at the first stands for any distance beyond.
constexpr std::array<float, 9> kOnlookerMeters = {80, 58, 42, 30, 21, 15, 10, 6.5F, 4};
constexpr float kLookingDownMeters = 1.5F;

struct SectorView {
  float meters = 0;
  bool looks_down = false;
};

class Surveyor {
 public:
  Surveyor(const Navmesh& navmesh, const Bvh& bvh, const TerrainData& data)
      : navmesh_(navmesh), bvh_(bvh), terrain_({.points = data.points}) {
    for (int sector = 0; sector < kSectors; ++sector) directions_[sector] = SectorDirection(sector);
    for (const TacticalPoint& point : data.points) lowest_ = std::min(lowest_, point.at.position.y);
  }

  void Survey(TacticalPoint& point, ExposureRow& row) const {
    const Vec3 feet = point.at.position;
    float meters = 0;
    int looking_down = 0;
    for (int sector = 0; sector < kSectors; ++sector) {
      const Vec2 direction = directions_[sector];
      const SectorView standing = View(feet, kBakedHeadMeters, direction, kInfinity);
      const SectorView crouching = View(feet, kBakedCrouchedHeadMeters, direction, standing.meters);
      row.standing[sector] = Stored(standing.meters);
      row.crouching[sector] = Stored(crouching.meters);
      meters += std::min(standing.meters, kOnlookerMeters.front());
      if (standing.looks_down) ++looking_down;
    }
    point.exposure = static_cast<uint8_t>(255 * meters / (kSectors * kOnlookerMeters.front()));
    point.overlook = static_cast<uint8_t>(255 * looking_down / kSectors);
    point.choke = static_cast<uint8_t>(255 * Narrowness(point.at));
  }

 private:
  static uint8_t Stored(float meters) {
    return meters >= kOnlookerMeters.front() ? ExposureRow::kFarthest
                                             : static_cast<uint8_t>(std::ceil(meters));
  }

  // The nearest point on the plan, and the highest: between them, the ground and any upper floor.
  std::array<const TacticalPoint*, 2> OnlookersAt(Vec2 place) const {
    std::array<const TacticalPoint*, 2> found{};
    float least = kInfinity;
    terrain_.grid().ForEachNear(place, 1.5F, [&](const PointGrid::Point& entry) {
      const TacticalPoint* point = &terrain_[entry.id];
      if (found[1] == nullptr || point->at.position.y > found[1]->at.position.y) found[1] = point;
      const float distance = DistanceSquared(entry.position, place);
      if (distance >= least) return;
      least = distance;
      found[0] = point;
    });
    if (found[0] != nullptr && found[1]->at.position.y < found[0]->at.position.y + 1)
      found[1] = nullptr;
    return found;
  }

  // A level ray gives the least distance. Onlookers beyond it may see over what stopped the ray.
  SectorView View(Vec3 feet, float head_meters, Vec2 direction, float at_most) const {
    const Vec3 head = Raised(feet, head_meters);
    const float longest = kOnlookerMeters.front();
    const std::optional<RayHit> hit = bvh_.Cast(head, head + Lift(direction * longest));
    const float level_meters = std::min(hit ? hit->share * longest : longest, at_most);

    const bool raised = feet.y > lowest_ + kLookingDownMeters;
    const SectorView view{level_meters};
    float beyond = longest;
    for (const float meters : kOnlookerMeters) {
      const float seen_to = std::min((meters + std::exchange(beyond, meters)) / 2, at_most);
      // Nearer onlookers matter only for the overlook, which is measured standing.
      if (meters <= view.meters && (at_most != kInfinity || !raised)) break;
      if (meters > at_most) continue;
      for (const TacticalPoint* onlooker : OnlookersAt(Flat(feet) + direction * meters)) {
        if (onlooker == nullptr) continue;
        const bool below = onlooker->at.position.y < feet.y - kLookingDownMeters;
        if (meters <= view.meters && !below) continue;
        if (bvh_.Occluded(Raised(onlooker->at.position, kBakedEyeMeters), head)) continue;
        return {std::max(view.meters, seen_to), below};
      }
    }
    return view;
  }

  // 1 where there is no room to either side but the way runs on, as in a door.
  float Narrowness(NavPoint point) const {
    constexpr float kWideMeters = 2.5F;
    if (navmesh_.Clearance(point, kWideMeters / 2) >= kWideMeters / 2) return 0;
    const auto room = [&](Vec2 direction) {
      const NavPoint end = navmesh_.Walk(point, direction * kWideMeters, {}).end;
      return FlatDistance(point.position, end.position);
    };
    float narrowness = 0;
    for (int step = 0; step < 8; ++step) {
      const Vec2 across = FacingDirection(22.5F * static_cast<float>(step));
      if (std::min(room(Perpendicular(across)), room(-Perpendicular(across))) < 1.5F) continue;
      narrowness = std::max(narrowness, 1 - (room(across) + room(-across)) / kWideMeters);
    }
    return narrowness;
  }

  const Navmesh& navmesh_;
  const Bvh& bvh_;
  const Terrain terrain_;
  std::array<Vec2, kSectors> directions_{};
  float lowest_ = kInfinity;
};

}  // namespace

void MeasureExposure(const Navmesh& navmesh, const Bvh& bvh, Executor& executor, Observer& observer,
                     TerrainData& data) {
  constexpr size_t kPointsPerChunk = 256;
  const Surveyor surveyor(navmesh, bvh, data);
  data.exposure.resize(data.points.size());
  std::atomic<int> done = 0;
  ForEachChunk(executor, data.points.size(), kPointsPerChunk, [&](Chunk chunk) {
    for (PointId id = chunk.begin; id < chunk.end; ++id)
      surveyor.Survey(data.points[id], data.exposure[id]);
    observer.OnProgress(++done, ChunkCount(data.points.size(), kPointsPerChunk));
  });
}

}  // namespace enfilade
