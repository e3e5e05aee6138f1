#include "core/mind/positions/fighting_posts.h"

#include <algorithm>

#include "core/mind/combat/fire_control.h"
#include "core/mind/navigation/danger.h"
#include "core/mind/navigation/workspace.h"
#include "core/mind/positions/positions.h"
#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

// Budgets of work.
constexpr int kMostGuns = 4;
constexpr int kMostPostsWeighed = 16;
constexpr float kWaySampleMeters = 4;

constexpr float kPostFacingCosine = 0.4F;
// Enemies who are nearer to each other than this share of their distance count as one place.
constexpr float kSamePlaceShare = 0.08F;
// What the forecast leaves out, in hits.
constexpr float kHeldPostHits = 0.6F;
constexpr float kPostAheadHits = 2;  // For the one that it is on its way to.
constexpr float kGrenadeHits = 5;
constexpr float kLowCoverHits = 0.5F;
constexpr float kCrowdingHits = 0.4F;
constexpr float kTurningBackHits = 2;
constexpr float kHitsPerDetourMeter = 0.2F;
constexpr float kHitsPerMeter = 0.03F;
constexpr float kNoPostHits = 1;
// A fight in the open is taken to last this long.
constexpr float kOpenFightSeconds = 3;
// For this long after a move, it is loath to go back the way that it came.
constexpr float kSettlingSeconds = 6;

// The places from which the soldier believes that it can be fired on, the worst first.
class EnemyGuns {
 public:
  explicit EnemyGuns(const Soldier& soldier) : soldier_(soldier) {
    FixedVector<Gun, kMaxContacts> all;
    for (const Contact& contact : soldier.mind.beliefs.contacts) {
      const float age = soldier.SecondsSince(contact.tick);
      if ((contact.track != kNoTrack || contact.source == Source::kShotAt) &&
          age < soldier.tactics().contact_seconds)
        all.push_back({contact.position, 1 / (1 + age / soldier.tactics().news_half_life_seconds)});
    }
    std::ranges::stable_sort(all, {}, [&](const Gun& gun) {
      return -gun.count * ExpectedHitChance(soldier, Distance(gun.at, soldier.position()));
    });
    for (const Gun& gun : all) {
      auto* const same = std::ranges::find_if(guns_, [&](const Gun& known) {
        return Distance(known.at, gun.at) < kSamePlaceShare * Distance(gun.at, soldier.position());
      });
      if (same != guns_.end()) {
        same->count += gun.count;
      } else if (!guns_.full()) {
        guns_.push_back(gun);
      }
    }
  }

  bool empty() const { return guns_.empty(); }
  Vec3 worst() const { return guns_[0].at; }

  // The hits to expect if each enemy who can see a head there fired once.
  float HitsOn(Vec3 feet, float head_meters = kBakedHeadMeters) const {
    float hits = 0;
    for (const Gun& gun : guns_) {
      if (soldier_.IsClear(Raised(gun.at, kBakedEyeMeters), Raised(feet, head_meters)))
        hits += gun.count * ExpectedHitChance(soldier_, Distance(gun.at, feet));
    }
    return hits;
  }

  // The hits to expect on a straight run, if each enemy fired once a second.
  float HitsOnRun(Vec3 from, Vec3 to) const {
    const float meters = Distance(from, to);
    const float samples = std::ceil(meters / kWaySampleMeters);
    float hits = 0;
    for (int i = 0; i < static_cast<int>(samples); ++i)
      hits += HitsOn(from + (to - from) * ((static_cast<float>(i) + 0.5F) / samples)) / samples;
    return hits * soldier_.RunSeconds(meters);
  }

  bool GivesShot(const Cover& cover) const {
    const Vec3 eye = Raised(cover.fire.position, kBakedEyeMeters);
    const auto* const seen = std::ranges::find_if(guns_, [&](const Gun& gun) {
      const Vec3 head = Raised(gun.at, kBakedHeadMeters);
      return soldier_.IsClear(eye, head) && !IsBehindGlass(soldier_, eye, head);
    });
    return seen != guns_.end() && !FriendInLane(soldier_, eye, Raised(seen->at, kBakedEyeMeters));
  }

 private:
  struct Gun {
    Vec3 at{0};
    float count = 0;
  };

  const Soldier& soldier_;
  FixedVector<Gun, kMostGuns> guns_;
};

class PostChooser {
 public:
  PostChooser(const Soldier& soldier, const PostSettings& settings, CoverId shunned)
      : soldier_(soldier), settings_(settings), shunned_(shunned), guns_(soldier) {}

