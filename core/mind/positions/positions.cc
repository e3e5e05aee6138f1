#include "core/mind/positions/positions.h"

#include <algorithm>

#include "core/base/system/prefetch.h"
#include "core/mind/navigation/navigator.h"
#include "core/mind/navigation/tactical_route.h"
#include "core/mind/navigation/workspace.h"
#include "core/mind/navigation/zones.h"
#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

// The exposure table ranks the places, and rays confirm at most this many of them.
constexpr int kMostConfirmations = 8;
// The table knows nothing of friends in the lane, so a soldier with no shot has to look harder.
constexpr int kMostConfirmationsWithNoShot = 24;

constexpr float kClosingSpeed = 1;

FightMood UpdateMood(const Soldier& soldier, const Contact& target, Position& position) {
  const Vec2 to_me = Normalized(Flat(soldier.position() - target.position));
  if (target.visible && Dot(target.appearance.velocity, to_me) > kClosingSpeed)
    position.closing_tick = soldier.now();
  const Beliefs& beliefs = soldier.mind.beliefs;
  position.effect_tick =
      std::max({position.effect_tick, beliefs.hurt_tick, beliefs.death_seen_tick});
  return {.attracted = soldier.now() - position.closing_tick >
                       soldier.Ticks(soldier.behavior.closing_seconds),
          .pressing = soldier.now() - position.effect_tick > soldier.behavior.press_after_ticks};
}

// One soldier's choice of position. It changes nothing, so it can be run just for an explanation.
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
    const bool committed = soldier_.now() - position_.chosen_tick < behavior_.hold_ticks;
    const bool relied_on = appraisal.has_shot && IsReliedOn();
    // A flanker who is in place waits for the others, or the flank would be given up half made.
    const bool on_flank = position_.assigned && soldier_.mind.assignment.role == Role::kFlank;
    const bool holding = on_flank || (appraisal.has_shot && present.held && committed) ||
                         (relied_on && (present.cover != kNoCover || IsCoveringRetreat()));
    if (usable && holding && soldier_.why == nullptr) return present;

    GatherCandidates();
    search_.BeginFlood(start_, std::max(behavior_.open_move_meters, behavior_.cover_move_meters));
    const float margin = appraisal.has_shot || present.held ? behavior_.switch_margin : 0;
    const std::optional<PositionCandidate> better =
        BestAbove(usable ? appraisal.score + margin : -kInfinity,
                  appraisal.has_shot ? kMostConfirmations : kMostConfirmationsWithNoShot);
    const bool stays = usable && (holding || (relied_on && better && better->cover == kNoCover));
    if (better && !stays) return better;
    return usable ? std::optional(present) : std::nullopt;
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
    const PointId point = position_.cover != kNoCover ? soldier_.covers()[position_.cover].point
                                                      : soldier_.PointNear(position_.at);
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

  // At first the way there is taken to be straight.
  void Consider(PositionCandidate candidate, float risk_here) {
    candidate.travel_meters = std::max(Distance(soldier_.position(), candidate.at.position), 1.0F);
    if (candidate.travel_meters > ReachFor(candidate)) return;
    const float seconds = candidate.travel_meters * seconds_per_meter_;
    const float risk = risk_here + danger_.RiskAt(candidate.point);
    candidate.danger_seconds = behavior_.risk_cost * risk * seconds * (1 + seconds / 2);
    const Appraisal appraisal = scorer_.Estimate(candidate, nullptr);
    candidate.score = appraisal.score;
    if (appraisal.rejection.empty()) soldier_.workspace.candidates.push_back(candidate);
  }

  void GatherCandidates() {
    soldier_.workspace.candidates.clear();
    const Vec2 here = Flat(soldier_.position());
    const float risk_here = danger_.RiskAt(start_);
    const Terrain& terrain = soldier_.terrain();
    std::vector<uint32_t>& buffer = soldier_.workspace.nearby;
    // A soldier runs this only once a second, so the points are seldom in the cache.
    VisitWithPrefetch(
        terrain.grid().SelectNear(here, behavior_.open_move_meters, buffer),
        [&](PointId id) { PrefetchLine(&terrain[id]); },
        [&](PointId id) { Consider({.at = terrain[id].at, .point = id}, risk_here); });
    for (const NavPoint& hint : soldier_.context.ai.markup.firing_points) {
      if (Distance(hint.position, soldier_.position()) > behavior_.cover_move_meters) continue;
      const PointId point = soldier_.PointNear(hint);
      if (point != kNoPoint) Consider({.at = hint, .point = point}, risk_here);
    }
    if (!takes_cover_) return;
    const CoverMap& covers = soldier_.covers();
    const auto spots = covers.grid().SelectNear(here, behavior_.cover_move_meters, buffer);
    for (const CoverId id : spots) Prefetch(covers[id]);
    VisitWithPrefetch(
        spots, [&](CoverId id) { PrefetchLine(&terrain[covers[id].point]); },
        [&](CoverId id) {
          const CoverSpot& spot = covers[id];
          const bool faces_target =
              Dot(spot.facing, Flat(danger_.threats()[0] - spot.hide.position)) > 0;
          if (faces_target && id != position_.cover)
            Consider({spot.hide, spot.point, id}, risk_here);
        });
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
  const float seconds_per_meter_ = 1 / std::max(soldier_.archetype.body.run_speed, 0.1F);
};

