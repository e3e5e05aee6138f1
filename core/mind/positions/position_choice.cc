#include "core/mind/positions/position_choice.h"

#include <algorithm>

#include "core/base/system/prefetch.h"
#include "core/mind/navigation/tactical_route.h"
#include "core/mind/navigation/zones.h"
#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

// The exposure table ranks the places, and rays confirm at most this many of them.
constexpr int kMostConfirmations = 4;
// The table knows nothing of friends in the lane, so a soldier with no shot has to look harder.
constexpr int kMostConfirmationsWithNoShot = 10;

constexpr size_t kOpenPlacesWithShot = 24;
constexpr size_t kOpenPlacesWithNoShot = 44;

// One soldier's choice of position.
class Chooser {
 public:
  Chooser(const Soldier& soldier, const Contact& target, FightMood mood, PointId start)
      : soldier_(soldier),
        behavior_(soldier.behavior),
        position_(soldier.mind.position),
        takes_cover_(soldier.HasSkillIn(soldier.context.ai.cover_skills)),
        danger_(soldier, RiskMode::kTable),
        scorer_(soldier, target, danger_, mood),
        search_(soldier.workspace.tactical_search),
        start_(start) {}

  // Nothing if no place in reach is acceptable.
  std::optional<PositionCandidate> Choose() {
    PositionCandidate present = Present();
    Appraisal appraisal = scorer_.Estimate(present, nullptr);
    if (appraisal.rejection.empty()) appraisal = Confirm(present);
    if (!appraisal.rejection.empty() && present.cover != kNoCover) {
      // The cover is flanked, so the spot is scored as open ground.
      present = Here();
      appraisal = scorer_.Estimate(present, nullptr);
      if (appraisal.rejection.empty()) appraisal = Confirm(present);
    }
    const bool usable = appraisal.rejection.empty();
    const bool committed = IsInHoldTime(soldier_);
    const bool relied_on = appraisal.has_shot && IsReliedOn();
    // A flanker who is in place waits for the others, or the flank would be given up half made.
    const bool on_flank = position_.assigned && soldier_.mind.assignment.role == Role::kFlank;
    const bool holding = on_flank || (appraisal.has_shot && present.held && committed) ||
                         (relied_on && (present.cover != kNoCover || IsCoveringRetreat()));
    if (usable && holding && soldier_.why == nullptr) return present;

    GatherCandidates(appraisal.has_shot);
    scorer_.EstimateStraightWays(soldier_.workspace.candidates, danger_.RiskAt(start_));
    search_.BeginFlood(start_, std::max(behavior_.open_move_meters, behavior_.cover_move_meters));
    const float margin = appraisal.has_shot || present.held ? behavior_.switch_margin : 0;
    const std::optional<PositionCandidate> better =
        BestAbove(usable ? appraisal.score + margin : -kInfinity,
                  appraisal.has_shot ? kMostConfirmations : kMostConfirmationsWithNoShot);
    const bool stays = usable && (holding || (relied_on && better && better->cover == kNoCover));
    if (better && !stays) return better;
    return usable ? std::optional(present) : std::nullopt;
  }

  // The way to the place chosen, if a search has found it already. Otherwise empty.
  std::vector<NavPoint> WayTo(const PositionCandidate& choice) const {
    if (!best_is_indirect_ || choice.travel_meters == 0 || behavior_.risk_mode != RiskMode::kTable)
      return {};
    return WaypointsAlong(soldier_, danger_, search_.WayTo(choice.point), choice.at);
  }

 private:
  // A soldier who covers a bound may move only to get into cover. That holds while friends are
  // crossing, and all through a retreat.
  bool IsReliedOn() const {
    const Assignment& assignment = soldier_.mind.assignment;
    return assignment.relied_on || assignment.retreating;
  }

  // A soldier who covers retreating friends does not move at all, even to get into cover.
  bool IsCoveringRetreat() const {
    return soldier_.mind.assignment.relied_on && soldier_.mind.assignment.retreating;
  }

  PositionCandidate Here() const { return {.at = soldier_.here(), .point = start_}; }

