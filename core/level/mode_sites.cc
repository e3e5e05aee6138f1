#include "core/level/mode_sites.h"

#include <algorithm>
#include <queue>
#include <utility>
#include <vector>

#include "core/base/status.h"
#include "core/level/skirmish_sites.h"

namespace enfilade {
namespace {

constexpr float kLongestFieldMeters = 130;
constexpr float kShortestFieldMeters = 20;
// Only this many of the best sites for each of a pair are tried together.
constexpr size_t kShortlist = 40;

// A place with room to stand about in. All costs here are in metres.
struct Site {
  PointId point = kNoPoint;
  NavPoint at;
  float cost = 0;  // For being cramped, or bare of cover.
};

// The metres to walk from one place to each tactical point.
class TravelMap {
 public:
  TravelMap(const Level& level, NavPoint from) : meters_(level.terrain().size(), kInfinity) {
    using Reached = std::pair<float, PointId>;
    std::priority_queue<Reached, std::vector<Reached>, std::greater<>> open;
    const PointId start = level.terrain().PointNear(level.navmesh(), from, {});
    if (start != kNoPoint) open.emplace(meters_[start] = 0, start);
    while (!open.empty()) {
      const auto [so_far, id] = open.top();
      open.pop();
      if (so_far > meters_[id]) continue;
      for (const TacticalEdge& edge : level.terrain().EdgesOf(id)) {
        if (so_far + edge.meters < meters_[edge.to])
          open.emplace(meters_[edge.to] = so_far + edge.meters, edge.to);
      }
    }
  }

  float To(const Site& site) const { return meters_[site.point]; }
  float To(const Level& level, NavPoint place) const {
    const PointId point = level.terrain().PointNear(level.navmesh(), place, {});
    return point == kNoPoint ? kInfinity : meters_[point];
  }

 private:
  std::vector<float> meters_;
};

float CostOfSite(const Level& level, PointId id) {
  constexpr float kAmpleMeters = 2;
  constexpr float kCrampedCost = 12;
  constexpr float kOpenCost = 10;
  const TacticalPoint& point = level.terrain()[id];
  return kCrampedCost * (1 - level.navmesh().Clearance(point.at, kAmpleMeters) / kAmpleMeters) +
         kOpenCost * static_cast<float>(point.exposure) / 255;
}

// The ground between two bases.
class Battlefield {
 public:
  Battlefield(const Level& level, const SitePair& bases)
      : level_(level),
        from_{TravelMap(level, bases[0]), TravelMap(level, bases[1])},
        length_(from_[0].To(level, bases[1])) {
    // Every tactical point is a site on a small level, and an even sample of them on a large one.
    constexpr size_t kMostSites = 4000;
    std::vector<Site> reached;
    for (PointId id = 0; id < level.terrain().size(); ++id) {
      const Site site{id, level.terrain()[id].at};
      if (std::max(from_[0].To(site), from_[1].To(site)) < 1.5F * length_) reached.push_back(site);
    }
    for (size_t i = 0; i < reached.size(); i += 1 + reached.size() / kMostSites) {
      if (IsBesideABlocker(reached[i].at.position)) continue;
      sites_.push_back(reached[i]);
      sites_.back().cost = CostOfSite(level, reached[i].point);
    }
  }

  absl::Status Check() const {
    if (length_ == kInfinity) return BadInput("there is no way to walk between the two bases");
    if (length_ >= kShortestFieldMeters && !sites_.empty()) return absl::OkStatus();
    return BadInput("the bases are %.0f m apart, and a mode needs %.0f m to place its objectives",
                    length_, kShortestFieldMeters);
  }

  float length() const { return length_; }
  float From(int base, const Site& site) const { return from_.at(base).To(site); }
  // How far a site is from lying at these shares of the field's length from a base and the other.
  float Misfit(const Site& site, int base, float near_share, float far_share) const {
    return std::abs(From(base, site) - near_share * length_) +
           std::abs(From(1 - base, site) - far_share * length_) / 2;
  }

  // The cheapest first, and no two of them side by side.
  std::vector<Site> Shortlist(const auto& cost_of, size_t count = kShortlist) const {
    constexpr float kApartMeters = 3;
    std::vector<Site> ranked = sites_;
    for (Site& site : ranked) site.cost += cost_of(site);
    std::ranges::stable_sort(ranked, {}, &Site::cost);
    std::vector<Site> best;
    for (size_t i = 0; i < ranked.size() && best.size() < count; ++i) {
      const auto is_beside = [&](const Site& other) {
        return Distance(other.at.position, ranked[i].at.position) < kApartMeters;
      };
      if (std::ranges::none_of(best, is_beside)) best.push_back(ranked[i]);
    }
    return best;
  }
  Site Best(const auto& cost_of) const { return Shortlist(cost_of, 1).front(); }