PositionCandidate Choose(const Soldier& soldier, const Contact& target, FightMood mood) {
  const PointId start = soldier.PointNear(soldier.here());
  std::optional<PositionCandidate> choice;
  if (start != kNoPoint) choice = Chooser(soldier, target, mood, start).Choose();
  return choice ? *choice : PositionCandidate{.at = IntoZone(soldier, soldier.here())};
}

void Adopt(MutableSoldier& soldier, const PositionCandidate& choice) {
  Position& position = soldier.mind.position;
  const bool staying = choice.cover == kNoCover && choice.at.position == soldier.position();
  position.chosen = true;
  position.at = choice.at;
  position.cover = choice.cover;
  position.assigned = false;
  // A soldier who merely stays where it is does not start the hold time.
  position.chosen_tick = staying ? kLongAgo : soldier.now();
  Halt(soldier.mind.navigator);
  if (!staying)
    soldier.requests.places.push_back(
        {soldier.self.faction, choice.at.position, soldier.self.slot});
}

// Between choices another place may score higher than the one that it holds.
void MarkHeldPlace(const Soldier& soldier) {
  std::vector<PositionRecord>& records = soldier.why->positions;
  const Vec3 held = soldier.mind.position.at.position;
  const auto record = std::ranges::find(records, held, &PositionRecord::position);
  if (record != records.end()) record->chosen = true;
}

}  // namespace

void KeepPosition(MutableSoldier& soldier) {
  Position& position = soldier.mind.position;
  if (position.kept_tick < soldier.now() - 1) position = {.effect_tick = soldier.now()};
  position.kept_tick = soldier.now();
}

void TakePosition(MutableSoldier& soldier, NavPoint at, CoverId cover) {
  KeepPosition(soldier);
  Position& position = soldier.mind.position;
  position.next_choice = soldier.now() + soldier.Ticks(soldier.behavior.choice_seconds);
  if (position.chosen && position.at.position == at.position) return;
  position.chosen = true;
  position.at = at;
  position.cover = cover;
  position.assigned = true;
  position.chosen_tick = soldier.now();
  Halt(soldier.mind.navigator);
}

void ShiftPosition(MutableSoldier& soldier, NavPoint at) {
  Position& position = soldier.mind.position;
  if (position.IsHeld(soldier.now()) && position.assigned) return;
  TakePosition(soldier, at, kNoCover);
  position.assigned = false;
  soldier.mind.arbiter.suspended.was_under_way &= !soldier.mind.arbiter.suspended.holds_position;
}

void ClaimPosition(MutableSoldier& soldier, NavPoint at) {
  TakePosition(soldier, at, kNoCover);
  soldier.requests.places.push_back({soldier.self.faction, at.position, soldier.self.slot});
}

void ChoosePosition(MutableSoldier& soldier, const Contact& target) {
  KeepPosition(soldier);
  Position& position = soldier.mind.position;
  const FightMood mood = UpdateMood(soldier, target, position);
  if (!position.chosen || soldier.now() >= position.next_choice) {
    const PositionCandidate choice = Choose(soldier, target, mood);
    position.next_choice = soldier.now() + soldier.Ticks(soldier.behavior.choice_seconds);
    if (!choice.held) Adopt(soldier, choice);
  } else if (soldier.why != nullptr) {
    Choose(soldier, target, mood);  // Only for the explanation.
  }
  if (soldier.why != nullptr) MarkHeldPlace(soldier);
}

bool ReachPosition(MutableSoldier& soldier, Gait gait, float meters) {
  Position& position = soldier.mind.position;
  Navigator& navigator = soldier.mind.navigator;
  if (!position.chosen) return false;
  if (navigator.under_way()) {
    navigator.journey.gait = gait;
    return false;
  }
  if (Distance(soldier.position(), position.at.position) <= meters) return true;
  if (navigator.progress == Progress::kIdle) {
    GoTo(soldier, {.goal = position.at,
                   .gait = gait,
                   .arrive_meters = 0.2F,
                   .urgent = true,
                   .tactical = true});
  }
  // Otherwise the journey ended short, or it was pushed away, and the next choice starts afresh.
  return false;
}

}  // namespace enfilade