  Place Choose() {
    const Position& position = soldier_.mind.position;
    const CoverId held = position.chosen ? position.cover : kNoCover;
    if (guns_.empty()) return held == kNoCover ? Place() : Place{position.at, held};
    best_hits_ = -kNoPostHits -
                 kOpenFightSeconds * settings_.shots_per_second * guns_.HitsOn(soldier_.position());
    if (held != kNoCover) Weigh(held, true);
    // A safe post with a shot cannot be bettered, unless there is ground to take.
    const bool is_content = best_ != kNoCover && best_hits_ >= settings_.shot_weight &&
                            soldier_.mind.fire_orders.ground_weight == 0;
    if (!is_content || soldier_.why != nullptr) WeighOthers(held);
    if (is_content) best_ = held;
    if (best_ == kNoCover) return {};
    const NavPoint hide = soldier_.covers()[best_].hide;
    if (soldier_.why != nullptr) {
      for (PositionRecord& record : soldier_.why->positions)
        record.chosen = record.position == hide.position;
    }
    return {hide, best_};
  }

 private:
  float GroundGained(Vec3 place) const {
    const auto range = [&](Vec3 from) {
      return std::max(Distance(from, guns_.worst()), settings_.closest_meters);
    };
    return range(soldier_.position()) - range(place);
  }

  // From 0 to 1: how far going there would undo the move that it is making, or has just made.
  float GoingBack(Vec3 place) const {
    constexpr float kLeastMoveMeters = 1.5F;
    const Position& position = soldier_.mind.position;
    const Vec2 back = Flat(position.came_from - soldier_.position());
    const Vec2 way = Flat(place - soldier_.position());
    if (!position.assigned || std::min(Length(back), Length(way)) < kLeastMoveMeters)
      return soldier_.TurningBack(place);
    const float rested_seconds =
        soldier_.SecondsSince(position.chosen_tick) - soldier_.RunSeconds(Length(back));
    const float freshness = Clamp01(2 * (1 - rested_seconds / kSettlingSeconds));
    return std::max(soldier_.TurningBack(place),
                    freshness * Dot(Normalized(back), Normalized(way)));
  }

  // The nearest first, but with a lean to those that may have a shot, and to ground worth taking.
  void WeighOthers(CoverId held) {
    constexpr float kBlindPostMeters = 5;
    const float lean = soldier_.mind.fire_orders.ground_weight > 0 ? 0.8F : 0;
    std::vector<PositionCandidate>& candidates = soldier_.workspace.candidates;
    candidates.clear();
    soldier_.covers().grid().ForEachNear(
        Flat(soldier_.position()), settings_.range_meters, [&](const PointGrid::Point& point) {
          const CoverSpot& cover = soldier_.covers()[point.id];
          const Vec3 place = cover.hide.position;
          const Vec2 ahead = Flat(guns_.worst() - place);
          if (point.id == held || point.id == shunned_ ||
              Dot(cover.facing, ahead) < kPostFacingCosine * Length(ahead) ||
              Length(ahead) < soldier_.behavior.cover_exclude_meters || !soldier_.MayStandAt(place))
            return;
          const bool may_see = TableShows(soldier_.terrain().StandingExposure(cover.fire_point),
                                          cover.fire.position, guns_.worst());
          candidates.push_back({.cover = point.id,
                                .score = Distance(soldier_.position(), place) +
                                         (may_see ? 0 : kBlindPostMeters) -
                                         lean * GroundGained(place)});
        });
    std::ranges::sort(candidates, {},
                      [](const PositionCandidate& one) { return std::pair(one.score, one.cover); });
    int weighed = 0;
    for (size_t i = 0; i < candidates.size() && weighed < kMostPostsWeighed; ++i)
      weighed += Weigh(candidates[i].cover, false) ? 1 : 0;
  }

  float MetersToNearestClaim(Vec3 place) const {
    float least = kInfinity;
    soldier_.blackboard.ForEachNear(
        place, 2 * settings_.range_meters, [&](const Teammate& teammate) {
          if (teammate.slot != soldier_.self.slot)
            least = std::min(least, Distance(teammate.announcement.destination.position, place));
        });
    return least;
  }

