#include "core/base/system/executor.h"

#include <thread>
#include <vector>

#include <gmock/gmock.h>

#include "core/base/system/thread_pool.h"
#include "tests/support/shuffled_executor.h"

namespace enfilade {
namespace {

void ExpectEachItemVisitedOnce(Executor& executor) {
  for (size_t items = 0; items < 300; ++items) {
    std::vector<int> visits(items);
    ForEachChunk(executor, items, 7, [&](Chunk chunk) {
      EXPECT_LT(chunk.worker, executor.workers());
      for (uint32_t item = chunk.begin; item < chunk.end; ++item) ++visits[item];
    });
    ASSERT_THAT(visits, testing::Each(1));
  }
}

TEST(Executor, ShuffledRunsEveryJobOnce) {
  ShuffledExecutor executor(1);
  ExpectEachItemVisitedOnce(executor);
}

TEST(Executor, APoolServesSeveralCallersAtOnce) {
  ThreadPool pool(4);
  const std::jthread other([&] { ExpectEachItemVisitedOnce(pool); });
  ExpectEachItemVisitedOnce(pool);
}

}  // namespace
}  // namespace enfilade
