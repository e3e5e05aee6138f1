#include "server/ops/metrics.h"

#include <gmock/gmock.h>

namespace enfilade {
namespace {

using testing::HasSubstr;

TEST(Metrics, CountRecordingFailuresAndKeepTheirBucketLabels) {
  EXPECT_THAT(MetricsText({}), HasSubstr("\nenfilade_recording_failures_total 0\n"));
  CountRecordingFailure();
  CountTick(0.03);
  const std::string text = MetricsText({});
  EXPECT_THAT(text, HasSubstr("\nenfilade_recording_failures_total 1\n"));
  for (const char* bucket : {"0.0005\"} 0", "0.0078\"} 0", "0.0167\"} 0", "0.0333\"} 1", "1\"} 1"})
    EXPECT_THAT(text, HasSubstr(std::string("enfilade_tick_seconds_bucket{le=\"") + bucket));
}

}  // namespace
}  // namespace enfilade
