#include "clients/bots/knee_search.h"

#include <gtest/gtest.h>

namespace enfilade::bots {
namespace {

TEST(KneeSearch, EndsSoonAndWithinAnEighthBelowAnyKnee) {
  constexpr int kMost = 1000;
  for (int knee = 0; knee <= kMost + 1; ++knee) {
    KneeSearch search(8, kMost);
    int steps = 0;
    while (const std::optional<int> count = search.Next()) {
      ASSERT_LE(++steps, 12) << knee;
      ASSERT_GE(*count, 1);
      ASSERT_LE(*count, kMost);
      search.Record(*count, *count <= knee);
    }
    EXPECT_LE(search.held(), knee);
    EXPECT_GE(search.held() + search.held() / 8, knee);
  }
}

}  // namespace
}  // namespace enfilade::bots
