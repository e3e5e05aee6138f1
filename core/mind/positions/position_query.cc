#include "core/mind/positions/position_query.h"

#include <algorithm>
#include <array>
#include <tuple>

#include "core/mind/navigation/tactical_route.h"
#include "core/mind/positions/hiding.h"
#include "core/mind/positions/position_scores.h"

namespace enfilade {
namespace {

// The way there may be this many times as long as the radius of the search.
constexpr float kMostDetourFactor = 1.6F;
constexpr int kMostPlacesScored = 16;

class QueryRunner {
 public:
  QueryRunner(const Soldier& soldier, const PositionQuery& query, const Contact& mark)
      : soldier_(soldier),
        query_(query),
        danger_(soldier, RiskMode::kTable),
        scorer_(soldier, mark, danger_, {}) {}

  // Tries the best estimates in turn, until none that is left could win.
  std::optional<PositionRecord> Run(PointId start) {
    const float reach_meters = Distance(soldier_.position(), query_.center) + query_.within_meters;
    soldier_.workspace.tactical_search.BeginFlood(start, kMostDetourFactor * reach_meters);
    std::optional<PositionRecord> best;
    int scored = 0;
    for (PositionCandidate& candidate : Gather()) {
      if (scored == kMostPlacesScored || (best && candidate.score <= best->score)) break;
      PositionRecord record{.position = candidate.at.position,
                            .score = candidate.score,
                            .rejection = FaultOf(candidate)};
      if (record.rejection.empty()) {
        // Cover that is no use against the target is scored again as open ground.
        if (!scorer_.Confirm(candidate, nullptr).rejection.empty()) candidate.cover = kNoCover;
        record.score = scorer_.Confirm(candidate, &record.terms).score;
        ++scored;
        if (!best || record.score > best->score) best = record;
      }
      if (soldier_.why != nullptr) soldier_.why->positions.push_back(std::move(record));
    }
    return best;
  }

 private:
  // Best first. The way to each is taken to be straight.
  std::vector<PositionCandidate>& Gather() const {
    std::vector<PositionCandidate>& candidates = soldier_.workspace.candidates;
    candidates.clear();
    const auto add = [&](PositionCandidate candidate) {
      if (Distance(candidate.at.position, query_.center) > query_.within_meters) return;
      candidate.travel_meters = Distance(soldier_.position(), candidate.at.position);
      if (!scorer_.Estimate(candidate, nullptr).rejection.empty()) candidate.cover = kNoCover;
      const Appraisal appraisal = scorer_.Estimate(candidate, nullptr);
      candidate.score = appraisal.score;
      if (appraisal.rejection.empty()) candidates.push_back(candidate);
    };
    const Terrain& terrain = soldier_.terrain();
    const CoverMap& covers = soldier_.covers();
    terrain.grid().ForEachNear(Flat(query_.center), query_.within_meters,
                               [&](const auto& entry) { add({terrain[entry.id].at, entry.id}); });
    covers.grid().ForEachNear(Flat(query_.center), query_.within_meters, [&](const auto& entry) {
      add({covers[entry.id].hide, covers[entry.id].point, entry.id});
    });
    std::ranges::sort(candidates, std::greater(), [](const PositionCandidate& one) {
      return std::tuple(one.score, -one.travel_meters, one.point, one.at.position.x,
                        one.at.position.z, one.cover);
    });
    return candidates;
  }

  // Tests more than one ray, since a body is wide and stops a little short of its goal.
  bool Shows(Vec3 place, Vec3 onlooker) const {
    const BodyRules& body = soldier_.archetype.body;
    const Vec3 head = Raised(
        place, (query_.crouching ? body.crouch_height_meters : body.height_meters) * kHeadShare);
    return IsSeenFrom(soldier_, onlooker, head, 2 * body.radius_meters);
  }

