#include "clients/bots/histogram.h"

#include <gtest/gtest.h>

namespace enfilade::bots {
namespace {

TEST(Histogram, GivesPercentilesWithinOnePercent) {
  Histogram low;
  Histogram high;
  EXPECT_EQ(low.Percentile(0.5), 0);
  for (int value = 1; value <= 1000; ++value) (value <= 300 ? low : high).Add(value);
  low.Add(high);
  EXPECT_NEAR(low.Percentile(0.5), 500, 5);
  EXPECT_NEAR(low.Percentile(0.99), 990, 10);
}

TEST(Histogram, TakesANegativeDelayFromAClockThatIsAhead) {
  Histogram histogram;
  histogram.Add(-3);
  EXPECT_EQ(histogram.Percentile(0.5), 0.01);
}

}  // namespace
}  // namespace enfilade::bots