  PositionCandidate Present() const {
    if (!position_.chosen) return Here();
    PointId point =
        position_.cover != kNoCover ? soldier_.covers()[position_.cover].point : position_.point;
    if (point == kNoPoint) point = soldier_.PointNear(position_.at);
    if (point == kNoPoint) return Here();
    PositionCandidate held{
        .at = position_.at, .point = point, .cover = position_.cover, .held = true};
    // The rest of the way to a held position is free, or the soldier would turn back halfway.
    const bool near = Distance(soldier_.position(), position_.at.position) < 2;
    return near || soldier_.mind.navigator.under_way() ? held : Here();
  }

  float ReachFor(const PositionCandidate& candidate) const {
    const bool special =
        candidate.cover != kNoCover || scorer_.IsFiringPoint(candidate.at.position);
    return special ? behavior_.cover_move_meters : behavior_.open_move_meters;
  }

  void Consider(const PositionCandidate& candidate, float reach_meters) {
    if (DistanceSquared(soldier_.position(), candidate.at.position) <= Square(reach_meters) &&
        scorer_.FaultOf(candidate).empty())
      soldier_.workspace.candidates.push_back(candidate);
  }

  // Open ground is much alike, so where there is plenty an even sample will do. Each second has
  // a sample of its own, so no place is missed for long.
  std::span<const PointId> SampleOfOpenGround(size_t most) const {
    std::vector<PointId>& ids = soldier_.workspace.nearby;
    const size_t count = soldier_.terrain()
                             .grid()
                             .SelectNear(Flat(soldier_.position()), behavior_.open_move_meters, ids)
                             .size();
    const size_t stride = (count + most - 1) / most;
    if (stride <= 1) return {ids.data(), count};
    size_t kept = 0;
    for (size_t i = soldier_.now() / soldier_.rate().hertz % stride; i < count; i += stride)
      ids[kept++] = ids[i];
    return {ids.data(), kept};
  }

  void GatherCandidates(bool has_shot) {
    soldier_.workspace.candidates.clear();
    const Vec2 here = Flat(soldier_.position());
    const Terrain& terrain = soldier_.terrain();
    // A soldier runs this once a second at most, so the places are seldom in the cache.
    const CoverMap& covers = soldier_.covers();
    std::span<const CoverId> spots;
    if (takes_cover_)
      spots = covers.grid().SelectNear(here, behavior_.cover_move_meters,
                                       soldier_.workspace.nearby_covers);
    for (const CoverId id : spots) Prefetch(covers[id]);
    VisitWithPrefetch(
        SampleOfOpenGround(has_shot ? kOpenPlacesWithShot : kOpenPlacesWithNoShot),
        [&](PointId id) { PrefetchLine(&terrain[id]); },
        [&](PointId id) {
          Consider({.at = terrain[id].at, .point = id}, behavior_.open_move_meters);
        });
    for (const NavPoint& hint : soldier_.context.ai.markup.firing_points) {
      if (Distance(hint.position, soldier_.position()) > behavior_.cover_move_meters) continue;
      const PointId point = soldier_.PointNear(hint);
      if (point != kNoPoint) Consider({.at = hint, .point = point}, behavior_.cover_move_meters);
    }
    for (const CoverId id : spots) {
      const CoverSpot& spot = covers[id];
      const size_t count = soldier_.workspace.candidates.size();
      if (id != position_.cover) Consider({spot.hide, spot.point, id}, behavior_.cover_move_meters);
      if (soldier_.workspace.candidates.size() == count) continue;
      PrefetchLine(&terrain[spot.point]);
      PrefetchLine(&terrain[spot.fire_point]);
    }
  }

  // Finds the way to a place that is not a straight walk away. All such places share one search.
  bool FindIndirectWay(PositionCandidate& candidate) {
    const ReachedPoint* reached = search_.Reach(soldier_, danger_, candidate.point);
    if (reached == nullptr || reached->meters > ReachFor(candidate)) return false;
    candidate.travel_meters = std::max(reached->meters, candidate.travel_meters);
    candidate.danger_seconds = reached->cost_seconds - reached->meters * seconds_per_meter_;
    return true;
  }