  // As far from one base as from the other. With a share over a half, it is off to one side.
  Site Middle(float share = 0.5F) const {
    return Best([&](const Site& site) {
      return 4 * std::abs(From(0, site) - From(1, site)) + Misfit(site, 0, share, share);
    });
  }

  // One for each base, each as far from its own base, the other and a third place as its twin is.
  SitePair Twins(float near_share, float far_share, NavPoint third, float third_share) const {
    const TravelMap middle(level_, third);
    const auto shortlist = [&](int base) {
      return Shortlist([&](const Site& site) {
        return Misfit(site, base, near_share, far_share) +
               std::abs(middle.To(site) - third_share * length_);
      });
    };
    return BestPair(shortlist(0), shortlist(1), [&](const Site& a, const Site& b) {
      return 4 * std::abs(From(0, a) - From(1, b)) + 3 * std::abs(From(1, a) - From(0, b)) +
             2 * std::abs(middle.To(a) - middle.To(b)) + CostOfSight(a.at, b.at);
    });
  }

  // So that one place cannot be fought for from another.
  float CostOfSight(NavPoint a, NavPoint b) const {
    constexpr float kInSightCost = 25;
    return level_.bvh().Occluded(Raised(a.position, kBakedEyeMeters),
                                 Raised(b.position, kBakedHeadMeters))
               ? 0
               : kInSightCost;
  }

  static SitePair BestPair(const std::vector<Site>& firsts, const std::vector<Site>& seconds,
                           const auto& cost_of) {
    SitePair best{firsts.front().at, seconds.front().at};
    float least = kInfinity;
    for (const Site& a : firsts) {
      for (const Site& b : seconds) {
        const float cost = a.cost + b.cost + cost_of(a, b);
        if (cost >= least) continue;
        least = cost;
        best = {a.at, b.at};
      }
    }
    return best;
  }

 private:
  bool IsBesideABlocker(Vec3 point) const {
    constexpr float kClearMeters = 2;
    return std::ranges::any_of(level_.blocker_boxes(), [&](const UprightBox& box) {
      return Distance(box.NearestTo(point), point) < kClearMeters;
    });
  }

  const Level& level_;
  std::array<TravelMap, 2> from_;
  float length_;
  std::vector<Site> sites_;
};

}  // namespace

absl::StatusOr<SitePair> PlaceBases(const Level& level, int island) {
  ASSIGN_OR_RETURN(const SitePair ends, FarEnds(level, island));
  const Battlefield field(level, ends);
  if (field.length() <= kLongestFieldMeters || !field.Check().ok()) return ends;

  const TravelMap middle(level, field.Middle().at);
  const float share = (1 - kLongestFieldMeters / field.length()) / 2;
  const auto shortlist = [&](int end) {
    return field.Shortlist([&](const Site& site) {
      return std::abs(middle.To(site) - kLongestFieldMeters / 2) +
             field.Misfit(site, end, share, 1 - share) / 2;
    });
  };
  return Battlefield::BestPair(shortlist(0), shortlist(1), [&](const Site& a, const Site& b) {
    return std::abs(middle.To(a) - middle.To(b)) + field.CostOfSight(a.at, b.at);
  });
}

absl::StatusOr<std::array<NavPoint, 3>> PlaceAreasToHold(const Level& level,
                                                         const SitePair& bases) {
  const Battlefield field(level, bases);
  RETURN_IF_ERROR(field.Check());
  // They make a triangle. In a row they would make one front, with nothing to decide.
  const NavPoint middle = field.Middle(0.6F).at;
  const SitePair homes = field.Twins(0.3F, 0.8F, middle, 0.5F);
  return std::array{homes[0], middle, homes[1]};
}

absl::StatusOr<SitePair> PlaceFlags(const Level& level, const SitePair& bases) {
  const Battlefield field(level, bases);
  RETURN_IF_ERROR(field.Check());
  return field.Twins(0.3F, 0.85F, field.Middle().at, 0.35F);
}

absl::StatusOr<SitePair> PlaceBombSites(const Level& level, const SitePair& bases) {
  const Battlefield field(level, bases);
  RETURN_IF_ERROR(field.Check());
  // A little nearer to the attackers. Halfway, most rounds end in one fight before anyone plants.
  const std::vector<Site> sites = field.Shortlist(
      [&](const Site& site) { return field.Misfit(site, 1, 0.68F, 0.52F); }, 4 * kShortlist);
  return Battlefield::BestPair(sites, sites, [&](const Site& a, const Site& b) {
    const float too_near = field.length() / 2 - Distance(a.at.position, b.at.position);
    return 2 * std::max(too_near, 0.0F) + std::abs(field.From(0, a) - field.From(0, b)) +
           std::abs(field.From(1, a) - field.From(1, b)) + field.CostOfSight(a.at, b.at);
  });
}

}  // namespace enfilade