  // Empty if the place is acceptable. Then the length and danger of the way there are filled in.
  std::string_view FaultOf(PositionCandidate& candidate) const {
    const Vec3 place = candidate.at.position;
    const auto is_near = [&](const Contact& contact) {
      return Distance(contact.position, place) < query_.keep_away_meters;
    };
    const auto is_in_view = [&](Vec3 feet) {
      return soldier_.IsClear(Raised(place, kBakedEyeMeters), Raised(feet, kBakedHeadMeters));
    };
    if (std::ranges::any_of(soldier_.mind.beliefs.contacts, is_near)) return "an enemy is near it";
    if (std::ranges::any_of(query_.hidden_from, [&](Vec3 feet) { return Shows(place, feet); }))
      return "it is not hidden";
    if (!std::ranges::all_of(query_.in_view_of, is_in_view)) return "it is not in view";
    if (scorer_.IsClaimed(candidate)) return "a friend has claimed it";
    const ReachedPoint* reached =
        soldier_.workspace.tactical_search.Reach(soldier_, danger_, candidate.point);
    if (reached == nullptr)
      return IsPlainWalk(soldier_, danger_, place)
                 ? ""
                 : "the way there is too long, or passes an enemy";
    if (!IsPlainWalk(soldier_, danger_, place)) candidate.travel_meters = reached->meters;
    candidate.danger_seconds = reached->cost_seconds - soldier_.RunSeconds(reached->meters);
    return "";
  }

  const Soldier& soldier_;
  const PositionQuery& query_;
  const Danger danger_;
  const PositionScorer scorer_;
};

}  // namespace

std::span<const NamedWeight> NamedWeights() {
  static constexpr auto kWeights =
      std::to_array<NamedWeight>({{"range", &BehaviorRules::range_weight},
                                  {"enemy_distance", &BehaviorRules::enemy_distance_weight},
                                  {"nearness", &BehaviorRules::nearness_weight},
                                  {"turning_back", &BehaviorRules::turning_back_weight},
                                  {"route_safety", &BehaviorRules::route_safety_weight},
                                  {"other_threats", &BehaviorRules::other_threats_weight},
                                  {"flank_front", &BehaviorRules::flank_front},
                                  {"flank_side", &BehaviorRules::flank_side},
                                  {"flank_rear", &BehaviorRules::flank_rear},
                                  {"grenades", &BehaviorRules::grenade_weight},
                                  {"exposure", &BehaviorRules::exposure_weight},
                                  {"overlook", &BehaviorRules::overlook_weight},
                                  {"choke", &BehaviorRules::choke_weight},
                                  {"opening", &BehaviorRules::opening_weight},
                                  {"line_of_fire", &BehaviorRules::target_visibility_weight},
                                  {"firing_point", &BehaviorRules::firing_point_weight},
                                  {"crossfire", &BehaviorRules::crossfire_weight},
                                  {"cover", &BehaviorRules::cover_weight},
                                  {"partial_cover", &BehaviorRules::partial_cover_weight},
                                  {"pinned", &BehaviorRules::pinned_weight},
                                  {"spacing", &BehaviorRules::spacing_weight},
                                  {"dead_friends", &BehaviorRules::dead_friend_weight},
                                  {"out_of_lanes", &BehaviorRules::lane_weight}});
  return kWeights;
}

std::optional<PositionRecord> FindBestPosition(const Soldier& soldier, const PositionQuery& query) {
  const PointId start = soldier.PointNear(soldier.here());
  if (start == kNoPoint) return std::nullopt;
  BehaviorRules weights = query.weights;
  weights.cover_move_meters = weights.open_move_meters =
      Distance(soldier.position(), query.center) + query.within_meters;
  const Soldier weigher{soldier.context,    soldier.archetype, weights,      soldier.self,
                        soldier.blackboard, soldier.faction,   soldier.mind, soldier.activity,
                        soldier.intent,     soldier.workspace, soldier.why,  soldier.target,
                        soldier.zone};
  // With no target, the terms that need one are measured against what the filters name.
  Contact mark{.position = query.center, .aim_height_meters = kBakedEyeMeters};
  if (!query.hidden_from.empty()) mark.position = query.hidden_from.front();
  if (!query.in_view_of.empty()) mark.position = query.in_view_of.front();
  return QueryRunner(weigher, query, soldier.target != nullptr ? *soldier.target : mark).Run(start);
}

}  // namespace enfilade
