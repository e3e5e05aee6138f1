#include "server/tools/tune/search.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>
#include <utility>

#include "core/base/random.h"
#include "server/tools/tune/optimisers.h"
#include "server/tools/tune/trend.h"

namespace enfilade {
namespace {

// The shares of the fights for the Survey and Settle stages. Follow gets the rest.
constexpr double kSurveyShare = 0.2;
constexpr double kSettleShare = 0.6;

constexpr int kSurveyGenerations = 3;
constexpr int kFollowGenerations = 8;
constexpr int kSettleGenerations = 16;
constexpr int kLeastPopulation = 4;
constexpr int kLeastSettleFights = 20;
constexpr int kLoadingFights = 2;  // The last of all, which show that the answer loads.
constexpr int kMissesAMix = 4;     // After this many misses, it tries another mix of the keys.

// How far candidates are scattered, as a share of each range. It narrows as the search goes on.
constexpr double kFirstRadius = 0.35;
constexpr double kLastRadius = 0.15;
// The width of a trend, as a share of that radius.
constexpr double kTrendShare = 0.6;
// The width of the trend that corrects a finalist. It is narrow, so that its own fights prevail.
constexpr double kCorrectionWidth = 0.1;
// The loss of moving across a whole range. It keeps a key still unless that key matters.
constexpr double kLossOfMoving = 0.25;
constexpr double kLossOfNotLoading = 1e30;

// A candidate has missed when it is off by both this share of the tolerance and this many standard
// errors.
constexpr double kMissedTolerances = 0.6;
constexpr double kMissedErrors = 1.5;

// What a move does with the keys that take whole numbers.
enum class Wholes : uint8_t {
  kFree,     // They may stand between two values.
  kRounded,  // The coarsest is rounded first, and the other keys make up for it.
  kHeld,
};

class GoalSearch {
 public:
  GoalSearch(std::span<const VariedKey> keys, std::span<const Goal> goals, uint32_t seed,
             const PlayGeneration& play)
      : keys_(keys), goals_(goals), seed_(seed), play_(play), dice_(seed, 0, 0, "tune") {}

  std::optional<Candidate> Run(int fights) {
    const bool settles = std::ranges::count(goals_, Goal::Aim::kValue, &Goal::aim) > 0;
    Survey(static_cast<int>(fights * kSurveyShare));
    if (std::ranges::none_of(tryouts_, &Tryout::fights)) return std::nullopt;
    Candidate center = settles ? Ranked().front()->candidate : MiddleOfTheBest();
    const int kept = settles ? static_cast<int>(fights * kSettleShare) : kLoadingFights;
    center = Follow(center, fights - spent_ - kept);
    const std::optional<Candidate> answer =
        settles ? Settle(Corrected(center, kLastRadius), fights - spent_ - kLoadingFights)
                : IfItLoads(center);
    return answer ? *answer : Ranked().front()->candidate;
  }

 private:
  int dimensions() const { return static_cast<int>(keys_.size()); }

  // Shares the fights out, and gives each candidate's tryout. Equal ones are played only once.
  std::vector<Tryout> Play(std::vector<Candidate> candidates, int fights) {
    std::vector<Candidate> distinct;
    for (Candidate& candidate : candidates) {
      candidate = Snapped(keys_, candidate);
      if (std::ranges::count(distinct, candidate) == 0) distinct.push_back(candidate);
    }
    const int pairs_each = fights / static_cast<int>(distinct.size()) / 2;
    const std::vector<Tryout> played = play_(distinct, 2 * pairs_each);
    for (const Tryout& tryout : played) spent_ += tryout.fights;
    tryouts_.insert(tryouts_.end(), played.begin(), played.end());

    std::vector<Tryout> tryouts;
    tryouts.reserve(candidates.size());
    for (const Candidate& candidate : candidates)
      tryouts.push_back(played[std::ranges::find(distinct, candidate) - distinct.begin()]);
    return tryouts;
  }

  // So that goals with no value weigh alike, whatever their units.
  void MeasureScales() {
    Tryout all;
    for (const Tryout& tryout : tryouts_) all.Add(tryout);
    scales_.assign(goals_.size(), 1);
    for (size_t goal = 0; goal < goals_.size() && all.fights > 0; ++goal)
      scales_[goal] = std::max(all.Mean(goal), 1.0);
  }

  // `figure_of` takes a goal's index.
  double LossOf(const auto& figure_of) const {
    double loss = 0;
    for (size_t i = 0; i < goals_.size(); ++i) {
      const Goal& goal = goals_[i];
      if (goal.aim == Goal::Aim::kValue) {
        loss += std::pow((figure_of(i) - goal.value) / goal.Tolerance(), 2);
      } else {
        loss += (goal.aim == Goal::Aim::kMin ? 1 : -1) * figure_of(i) / scales_[i];
      }
    }
    return loss;
  }

