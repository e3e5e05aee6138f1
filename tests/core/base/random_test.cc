#include "core/base/random.h"

#include <array>
#include <set>

#include <gmock/gmock.h>

namespace enfilade {
namespace {

TEST(Random, DependsOnEveryPartOfItsKeyAndNothingElse) {
  const std::set<uint64_t> draws = {Random(1, 2, 3, "a").Bits(), Random(1, 2, 3, "a").Bits(),
                                    Random(2, 2, 3, "a").Bits(), Random(1, 3, 3, "a").Bits(),
                                    Random(1, 2, 4, "a").Bits(), Random(1, 2, 3, "b").Bits()};
  EXPECT_EQ(draws.size(), 5);
}

TEST(Random, DrawsBothEndsOfAWholeRangeEvenly) {
  std::array<int, 3> counts{};
  for (Tick tick = 0; tick < 9000; ++tick) ++counts.at(Random(1, 0, tick, "a").In(Range{3, 5}) - 3);
  EXPECT_THAT(counts, testing::Each(testing::AllOf(testing::Gt(2850), testing::Lt(3150))));
}

}  // namespace
}  // namespace enfilade
