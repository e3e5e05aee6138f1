#include "core/mind/positions/hiding.h"

#include <algorithm>
#include <vector>

#include "core/mind/navigation/danger.h"
#include "core/mind/navigation/tactical_route.h"
#include "core/mind/navigation/workspace.h"
#include "core/mind/navigation/zones.h"
#include "core/mind/positions/positions.h"
#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

constexpr float kSquareOnCosine = 0.5F;
// A place with no view counts as this much farther away.
constexpr float kBlindPlaceMeters = 6;
constexpr int kMostPlacesChecked = 12;
constexpr float kPostSpacingMeters = 2;

bool IsHiddenAt(const Soldier& soldier, Vec3 feet, Vec3 threat, float spare_meters = 0) {
  const float head_meters = soldier.archetype.body.crouch_height_meters * kHeadShare;
  return !IsSeenFrom(soldier, threat, Raised(feet, head_meters), spare_meters);
}

// The best few candidates, best first.
std::span<const PositionCandidate> BestCandidates(std::vector<PositionCandidate>& candidates) {
  const auto count = std::min<std::ptrdiff_t>(std::ssize(candidates), kMostPlacesChecked);
  std::ranges::partial_sort(
      candidates, candidates.begin() + count, std::greater(),
      [](const PositionCandidate& one) { return std::tuple(one.score, one.point, one.cover); });
  return std::span(candidates).first(count);
}

void AddCoversFacing(const Soldier& soldier, Vec3 center, float radius_meters, Vec3 threat) {
  const CoverMap& covers = soldier.covers();
  covers.grid().ForEachNear(Flat(center), radius_meters, [&](const auto& entry) {
    const CoverSpot& spot = covers[entry.id];
    if (!FacesThreat(spot, threat) || !soldier.MayStandAt(spot.hide.position)) return;
    soldier.workspace.candidates.push_back({.at = spot.hide,
                                            .point = spot.point,
                                            .cover = entry.id,
                                            .score = -Distance(center, spot.hide.position)});
  });
}

void AddBlindGround(const Soldier& soldier, float radius_meters, Vec3 threat) {
  const Terrain& terrain = soldier.terrain();
  terrain.grid().ForEachNear(Flat(soldier.position()), radius_meters, [&](const auto& entry) {
    const NavPoint& at = terrain[entry.id].at;
    if (TableShows(terrain.CrouchingExposure(entry.id), at.position, threat) ||
        !soldier.MayStandAt(at.position))
      return;
    const float meters = Distance(soldier.position(), at.position) + kBlindPlaceMeters;
    soldier.workspace.candidates.push_back({.at = at, .point = entry.id, .score = -meters});
  });
}

bool HasElbowRoom(const PostQuery& query, Vec3 position) {
  return std::ranges::none_of(
      query.taken, [&](Vec3 taken) { return Distance(taken, position) < kPostSpacingMeters; });
}

// Whether `to` can be walked to from `from`, straight or round one corner of the cover.
bool IsShortWalk(const Soldier& soldier, NavPoint from, const Cover& cover) {
  if (soldier.CanWalk(from, cover.hide.position) || soldier.CanWalk(from, cover.fire.position))
    return true;
  constexpr float kBehindMeters = 3;
  const NavPoint behind = soldier.Walk(cover.hide, -cover.facing * kBehindMeters).end;
  return soldier.CanWalk(from, behind.position);
}

// Abreast of the centre, as seen from the threat, and with a view of it if there is one.
NavPoint OpenPost(const Soldier& soldier, const PostQuery& query) {
  const Vec2 aside = Perpendicular(Normalized(Flat(query.threat - query.center.position)));
  std::optional<NavPoint> blind;
  for (const float steps : {0.0F, 1.0F, -1.0F, 2.0F, -2.0F, 3.0F, -3.0F}) {
    const Vec2 offset = aside * (steps * 1.5F * kPostSpacingMeters);
    const NavPoint at = soldier.Walk(query.center, offset).end;
    if (!HasElbowRoom(query, at.position) || !soldier.MayStandAt(at.position)) continue;
    if (soldier.IsClear(FiringEye(soldier, {at}), Raised(query.threat, kBakedHeadMeters)))
      return at;
    if (!blind) blind = at;
  }
  if (blind) return *blind;
  // In a passage there is room only behind.
  const float behind_meters = kPostSpacingMeters * static_cast<float>(query.taken.size() % 4);
  const Vec2 back = Normalized(Flat(query.center.position - query.threat)) * behind_meters;
  return soldier.Walk(query.center, back).end;
}

}  // namespace

bool FacesThreat(const Cover& cover, Vec3 threat) {
  return Dot(cover.facing, Normalized(Flat(threat - cover.hide.position))) > kSquareOnCosine;
}

