#include "core/mind/positions/refuge.h"

#include "core/mind/navigation/danger.h"
#include "core/mind/navigation/workspace.h"
#include "core/mind/navigation/zones.h"
#include "core/mind/positions/hiding.h"
#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

constexpr size_t kMostRefugesTried = 40;
// The route to a refuge may be this many times as long as the radius of the search.
constexpr float kRefugeDetourFactor = 1.6F;
// A metre farther from the enemy is worth this much of a metre's run.
constexpr float kWorthOfDistance = 0.5F;

}  // namespace

RefugeSearch::RefugeSearch(const Soldier& soldier, float radius_meters, float keep_away_meters)
    : soldier_(soldier), radius_meters_(radius_meters), keep_away_meters_(keep_away_meters) {
  for (const Contact& contact : soldier.mind.beliefs.contacts) threats_.push_back(contact.position);
}

std::optional<Vec3> RefugeSearch::NearestThreat(Vec3 position) const {
  if (threats_.empty()) return std::nullopt;
  return *std::ranges::min_element(threats_, {},
                                   [&](Vec3 threat) { return DistanceSquared(threat, position); });
}

float RefugeSearch::MetersToThreat(Vec3 position) const {
  const std::optional<Vec3> threat = NearestThreat(position);
  return threat ? Distance(*threat, position) : keep_away_meters_ + radius_meters_;
}

std::string_view RefugeSearch::FaultOf(Vec3 place) const {
  if (!soldier_.MayStandAt(place)) return "outside its zone";
  if (MetersToThreat(place) < keep_away_meters_) return "an enemy is near it";
  const Vec3 head = Raised(place, soldier_.archetype.body.crouch_height_meters * kHeadShare);
  const auto sees = [&](Vec3 threat) {
    return IsSeenFrom(soldier_, threat, head, soldier_.archetype.body.radius_meters);
  };
  return std::ranges::any_of(threats_, sees) ? "an enemy can see it" : "";
}

bool RefugeSearch::IsTooNearOnTheWay(Vec3 point) const {
  constexpr float kGridSlackMeters = 1.5F;
  return std::ranges::any_of(threats_, [&](Vec3 threat) {
    return Distance(threat, point) <
           std::min(keep_away_meters_, Distance(threat, soldier_.position()) - kGridSlackMeters);
  });
}

std::optional<NavPoint> RefugeSearch::BestOfCandidates(PointId start) const {
  std::vector<PositionCandidate>& candidates = soldier_.workspace.candidates;
  for (PositionCandidate& candidate : candidates) {
    const Vec3 place = candidate.at.position;
    candidate.score =
        kWorthOfDistance * MetersToThreat(place) - Distance(soldier_.position(), place);
  }
  std::ranges::sort(candidates, std::greater(), [](const PositionCandidate& one) {
    return std::tuple(one.score, one.point, one.at.position.x);
  });
  if (candidates.size() > kMostRefugesTried) candidates.resize(kMostRefugesTried);

  const Danger danger(soldier_, RiskMode::kTable);
  TacticalSearch& search = soldier_.workspace.tactical_search;
  search.BeginFlood(start, kRefugeDetourFactor * radius_meters_);
  const auto fault_of = [&](const PositionCandidate& candidate) -> std::string_view {
    if (const std::string_view fault = FaultOf(candidate.at.position); !fault.empty()) return fault;
    if (IsClaimedByFriend(soldier_, candidate.at.position)) return "a friend has claimed it";
    const bool passes_enemy =
        search.Reach(soldier_, danger, candidate.point) == nullptr ||
        std::ranges::any_of(search.WayTo(candidate.point), [&](const ReachedPoint& step) {
          return IsTooNearOnTheWay(soldier_.terrain()[step.point].at.position);
        });
    return passes_enemy ? "the way there passes an enemy, or is too long" : "";
  };
  for (const PositionCandidate& candidate : candidates) {
    const std::string_view fault = fault_of(candidate);
    if (soldier_.why != nullptr) {
      soldier_.why->positions.push_back({.position = candidate.at.position,
                                         .score = candidate.score,
                                         .chosen = fault.empty(),
                                         .rejection = fault});
    }
    if (fault.empty()) return candidate.at;
  }
  return std::nullopt;
}

std::optional<NavPoint> RefugeSearch::Find() const {
  const Terrain& terrain = soldier_.terrain();
  const PointId start = soldier_.PointNear(soldier_.here());
  if (start == kNoPoint) return std::nullopt;

  std::vector<PositionCandidate>& candidates = soldier_.workspace.candidates;
  candidates.clear();
  for (const NavPoint& place : soldier_.context.ai.markup.flee_points) {
    if (Distance(place.position, soldier_.position()) > radius_meters_) continue;
    if (const PointId point = soldier_.PointNear(place); point != kNoPoint)
      candidates.push_back({place, point});
  }
  if (const std::optional<NavPoint> marked = BestOfCandidates(start)) return marked;

  candidates.clear();
  terrain.grid().ForEachNear(Flat(soldier_.position()), radius_meters_, [&](const auto& entry) {
    const NavPoint& at = terrain[entry.id].at;
    const auto shows = [&](Vec3 threat) {
      return TableShows(terrain.CrouchingExposure(entry.id), at.position, threat);
    };
    if (soldier_.MayGoToIsland(soldier_.navmesh().IslandOf(at.poly)) &&
        MetersToThreat(at.position) >= keep_away_meters_ && std::ranges::none_of(threats_, shows))
      candidates.push_back({at, entry.id});
  });
  return BestOfCandidates(start);
}

}  // namespace enfilade