  double LossOfTryout(const Tryout& tryout) const {
    if (tryout.fights == 0) return kLossOfNotLoading;
    return LossOf([&](size_t goal) { return tryout.Mean(goal); });
  }

  // The best comes first.
  std::vector<const Tryout*> Ranked() const {
    std::vector<const Tryout*> ranked;
    for (const Tryout& tryout : tryouts_) {
      if (tryout.fights > 0) ranked.push_back(&tryout);
    }
    std::ranges::stable_sort(ranked, {},
                             [&](const Tryout* tryout) { return LossOfTryout(*tryout); });
    return ranked;
  }

  void Survey(int fights) {
    const int generations = std::clamp(fights / (2 * kLeastPopulation), 1, kSurveyGenerations);
    const int population = std::min(12 + 2 * dimensions(), fights / generations / 2);
    std::vector<double> losses;
    for (int generation = 0; generation < generations; ++generation) {
      const auto played =
          Play(NextGeneration(dimensions(), population, seed_, losses), fights / generations);
      MeasureScales();
      for (const Tryout& tryout : played) losses.push_back(LossOfTryout(tryout));
    }
  }

  // The best tryout was lucky, and the mean of several is a safer start.
  Candidate MiddleOfTheBest() const {
    std::vector<const Tryout*> best = Ranked();
    const double ordinary = LossOfTryout(*best[best.size() / 4]);
    while (best.size() > 1 && LossOfTryout(*best.back()) >= ordinary) best.pop_back();
    Candidate middle(dimensions());
    for (const Tryout* tryout : best) {
      for (int i = 0; i < dimensions(); ++i)
        middle[i] += tryout->candidate[i] / static_cast<double>(best.size());
    }
    return middle;
  }

  // A key with few values must still get to try its neighbours.
  double RadiusFor(int key, double radius) const { return std::max(radius, keys_[key].Step()); }

  // Two candidates on opposite sides of the centre.
  std::pair<Candidate, Candidate> Scatter(const Candidate& center, double radius) {
    std::pair pair(center, center);
    for (int i = 0; i < dimensions(); ++i) {
      const double offset = (2 * dice_.Unit() - 1) * RadiusFor(i, radius);
      pair.first[i] = std::clamp(center[i] + offset, 0.0, 1.0);
      pair.second[i] = std::clamp(center[i] - offset, 0.0, 1.0);
    }
    return pair;
  }

  // Where the trends promise the least loss, within `radius`.
  Candidate MoveByTrends(const Candidate& from, double radius, double width, Wholes wholes) const {
    std::vector<Trend> trends;
    for (size_t goal = 0; goal < goals_.size(); ++goal) {
      const bool is_share = goals_[goal].figure == Goal::Figure::kWins;
      trends.emplace_back(tryouts_, from, Trend::Options{goal, is_share, scales_[goal], width});
    }
    const auto loss = [&](std::span<const double> candidate) {
      return kLossOfMoving * SquaredGap(candidate, from) +
             LossOf([&](size_t goal) { return trends[goal].At(candidate); });
    };
    Candidate start(dimensions());
    Candidate lower(dimensions());
    Candidate upper(dimensions());
    for (int i = 0; i < dimensions(); ++i) {
      start[i] = std::clamp(from[i], 0.0, 1.0);
      lower[i] = std::max(start[i] - RadiusFor(i, radius), 0.0);
      upper[i] = std::min(start[i] + RadiusFor(i, radius), 1.0);
    }
    if (wholes == Wholes::kHeld) {
      for (const int key : WholeKeysByStep()) lower[key] = upper[key] = start[key];
    }
    Candidate best = Minimize(loss, start, lower, upper);
    if (wholes != Wholes::kRounded) return best;
    for (const int key : WholeKeysByStep()) {
      lower[key] = upper[key] = best[key] = keys_[key].Snap(best[key]);
      best = Minimize(loss, best, lower, upper);
    }
    return best;
  }

  std::vector<int> WholeKeysByStep() const {
    std::vector<int> whole(dimensions());
    std::iota(whole.begin(), whole.end(), 0);
    std::erase_if(whole, [&](int key) { return !keys_[key].whole; });
    std::ranges::stable_sort(whole, {}, [&](int key) { return -keys_[key].Step(); });
    return whole;
  }

  Candidate Follow(Candidate center, int fights) {
    const int generations = std::clamp(fights / (2 * kLeastPopulation), 1, kFollowGenerations);
    const int end = spent_ + fights;
    for (int left = generations; left > 0; --left) {
      const double radius = std::lerp(kLastRadius, kFirstRadius, (left - 1.0) / generations);
      const int share = (end - spent_) / left;
      const int pairs = std::min(1 + dimensions(), share / 4);
      std::vector<Candidate> candidates(2 * static_cast<size_t>(pairs));
      for (int i = 0; i < pairs; ++i)
        std::tie(candidates[i], candidates[pairs + i]) = Scatter(center, radius);
      Play(candidates, share);
      const Candidate moved = MoveByTrends(center, radius, kTrendShare * radius, Wholes::kFree);
      // The moves swing to and fro across a peak, so the last goes only half way.
      for (int i = 0; i < dimensions(); ++i)
        center[i] = std::lerp(center[i], moved[i], left == 1 ? 0.5 : 1);
    }
    return center;
  }

