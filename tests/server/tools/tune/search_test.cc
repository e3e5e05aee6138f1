// The search, on made-up fights whose true figures are known.
#include "server/tools/tune/search.h"

#include <cmath>
#include <functional>

#include <gmock/gmock.h>

#include "core/base/random.h"

namespace enfilade {
namespace {

constexpr int kSearchFights = 3200;
constexpr uint32_t kSearches = 20;

// The chance that each of red and blue wins. It is negative where the scenario would not load.
using Chances = std::function<std::vector<double>(const Candidate&)>;

double Logistic(double odds) { return 1 / (1 + std::exp(-odds)); }

std::vector<VariedKey> Fractions(int count) { return {static_cast<size_t>(count), {"key", 0, 1}}; }

std::optional<Candidate> SearchOn(const Chances& chances, const std::vector<VariedKey>& keys,
                                  const std::vector<std::string>& goals, uint32_t seed,
                                  int fights = kSearchFights) {
  Random dice(seed, 0, 0, "made-up fight");
  int spent = 0;
  const auto play = [&](const std::vector<Candidate>& candidates, int fights_each) {
    EXPECT_TRUE(fights_each >= 2 && fights_each % 2 == 0) << fights_each;
    std::vector<Tryout> tryouts;
    for (const Candidate& candidate : candidates) {
      Tryout& tryout = tryouts.emplace_back(Tryout{candidate});
      const std::vector<double> truth = chances(candidate);
      for (int fight = 0; fight < fights_each && truth[0] >= 0; ++fight) {
        std::vector<double> wins = truth;
        for (double& win : wins) win = dice.Unit() < win ? 1 : 0;
        tryout.AddFight(wins);
      }
      spent += tryout.fights;
    }
    return tryouts;
  };
  auto answer = SearchForGoals(keys, ParseGoals(goals).value(), fights, seed, play);
  EXPECT_LE(spent, fights);
  return answer;
}

// Of several searches, those whose true win rates are all within five points of `wanted`.
int CountNear(const Chances& chances, const std::vector<VariedKey>& keys,
              const std::vector<std::string>& goals, const std::vector<double>& wanted) {
  int near = 0;
  for (uint32_t seed = 1; seed <= kSearches; ++seed) {
    const std::vector<double> found = chances(SearchOn(chances, keys, goals, seed).value());
    near += std::ranges::equal(found, wanted,
                               [](double a, double b) { return std::abs(a - b) <= 0.05; });
  }
  return near;
}

TEST(TuneSearch, ReachesAWinRateOnASteepSlope) {
  const Chances chances = [](const Candidate& at) {
    return std::vector{Logistic(12 * at[0] + 4 * at[1] - 5)};
  };
  EXPECT_GE(CountNear(chances, Fractions(3), {"wins.red=0.7"}, {0.7}), kSearches - 1);
}

TEST(TuneSearch, FindsTheMixOfTwoStaircasesThatFits) {
  const Chances chances = [](const Candidate& at) {
    return std::vector{Logistic(0.65 * std::floor(12.5 * at[0]) + 0.55 * 8 * at[1] - 4)};
  };
  const std::vector<VariedKey> keys = {{"health", 50, 300, true}, {"count", 4, 12, true}};
  EXPECT_GE(CountNear(chances, keys, {"wins.red=0.6"}, {0.6}), kSearches - 2);
}

TEST(TuneSearch, MeetsTwoGoalsAtOnce) {
  const Chances chances = [](const Candidate& at) {
    return std::vector{Logistic(5 * at[0] + 2 * at[1] - 3), Logistic(2 * at[0] - 5 * at[1] + 1)};
  };
  EXPECT_GE(CountNear(chances, Fractions(2), {"wins.red=0.7", "wins.blue=0.3"}, {0.7, 0.3}),
            kSearches - 2);
}

TEST(TuneSearch, ClimbsToAPeakInsideTheRanges) {
  const Chances chances = [](const Candidate& at) {
    return std::vector{Logistic(1 - 10 * std::pow(at[0] - 0.7, 2) - 10 * std::pow(at[1] - 0.2, 2))};
  };
  EXPECT_GE(CountNear(chances, Fractions(2), {"wins.red=max"}, {Logistic(1)}), kSearches - 2);
}

TEST(TuneSearch, FindsTheFewKeysThatMatterAmongMany) {
  const Chances chances = [](const Candidate& at) {
    return std::vector{Logistic(1.5 * at[3] - at[7] + at[11] - 0.75)};
  };
  EXPECT_GE(CountNear(chances, Fractions(16), {"wins.red=min"}, {Logistic(-1.75)}), kSearches - 2);
}

TEST(TuneSearch, EndsAtTheNearestEdgeWhenTheGoalIsBeyondIt) {
  const Chances chances = [](const Candidate& at) { return std::vector{0.1 + 0.4 * at[0]}; };
  EXPECT_EQ(CountNear(chances, Fractions(1), {"wins.red=0.9"}, {0.5}), kSearches);
}

TEST(TuneSearch, NeverAnswersWithValuesThatDoNotLoad) {
  const Chances holed = [](const Candidate& at) {
    return std::vector{at[0] > 0.4 && at[0] < 0.9 ? -1 : 1 - std::abs(at[0] - 0.65)};
  };
  for (const char* goal : {"wins.red=max", "wins.red=0.95"}) {
    for (uint32_t seed = 1; seed <= kSearches; ++seed)
      EXPECT_GE(holed(SearchOn(holed, Fractions(1), {goal}, seed).value())[0], 0);
  }
  const Chances never = [](const Candidate&) { return std::vector{-1.0}; };
  EXPECT_EQ(SearchOn(never, Fractions(1), {"wins.red=max"}, 1), std::nullopt);
}

TEST(TuneSearch, KeepsToASmallNumberOfFights) {
  const Chances even = [](const Candidate&) { return std::vector{0.5}; };
  for (int fights = kLeastSearchFights; fights < 400; fights += 37) {
    for (const char* goal : {"wins.red=max", "wins.red=0.7"}) {
      for (const int keys : {1, 30})
        EXPECT_TRUE(SearchOn(even, Fractions(keys), {goal}, 1, fights));
    }
  }
}

TEST(TuneGoal, IsOutOfReachOnlyIfItsWholeIntervalMisses) {
  const auto verdict = [](double value, double low, double high) {
    v1::SeriesReport series;
    v1::Rate& rate = *(*series.mutable_factions())["red"].mutable_win_rate();
    rate.set_value(value);
    rate.set_low(low);
    rate.set_high(high);
    return ParseGoals({"wins.red=0.7"}).value()[0].Judge(series).verdict();
  };
  EXPECT_EQ(verdict(0.65, 0.6, 0.7), "reached");
  EXPECT_EQ(verdict(0.62, 0.57, 0.67), "unsure");
  EXPECT_EQ(verdict(0.58, 0.53, 0.63), "out of reach");
  EXPECT_EQ(verdict(0.8, 0.76, 0.84), "out of reach");
}

TEST(VariedKey, GivesValuesWithFewDigits) {
  EXPECT_EQ((VariedKey{"a", 4, 12, true}.Setting(0.3)), "a=6");
  EXPECT_EQ((VariedKey{"a", 0.1, 2.5}.Setting(1.0 / 7)), "a=0.443");
  EXPECT_EQ((VariedKey{"a", -1, 1}.Setting(0.49999)), "a=0");
}

}  // namespace
}  // namespace enfilade
