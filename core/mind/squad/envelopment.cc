// Between equals: half of the squad keeps the enemy busy, and the other half goes round to a place
// from which his cover does not hide him. It goes only when a forecast of the hits favours it.

#include <algorithm>

#include <absl/strings/str_format.h>

#include "core/base/trig.h"
#include "core/mind/combat/fire_control.h"
#include "core/mind/navigation/danger.h"
#include "core/mind/navigation/workspace.h"
#include "core/mind/positions/hiding.h"
#include "core/mind/squad/maneuvers.h"

namespace enfilade {
namespace {

constexpr float kEnvelopNewsSeconds = 10;
constexpr float kReweighSeconds = 2;
// With an enemy nearer than this there is no time to go round.
constexpr float kTooNearToEnvelopMeters = 25;
constexpr float kNearestFlankMeters = 9;
constexpr float kEnvelopPostMeters = 3;
// An enemy is taken to watch this much of the ground about the squad's bearing.
constexpr float kWatchedCosine = 0.6F;
// Budgets of work. The search for a way round is by far the dearest thing that a squad does.
constexpr size_t kMostEnemiesWeighed = 5;
constexpr int kMostEnvelopExpansions = 1000;
constexpr float kForecastHaste = 1.5F;
constexpr float kNoFlankSeconds = 4;  // Until it looks again, having found none.

struct FlankForecast {
  NavPoint at;
  float hits_given = 0;
  float hits_lost = 0;  // Taken on the way, or forgone.

  float gain() const { return hits_given - hits_lost; }
};

class FlankForecaster {
 public:
  // `front` is where the enemy believes the squad to be.
  FlankForecaster(const Soldier& leader, Vec3 front) : leader_(leader), front_(front) {
    for (const Contact& contact : leader.mind.beliefs.contacts) {
      if (contact.track != kNoTrack && leader.SecondsSince(contact.tick) < kEnvelopNewsSeconds)
        enemies_.push_back(contact.position);
    }
  }

  float NearestEnemyMeters(Vec3 place) const {
    float least = kInfinity;
    for (const Vec3 enemy : enemies_) least = std::min(least, Distance(enemy, place));
    return least;
  }

  // The enemy in the midst of the others. There must be one.
  Vec3 Core() const {
    Vec3 middle(0);
    for (const Vec3 enemy : enemies_) middle += enemy / static_cast<float>(enemies_.size());
    return std::ranges::min(enemies_, {}, [&](Vec3 enemy) { return Distance(enemy, middle); });
  }

  // On the best target from there, and a little for each of the others.
  float HitsGivenFrom(Vec3 place) const {
    constexpr float kOtherTargetShare = 0.3F;
    constexpr float kGoodRangeMeters = 20;
    if (NearestEnemyMeters(place) < kNearestFlankMeters) return 0;
    float best = 0;
    float sum = 0;
    for (const Vec3 enemy : Weighed()) {
      const float aside = Clamp01(2 * (kWatchedCosine - CosineOffTheFront(enemy, place)));
      if (aside == 0 ||
          !leader_.IsClear(Raised(place, kBakedEyeMeters), Raised(enemy, kBakedCrouchedHeadMeters)))
        continue;
      const float chance =
          aside * ExpectedHitChance(leader_, std::max(Distance(enemy, place), kGoodRangeMeters));
      best = std::max(best, chance);
      sum += chance;
    }
    return leader_.tactics().flank_free_shots * Lerp(best, sum, kOtherTargetShare);
  }

  std::optional<FlankForecast> BestFlank(NavPoint from) const {
    const PointId start = leader_.PointNear(from);
    if (enemies_.empty() || start == kNoPoint) return std::nullopt;
    std::optional<FlankForecast> best;
    for (const float side : {1.0F, -1.0F}) {
      std::optional<FlankForecast> flank = BestPlace(from, side);
      const float least = best ? best->gain() : leader_.tactics().least_flank_gain;
      if (!flank || flank->hits_given <= least) continue;
      flank->hits_lost = HitsLostOnTheWay(start, flank->at);
      if (flank->gain() > least) best = flank;
    }
    return best;
  }

 private:
  std::span<const Vec3> Weighed() const {
    return {enemies_.begin(), std::min(enemies_.size(), kMostEnemiesWeighed)};
  }

  float CosineOffTheFront(Vec3 enemy, Vec3 place) const {
    return Dot(Normalized(Flat(place - enemy)), Normalized(Flat(front_ - enemy)));
  }

  std::optional<FlankForecast> BestPlace(NavPoint from, float side) const {
    const Vec3 core = Core();
    const float bearing = FacingOf(Flat(front_ - core));
    std::optional<FlankForecast> best;
    for (const float degrees : {65.0F, 85.0F, 105.0F, 130.0F}) {
      for (const float meters : {14.0F, 20.0F, 27.0F}) {
        const std::optional<NavPoint> ground = leader_.navmesh().Nearest(
            core + Lift(FacingDirection(bearing + side * degrees) * meters), kEnvelopPostMeters,
            leader_.navmesh().IslandOf(from.poly));
        if (!ground) continue;
        const FlankForecast place{
            *ground, HitsGivenFrom(ground->position),
            leader_.tactics().flank_time_cost *
                leader_.RunSeconds(Distance(from.position, ground->position))};
        if (place.gain() > (best ? best->gain() : 0)) best = place;
      }
    }
    return best;
  }

