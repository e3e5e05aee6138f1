// Points are tried from the roomiest to the most cramped, and each becomes a landmark unless it
// can walk straight to one nearby. A wall breaks that walk, so every room gets its own.

#include <algorithm>
#include <unordered_map>

#include "core/level/bake/steps.h"

namespace enfilade {
namespace {

constexpr float kLandmarkSpacingMeters = 6;
// More ground than this gets a wider spacing, to bound the work.
constexpr double kDenselyMarkedSquareMeters = 1'000'000;
constexpr float kAmpleClearanceMeters = 1.5F;
// A nook this tight is no room, and is served by any landmark that is near.
constexpr float kNookClearanceMeters = 0.45F;
constexpr float kNookReachMeters = 4;

struct LandmarkSite {
  NavPoint point;
  float clearance = 0;
};

// A lattice over every floor, and each polygon's centre for the places that the lattice misses.
std::vector<LandmarkSite> LandmarkSites(const Navmesh& navmesh, float pitch) {
  std::vector<LandmarkSite> sites;
  for (PolyId poly = 0; poly < navmesh.poly_count(); ++poly) {
    const glm::ivec2 first = glm::ceil(Flat(navmesh.BoundsOf(poly).min) / pitch);
    const glm::ivec2 last = glm::floor(Flat(navmesh.BoundsOf(poly).max) / pitch);
    for (int row = first.y; row <= last.y; ++row) {
      for (int column = first.x; column <= last.x; ++column) {
        const Vec2 point = Vec2(column, row) * pitch;
        if (navmesh.Contains(poly, point)) sites.push_back({navmesh.PointAt(poly, point)});
      }
    }
    sites.push_back({navmesh.CenterOf(poly)});
  }
  return sites;
}

class LandmarkSet {
 public:
  LandmarkSet(const Navmesh& navmesh, float spacing) : navmesh_(navmesh), spacing_(spacing) {}

  void AddUnlessServed(const LandmarkSite& site) {
    const glm::ivec2 cell = glm::floor(Flat(site.point.position) / spacing_);
    for (int row = -1; row <= 1; ++row) {
      for (int column = -1; column <= 1; ++column) {
        const auto near = by_cell_.find(KeyOf(cell + glm::ivec2(column, row)));
        if (near == by_cell_.end()) continue;
        for (const NavPoint& landmark : near->second) {
          if (Serves(landmark, site)) return;
        }
      }
    }
    by_cell_[KeyOf(cell)].push_back(site.point);
    landmarks_.push_back({site.point, navmesh_.IslandOf(site.point.poly)});
  }

  const std::vector<Landmark>& landmarks() const { return landmarks_; }

 private:
  static int64_t KeyOf(glm::ivec2 cell) { return int64_t{cell.y} * (int64_t{1} << 32) + cell.x; }

  bool Serves(const NavPoint& landmark, const LandmarkSite& site) const {
    constexpr float kSameStoreyMeters = 1;
    const Vec3 offset = landmark.position - site.point.position;
    if (navmesh_.IslandOf(landmark.poly) != navmesh_.IslandOf(site.point.poly)) return false;
    if (Length(offset) >= spacing_ - 0.01F) return false;
    if (site.clearance < kNookClearanceMeters && Length(offset) < kNookReachMeters &&
        std::abs(offset.y) < kSameStoreyMeters) {
      return true;
    }
    const WalkResult walk = navmesh_.Walk(site.point, Flat(offset), {});
    return !walk.blocked && std::abs(walk.end.position.y - landmark.position.y) < kSameStoreyMeters;
  }

  const Navmesh& navmesh_;
  float spacing_;
  std::unordered_map<int64_t, std::vector<NavPoint>> by_cell_;
  std::vector<Landmark> landmarks_;
};

}  // namespace

std::vector<Landmark> PlaceLandmarks(const Navmesh& navmesh, Executor& executor) {
  double area = 0;
  for (PolyId poly = 0; poly < navmesh.poly_count(); ++poly) area += navmesh.AreaOf(poly);
  const auto widening = static_cast<float>(std::ceil(std::sqrt(area / kDenselyMarkedSquareMeters)));
  const float spacing = kLandmarkSpacingMeters * widening;

  std::vector<LandmarkSite> sites = LandmarkSites(navmesh, spacing / 4);
  ForEachChunk(executor, sites.size(), 4096, [&](const Chunk& chunk) {
    for (uint32_t i = chunk.begin; i < chunk.end; ++i) {
      sites[i].clearance = navmesh.Clearance(sites[i].point, kAmpleClearanceMeters);
    }
  });
  // Equally roomy sites go row by row, which packs open ground evenly.
  std::ranges::stable_sort(sites, {}, [](const LandmarkSite& site) {
    return std::tuple(-site.clearance, site.point.position.z, site.point.position.x);
  });

  LandmarkSet set(navmesh, spacing);
  for (const LandmarkSite& site : sites) set.AddUnlessServed(site);
  std::vector<Landmark> landmarks = set.landmarks();
  std::ranges::stable_sort(landmarks, {}, &Landmark::island);
  return landmarks;
}

}  // namespace enfilade
