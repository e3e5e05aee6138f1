// Times each phase of the town's bake on all cores, and the whole against Recast's part.
#include <map>

#include <absl/strings/str_format.h>

#include "content/levels/built_in_levels.h"
#include "core/base/system/thread_pool.h"
#include "core/level/bake/bake.h"
#include "server/tools/report/tick_profile.h"

int main() {
  enfilade::ThreadPool pool(0);
  enfilade::TickProfile profile;
  if (!enfilade::BakeLevel(enfilade::BuiltInLevel("town").value(), {}, pool, &profile).ok())
    return 1;

  const enfilade::v1::Performance report = profile.Report({});
  for (const auto& [phase, ms] : std::map(report.phases().begin(), report.phases().end())) {
    absl::PrintF("%-16s %6.0f ms\n", phase, ms);
  }
  absl::PrintF("on %d threads the whole takes %.0f ms, %.2fx the navmesh phase\n", pool.workers(),
               report.tick_ms_p50(), report.tick_ms_p50() / report.phases().at("navmesh"));
  return 0;
}