  // Adds the dearer terms only while the post can still win. False if a friend has it.
  bool Weigh(CoverId id, bool held) {
    const CoverSpot& cover = soldier_.covers()[id];
    const Vec3 place = cover.hide.position;
    const float elbow_meters = held ? kInfinity : MetersToNearestClaim(place);
    if (elbow_meters < kClaimMeters) return false;
    if (!soldier_.MayStandAt(place)) return true;
    PositionRecord record{place};
    Tally tally(soldier_.why != nullptr ? &record.terms : nullptr);
    const bool is_low = cover.kind == CoverKind::kLow;
    const float held_hits = soldier_.mind.navigator.under_way() ? kPostAheadHits : kHeldPostHits;
    tally.Add("held", held ? held_hits : 0);
    tally.Add("grenades",
              -kGrenadeHits * NearnessToBursts(soldier_.mind.projectiles, place, soldier_.now()));
    tally.Add("low_cover", is_low ? kLowCoverHits : 0);
    tally.Add("ground", soldier_.mind.fire_orders.ground_weight * GroundGained(place));
    tally.Add("spacing", -kCrowdingHits * Clamp01(1 - (elbow_meters - kClaimMeters) / 2));
    if (!held) {
      tally.Add("nearness", -kHitsPerMeter * Distance(soldier_.position(), place));
      tally.Add("turning_back", -kTurningBackHits * GoingBack(place));
    }
    const auto may_win = [&](float to_come) { return tally.total() + to_come > best_hits_; };
    if (may_win(settings_.shot_weight)) {
      tally.Add("hits_in_cover",
                -settings_.flanked_shots *
                    guns_.HitsOn(place, is_low ? kBakedCrouchedHeadMeters : kBakedHeadMeters));
    }
    if (may_win(settings_.shot_weight) && guns_.GivesShot(cover))
      tally.Add("line_of_fire", settings_.shot_weight);
    if (may_win(0)) tally.Add("hits_on_the_way", -HitsOnTheWay(cover, held));
    if (may_win(0)) {
      best_hits_ = tally.total();
      best_ = id;
    }
    if (soldier_.why != nullptr) {
      record.score = tally.total();
      soldier_.why->positions.push_back(std::move(record));
    }
    return true;
  }

  float HitsOnTheWay(const CoverSpot& cover, bool held) {
    constexpr float kOutOfReachHits = 100;
    const Vec3 place = cover.hide.position;
    Vec3 from = soldier_.position();
    if (held && IsAtPost(soldier_.mind.position, from, soldier_.mind.navigator.under_way()))
      return 0;
    // The rest of the way to a held post counts for half, or it would turn back in the open.
    if (held) return settings_.shots_per_second * guns_.HitsOnRun(from, place) / 2;
    float hits = 0;
    float detour_meters = 0;
    if (!soldier_.CanWalk(soldier_.here(), place)) {
      const std::vector<ReachedPoint> way = WayRoundTo(cover.point);
      if (way.empty()) return kOutOfReachHits;
      detour_meters = std::max(way.back().meters - Distance(from, place), 0.0F);
      for (size_t i = 2; i < way.size(); i += 2) {
        const Vec3 next = soldier_.terrain()[way[i].point].at.position;
        hits += guns_.HitsOnRun(std::exchange(from, next), next);
      }
    }
    // Without the upper hand, a detour also costs the hits that it would have given meanwhile.
    const float forgone = soldier_.HoldsItsGround() ? kHitsPerDetourMeter * detour_meters : 0;
    return settings_.shots_per_second * (hits + guns_.HitsOnRun(from, place)) + forgone;
  }

  // All such ways share one search.
  std::vector<ReachedPoint> WayRoundTo(PointId point) {
    constexpr float kLongestDetourFactor = 1.4F;
    TacticalSearch& search = soldier_.workspace.tactical_search;
    if (!danger_) {
      danger_.emplace(soldier_, RiskMode::kTable);
      start_ = soldier_.PointNear(soldier_.here());
      search.BeginFlood(start_, kLongestDetourFactor * settings_.range_meters);
    }
    if (start_ == kNoPoint || search.Reach(soldier_, *danger_, point) == nullptr) return {};
    return search.WayTo(point);
  }

  const Soldier& soldier_;
  const PostSettings& settings_;
  const CoverId shunned_;
  const EnemyGuns guns_;
  std::optional<Danger> danger_;  // Made with the first search.
  PointId start_ = kNoPoint;
  CoverId best_ = kNoCover;
  float best_hits_ = 0;
};

}  // namespace

Place FindFightingPost(const Soldier& soldier, const PostSettings& settings, CoverId shunned) {
  if (!soldier.HasSkillIn(soldier.context.ai.cover_skills)) return {};
  return PostChooser(soldier, settings, shunned).Choose();
}

bool IsAtPost(const Position& position, Vec3 feet, bool under_way) {
  constexpr float kBesidePostMeters = 1.8F;
  return position.chosen && position.cover != kNoCover && !under_way &&
         Distance(feet, position.at.position) <= kBesidePostMeters;
}

}  // namespace enfilade