  std::optional<Candidate> IfItLoads(const Candidate& candidate) {
    const Tryout tryout = Play({candidate}, kLoadingFights).front();
    return tryout.fights > 0 ? std::optional(tryout.candidate) : std::nullopt;
  }

  bool HasMissed(const Tryout& tryout) const {
    if (tryout.fights == 0) return true;
    for (size_t i = 0; i < goals_.size(); ++i) {
      const double allowed = std::max(kMissedTolerances * goals_[i].Tolerance(),
                                      kMissedErrors * std::sqrt(tryout.VarianceOfMean(i)));
      if (goals_[i].aim == Goal::Aim::kValue &&
          std::abs(tryout.Mean(i) - goals_[i].value) > allowed)
        return true;
    }
    return false;
  }

  // The loss to expect on fresh seeds, which is greater for a tryout of few fights.
  double ExpectedLoss(const Tryout& tryout) const {
    double loss = LossOfTryout(tryout);
    for (size_t i = 0; i < goals_.size() && tryout.fights > 0; ++i) {
      if (goals_[i].aim == Goal::Aim::kValue)
        loss += tryout.VarianceOfMean(i) / std::pow(goals_[i].Tolerance(), 2);
    }
    return loss;
  }

  Candidate Corrected(const Candidate& candidate, double width) const {
    return MoveByTrends(candidate, kFirstRadius, width, Wholes::kRounded);
  }

  // Where correcting does not help, another mix of the keys may have a step in the right place. Of
  // a few that the trends favour, this is the least like any that has been tried.
  Candidate AnotherMix(const Candidate& center, const std::vector<Tryout>& tried) {
    constexpr int kMixes = 4;
    Candidate best = center;
    double farthest = 0;
    for (int i = 0; i < kMixes; ++i) {
      const Candidate mix = Corrected(Scatter(center, kFirstRadius).first, kLastRadius);
      double nearest = HUGE_VAL;
      for (const Tryout& one : tried) nearest = std::min(nearest, SquaredGap(mix, one.candidate));
      if (nearest <= farthest) continue;
      farthest = nearest;
      best = mix;
    }
    return best;
  }

  std::optional<Candidate> Settle(Candidate center, int fights) {
    const int generations = std::clamp(fights / kLeastSettleFights, 1, kSettleGenerations);
    const int end = spent_ + fights;
    // Whole numbers often act in steps, which a small correction does not climb.
    const int misses_a_mix = std::ranges::all_of(keys_, &VariedKey::whole) ? 1 : kMissesAMix;
    std::vector<Tryout> finalists;
    int misses = 0;
    for (int left = generations; left > 0; --left) {
      const Tryout tryout = Play({center}, (end - spent_) / left).front();
      auto finalist = std::ranges::find(finalists, tryout.candidate, &Tryout::candidate);
      if (finalist == finalists.end()) finalist = finalists.insert(finalist, {tryout.candidate});
      finalist->Add(tryout);
      if (!HasMissed(*finalist)) continue;
      const bool corrects = tryout.fights > 0 && (++misses == 1 || misses % misses_a_mix != 0);
      center = corrects ? Corrected(center, kCorrectionWidth) : AnotherMix(center, finalists);
    }
    const Tryout& best = *std::ranges::min_element(
        finalists, {}, [&](const Tryout& finalist) { return ExpectedLoss(finalist); });
    if (best.fights == 0) return std::nullopt;
    return IfItLoads(Polished(best.candidate)).value_or(best.candidate);
  }

  // The trends pool the fights of the finalists nearby. Only fractions move, as they have no steps.
  Candidate Polished(const Candidate& candidate) const {
    return MoveByTrends(candidate, kCorrectionWidth, kCorrectionWidth, Wholes::kHeld);
  }

  const std::span<const VariedKey> keys_;
  const std::span<const Goal> goals_;
  const uint32_t seed_;
  const PlayGeneration& play_;
  Random dice_;
  std::vector<Tryout> tryouts_;
  std::vector<double> scales_;  // By goal.
  int spent_ = 0;
};

}  // namespace

std::optional<Candidate> SearchForGoals(std::span<const VariedKey> keys,
                                        std::span<const Goal> goals, int fights, uint32_t seed,
                                        const PlayGeneration& play) {
  return GoalSearch(keys, goals, seed, play).Run(fights);
}

}  // namespace enfilade