bool IsClaimedByFriend(const Soldier& soldier, Vec3 position, float reach_meters) {
  bool claimed = false;
  soldier.blackboard.ForEachNear(position, reach_meters, [&](const Teammate& teammate) {
    claimed =
        claimed || (teammate.slot != soldier.self.slot &&
                    Distance(teammate.announcement.destination.position, position) < kClaimMeters);
  });
  return claimed;
}

std::optional<Place> FindHidingPlace(const Soldier& soldier, Vec3 threat, float range_meters) {
  soldier.workspace.candidates.clear();
  AddCoversFacing(soldier, soldier.position(), range_meters, threat);
  AddBlindGround(soldier, range_meters, threat);

  const Danger danger(soldier, RiskMode::kTable);
  TacticalSearch& search = soldier.workspace.tactical_search;
  const PointId start = soldier.PointNear(soldier.here());
  search.BeginFlood(start, range_meters);
  std::optional<Place> best;
  float best_score = -kInfinity;
  for (const PositionCandidate& candidate : BestCandidates(soldier.workspace.candidates)) {
    const Vec3 position = candidate.at.position;
    if (candidate.score <= best_score) break;
    if (!IsHiddenAt(soldier, position, threat, soldier.archetype.body.radius_meters) ||
        IsClaimedByFriend(soldier, position))
      continue;
    float detour_meters = 0;
    if (!IsPlainWalk(soldier, danger, position)) {
      if (start == kNoPoint) continue;
      const ReachedPoint* reached = search.Reach(soldier, danger, candidate.point);
      if (reached == nullptr) continue;
      detour_meters = std::max(reached->meters - Distance(soldier.position(), position), 0.0F);
    }
    constexpr float kTurningBackMeters = 6;
    detour_meters += kTurningBackMeters * soldier.TurningBack(position);
    if (candidate.score - detour_meters <= best_score) continue;
    best_score = candidate.score - detour_meters;
    best = {candidate.at, candidate.cover};
  }
  return best;
}

NavPoint PickBoltHole(const Soldier& soldier, float range_meters) {
  constexpr int kTries = 6;
  constexpr float kShortestDashMeters = 4;
  Random dice = soldier.Dice("bolt");
  NavPoint best = soldier.here();
  float best_score = -kInfinity;
  for (int attempt = 0; attempt < kTries; ++attempt) {
    const Vec2 dash = dice.Direction() * range_meters;
    const WalkResult walk = soldier.Walk(soldier.here(), dash);
    const NavPoint end = IntoZone(soldier, walk.end);
    const PointId point = soldier.PointNear(end);
    const float exposure =
        point == kNoPoint ? 1 : static_cast<float>(soldier.terrain()[point].exposure) / 255;
    const float length = Clamp01(Distance(soldier.position(), end.position) / kShortestDashMeters);
    const float score = 3 * length + (walk.blocked ? 1 : 0) - exposure;
    if (score <= best_score) continue;
    best_score = score;
    best = end;
  }
  return best;
}

Place FindPost(const Soldier& soldier, const PostQuery& query) {
  soldier.workspace.candidates.clear();
  AddCoversFacing(soldier, query.center.position, query.radius_meters, query.threat);
  std::erase_if(soldier.workspace.candidates, [&](const PositionCandidate& one) {
    return !HasElbowRoom(query, one.at.position);
  });
  const Vec3 head = Raised(query.threat, kBakedHeadMeters);
  for (const PositionCandidate& candidate : BestCandidates(soldier.workspace.candidates)) {
    const Place place{candidate.at, candidate.cover};
    if (IsHiddenAt(soldier, place.at.position, query.threat) &&
        soldier.IsClear(FiringEye(soldier, place), head) &&
        IsShortWalk(soldier, query.center, soldier.covers()[place.cover]) &&
        !IsClaimedByFriend(soldier, place.at.position))
      return place;
  }
  return {OpenPost(soldier, query)};
}

Vec3 FiringEye(const Soldier& soldier, const Place& place) {
  const Vec3 feet =
      place.cover == kNoCover ? place.at.position : soldier.covers()[place.cover].fire.position;
  return Raised(feet, soldier.archetype.body.height_meters * kEyeShare);
}

bool IsSeenFrom(const Soldier& soldier, Vec3 onlooker, Vec3 head, float spare_meters) {
  const Vec3 eye = Raised(onlooker, kBakedEyeMeters);
  const Vec3 side = Lift(Perpendicular(Normalized(Flat(head - onlooker)))) * spare_meters;
  return soldier.IsClear(eye, head) || (spare_meters > 0 && (soldier.IsClear(eye, head + side) ||
                                                             soldier.IsClear(eye, head - side)));
}

}  // namespace enfilade