  // Confirms the best estimates in turn, until none that is left could win.
  std::optional<PositionCandidate> BestAbove(float score_to_beat, int most_confirmations) {
    std::vector<PositionCandidate>& candidates = soldier_.workspace.candidates;
    const auto rank = [](const PositionCandidate& one) {
      return std::tuple(one.score, one.point, one.cover);
    };
    if (soldier_.why == nullptr) {
      std::erase_if(candidates,
                    [&](const PositionCandidate& one) { return one.score <= score_to_beat; });
    }
    std::ranges::make_heap(candidates, {}, rank);

    std::optional<PositionCandidate> best;
    int confirmations = 0;
    while (!candidates.empty() && candidates.front().score > score_to_beat &&
           confirmations < most_confirmations) {
      std::ranges::pop_heap(candidates, {}, rank);
      PositionCandidate candidate = candidates.back();
      candidates.pop_back();
      if (scorer_.IsClaimed(candidate)) {
        Record(candidate, "a friend has claimed it");
        continue;
      }
      // Rays are far cheaper than a search, so they go first.
      const Appraisal if_straight = scorer_.Confirm(candidate, nullptr);
      const bool promising = if_straight.rejection.empty() && if_straight.score > score_to_beat;
      const bool detour = promising && !IsPlainWalk(soldier_, danger_, candidate.at.position);
      if (detour && best && (candidate.cover == kNoCover || best->cover != kNoCover)) {
        Record(candidate, "the way there is not straight, and a good place has been found");
        continue;
      }
      if (detour && !FindIndirectWay(candidate)) {
        Record(candidate, "the way there is too long, or passes an enemy");
        continue;
      }
      const Appraisal appraisal =
          detour || soldier_.why != nullptr ? Confirm(candidate) : if_straight;
      // A rejected place is cheap to test, so it does not count towards the limit.
      if (!appraisal.rejection.empty()) continue;
      ++confirmations;
      if (appraisal.score <= score_to_beat) continue;
      score_to_beat = appraisal.score;
      best = candidate;
      best_is_indirect_ = detour;
    }
    for (const PositionCandidate& rest : candidates)
      Record(rest, "its estimate was too low to be checked");
    return best;
  }

  Appraisal Confirm(const PositionCandidate& candidate) const {
    if (soldier_.why == nullptr) return scorer_.Confirm(candidate, nullptr);
    PositionRecord record{candidate.at.position};
    const Appraisal appraisal = scorer_.Confirm(candidate, &record.terms);
    record.score = appraisal.score;
    if (appraisal.rejection.empty()) {
      soldier_.why->positions.push_back(std::move(record));
    } else {
      Record(candidate, appraisal.rejection);
    }
    return appraisal;
  }

  void Record(const PositionCandidate& candidate, std::string_view rejection) const {
    if (soldier_.why == nullptr) return;
    PositionRecord record{.position = candidate.at.position, .rejection = rejection};
    record.score = scorer_.Estimate(candidate, &record.terms).score;
    soldier_.why->positions.push_back(std::move(record));
  }

  const Soldier& soldier_;
  const BehaviorRules& behavior_;
  const Position& position_;
  const bool takes_cover_;
  const Danger danger_;
  const PositionScorer scorer_;
  TacticalSearch& search_;
  const PointId start_;
  bool best_is_indirect_ = false;
  const float seconds_per_meter_ = 1 / std::max(soldier_.archetype.body.run_speed, 0.1F);
};

}  // namespace

bool IsInHoldTime(const Soldier& soldier) {
  return soldier.now() - soldier.mind.position.chosen_tick < soldier.behavior.hold_ticks;
}

PlaceAndWay BestPosition(const Soldier& soldier, const Contact& target, FightMood mood) {
  const Position& held = soldier.mind.position;
  const bool is_there =
      held.point != kNoPoint && Distance(held.at.position, soldier.position()) < 0.7F;
  const PointId start = is_there ? held.point : soldier.PointNear(soldier.here());
  if (start != kNoPoint) {
    Chooser chooser(soldier, target, mood, start);
    if (const std::optional<PositionCandidate> place = chooser.Choose())
      return {*place, chooser.WayTo(*place)};
  }
  return {{.at = IntoZone(soldier, soldier.here())}};
}

}  // namespace enfilade