  float HitsLostOnTheWay(PointId start, NavPoint goal) const {
    constexpr float kUnwatchedShare = 0.2F;
    constexpr float kLastStridesMeters = 5;
    const PointId end = leader_.PointNear(goal);
    if (end == kNoPoint) return kInfinity;
    const std::vector<ReachedPoint> way =
        leader_.workspace.tactical_search.FindWay(leader_, Danger(leader_, RiskMode::kTable), start,
                                                  end, kMostEnvelopExpansions, 0, kForecastHaste);
    if (way.empty()) return kInfinity;
    float hits = leader_.tactics().flank_time_cost * leader_.RunSeconds(way.back().meters);
    for (size_t i = 2; i < way.size() && way.back().meters - way[i].meters > kLastStridesMeters;
         i += 2) {
      const Vec3 feet = leader_.terrain()[way[i].point].at.position;
      const float shots = leader_.tactics().flank_drawn_shots *
                          leader_.RunSeconds(way[i].meters - way[i - 2].meters);
      for (const Vec3 enemy : Weighed()) {
        if (!leader_.IsClear(Raised(enemy, kBakedEyeMeters), Raised(feet, kBakedHeadMeters)))
          continue;
        hits += shots * ExpectedHitChance(leader_, Distance(enemy, feet)) *
                (CosineOffTheFront(enemy, feet) > kWatchedCosine ? 1 : kUnwatchedShare);
      }
    }
    return hits;
  }

  const Soldier& leader_;
  const Vec3 front_;
  FixedVector<Vec3, kMaxContacts> enemies_;
};

// Element 1 goes. The plan's route is from the front to the flank.
void SendRoundTheFlank(const Team& team, NavPoint flank, Vec3 enemy) {
  Plan& plan = team.plan();
  plan.route.resize(1);
  plan.route.push_back(flank.position);
  plan.threat = enemy;
  std::vector<Vec3> taken;
  for (const Member& member : team.members) {
    if (member.assignment().element != 1) continue;
    const Place post = FindPost(team.leader, {flank, kEnvelopPostMeters, enemy, taken});
    taken.push_back(post.at.position);
    team.Assign(member, {.role = Role::kFlank, .place = post, .watch = enemy});
  }
}

// Flankers who set out under fire would only turn back.
bool IsInALull(const Team& team) {
  constexpr float kDrawingFire = 0.05F;
  const auto is_left_alone = [](const Member& member) {
    return member.self.suppression <= kDrawingFire;
  };
  return 2 * std::ranges::count_if(team.members, is_left_alone) >= team.size();
}

bool IsTimeToWeighFlanks(const Team& team) {
  Firefight& fight = team.squad.firefight;
  if (team.leader.now() < fight.flank_tick ||
      team.leader.SecondsSince(fight.began) < kReweighSeconds)
    return false;
  fight.flank_tick = team.leader.now() + team.leader.Ticks(kReweighSeconds);
  return true;
}

}  // namespace

bool BeginEnvelopment(const Team& team) {
  const Soldier& leader = team.leader;
  if (!team.tactics().envelops || team.size() < 3 || leader.zone || !IsInALull(team) ||
      !IsTimeToWeighFlanks(team))
    return false;
  const Vec3 front = team.Center();
  const FlankForecaster forecaster(leader, front);
  if (forecaster.NearestEnemyMeters(front) < kTooNearToEnvelopMeters) return false;
  const std::optional<FlankForecast> flank = forecaster.BestFlank(leader.here());
  if (!flank) {
    team.squad.firefight.flank_tick = leader.now() + leader.Ticks(kNoFlankSeconds);
    return false;
  }
  team.Split(Flat(flank->at.position - front));
  team.Begin({.maneuver = Maneuver::kEnvelop,
              .reason = absl::StrFormat("a flanker would give %.1f hits, at a cost of %.1f",
                                        flank->hits_given, flank->hits_lost),
              .route = {front}});
  SendRoundTheFlank(team, flank->at, forecaster.Core());
  return true;
}

void ContinueEnvelopment(const Team& team) {
  const Soldier& leader = team.leader;
  const Plan& plan = team.plan();
  const float rest_seconds = team.tactics().flank_rest_seconds;
  const auto flanker = std::ranges::find_if(team.members, [](const Member& member) {
    return member.assignment().role == Role::kFlank && !member.assignment().done;
  });
  if (flanker == team.members.end())
    return team.End("the flankers have gone as far as they can", rest_seconds);
  if (leader.SecondsSince(plan.stage_began) > team.tactics().longest_flank_seconds)
    return team.End("the flankers are taking too long", rest_seconds);
  if (!IsTimeToWeighFlanks(team)) return;
  const FlankForecaster forecaster(leader, plan.route.front());
  if (forecaster.NearestEnemyMeters(plan.threat) == kInfinity ||
      forecaster.HitsGivenFrom(plan.route.back()) > 1)
    return;
  const std::optional<FlankForecast> flank = forecaster.BestFlank(flanker->at());
  if (!flank) return team.End("the enemy has moved, and shows no flank", kReweighSeconds);
  SendRoundTheFlank(team, flank->at, forecaster.Core());
}

}  // namespace enfilade
