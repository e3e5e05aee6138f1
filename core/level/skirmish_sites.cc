#include "core/level/skirmish_sites.h"

#include <algorithm>
#include <queue>
#include <utility>
#include <vector>

#include "core/base/status.h"
#include "core/base/trig.h"

namespace enfilade {
namespace {

constexpr float kMusterRadiusMeters = 5;
// A share of the muster circle, which comes to about 35 square metres.
constexpr float kAmpleMusterShare = 0.45F;
// A side that starts on another storey than most of the ground has an advantage, or is trapped.
constexpr float kMainFloorMeters = 3;

// The share of the muster circle that can be walked to in a straight line; less beside a wall.
float MusterShare(const Navmesh& navmesh, NavPoint point) {
  constexpr int kDirections = 12;
  float share = 0;
  for (int i = 0; i < kDirections; ++i) {
    const Vec2 step = FacingDirection(360.0F * i / kDirections) * kMusterRadiusMeters;
    const Vec3 end = navmesh.Walk(point, step, {}).end.position;
    share += Square(FlatDistance(point.position, end) / kMusterRadiusMeters) / kDirections;
  }
  constexpr float kElbowRoomMeters = 1.5F;
  return share * navmesh.Clearance(point, kElbowRoomMeters) / kElbowRoomMeters;
}

// Landmarks with ample room, or on a cramped level those with nearly the most.
std::vector<NavPoint> RoomySites(const Navmesh& navmesh, const std::vector<NavPoint>& landmarks) {
  std::vector<float> shares;
  shares.reserve(landmarks.size());
  for (const NavPoint& point : landmarks) shares.push_back(MusterShare(navmesh, point));
  std::vector<float> ranked = shares;
  std::ranges::sort(ranked, std::greater<>());
  const float needed = std::min(kAmpleMusterShare, ranked[std::max<size_t>(1, ranked.size() / 3)]);
  std::vector<NavPoint> sites;
  for (size_t i = 0; i < landmarks.size(); ++i) {
    if (shares[i] >= needed) sites.push_back(landmarks[i]);
  }
  return sites;
}

std::vector<NavPoint> OnMainFloor(std::vector<NavPoint> sites) {
  const auto height = [](const NavPoint& site) { return site.position.y; };
  std::ranges::stable_sort(sites, {}, height);
  const float median = height(sites[sites.size() / 2]);
  std::erase_if(sites, [&](const NavPoint& site) {
    return std::abs(height(site) - median) > kMainFloorMeters;
  });
  return sites;
}

// From the far ends of a vast island, the sides would march for many minutes and pass unseen. So
// they start round the middle of its cover, which is where the level's author built something.
void KeepToTheBattlefield(const Level& level, int island, std::vector<NavPoint>& landmarks) {
  constexpr float kVastMeters = 520;
  constexpr float kFieldRadiusMeters = 100;
  constexpr size_t kFewestSites = 16;
  const Box& bounds = level.islands()[island].bounds;
  if (std::max(bounds.size().x, bounds.size().z) < kVastMeters) return;

  std::vector<Vec3> places;
  for (const Cover& cover : level.terrain().data().covers) {
    if (level.navmesh().IslandOf(cover.hide.poly) == island) places.push_back(cover.hide.position);
  }
  Vec3 middle = bounds.center();
  for (int axis = 0; axis < 3 && !places.empty(); ++axis) {
    std::ranges::sort(places, {}, [axis](Vec3 place) { return place[axis]; });
    middle[axis] = places[places.size() / 2][axis];
  }
  const auto distance = [&](const NavPoint& site) { return FlatDistance(site.position, middle); };
  std::ranges::stable_sort(landmarks, {}, distance);
  while (landmarks.size() > kFewestSites && distance(landmarks.back()) > kFieldRadiusMeters)
    landmarks.pop_back();
}

struct FarSite {
  NavPoint point;
  float meters = 0;
};

// Spreads from `from`, entering each polygon where it is nearest, which is close enough to rank by.
FarSite FarthestSite(const Navmesh& navmesh, NavPoint from, const std::vector<NavPoint>& sites) {
  std::vector<float> meters(navmesh.poly_count(), kInfinity);
  std::vector<Vec3> entries(navmesh.poly_count());
  using Reached = std::pair<float, PolyId>;
  std::priority_queue<Reached, std::vector<Reached>, std::greater<>> open;
  meters[from.poly] = 0;
  entries[from.poly] = from.position;
  open.emplace(0, from.poly);
  while (!open.empty()) {
    const auto [so_far, poly] = open.top();
    open.pop();
    if (so_far > meters[poly]) continue;
    for (const NavEdge& edge : navmesh.EdgesOf(poly)) {
      const Vec3 entry = NearestOnSegment(edge.from, edge.to, entries[poly]);
      const float total = so_far + Distance(entries[poly], entry);
      if (edge.neighbor == kNoPoly || total >= meters[edge.neighbor]) continue;
      meters[edge.neighbor] = total;
      entries[edge.neighbor] = entry;
      open.emplace(total, edge.neighbor);
    }
  }
  FarSite farthest{from};
  for (const NavPoint& site : sites) {
    const float total = meters[site.poly] + Distance(entries[site.poly], site.position);
    if (total > farthest.meters) farthest = {site, total};
  }
  return farthest;
}

struct FarPair {
  std::array<NavPoint, 2> ends;
  float meters = 0;
};

// The site farthest from any other is at one end, and the one farthest from that at the other.
FarPair FarthestPair(const Navmesh& navmesh, const std::vector<NavPoint>& sites) {
  const FarSite first = FarthestSite(navmesh, sites.front(), sites);
  const FarSite second = FarthestSite(navmesh, first.point, sites);
  return {{first.point, second.point}, second.meters};
}

}  // namespace

absl::StatusOr<std::array<NavPoint, 2>> FarEnds(const Level& level, int island) {
  const int islands = static_cast<int>(level.islands().size());
  if (island < 0 || island >= islands) {
    return BadInput("there is no island %d; the level's are numbered from 0 to %d", island,
                    islands - 1);
  }
  std::vector<NavPoint> landmarks;
  for (const Landmark& landmark : level.landmarks()) {
    if (landmark.island == island) landmarks.push_back(landmark.point);
  }
  if (landmarks.size() < 2) {
    return BadInput(
        "island %d has %.1f square metres, too little for two sides; if the level is smaller than "
        "it should be, pass --scale",
        island, level.islands()[island].area);
  }

  KeepToTheBattlefield(level, island, landmarks);
  const std::vector<NavPoint> sites = RoomySites(level.navmesh(), landmarks);
  const FarPair anywhere = FarthestPair(level.navmesh(), sites);
  const FarPair level_with = FarthestPair(level.navmesh(), OnMainFloor(sites));
  // A level that climbs from one end to the other has no main floor to speak of.
  return level_with.meters > anywhere.meters / 2 ? level_with.ends : anywhere.ends;
}

}  // namespace enfilade
