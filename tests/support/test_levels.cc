#include "tests/support/test_levels.h"

#include <cstdio>
#include <cstdlib>
#include <utility>

#include "core/base/status.h"
#include "core/base/system/thread_pool.h"
#include "core/level/bake/bake_cache.h"

namespace enfilade {

std::shared_ptr<const Level> BakeForTest(Mesh mesh, const std::vector<UprightBox>& blocker_boxes) {
  ThreadPool pool(0);
  auto level =
      BakeCached(std::move(mesh), {}, ENFILADE_TEST_BAKE_CACHE, pool, nullptr, blocker_boxes);
  if (!level.ok()) {
    std::fprintf(stderr, "BakeForTest: %s\n", MessageOf(level.status()).c_str());
    std::abort();
  }
  return *std::move(level);
}

std::optional<std::string> TestDataPath(std::string_view relative) {
  const char* folder = std::getenv("ENFILADE_TEST_DATA");
  if (folder == nullptr || *folder == '\0') return std::nullopt;
  return std::string(folder) + "/" + std::string(relative);
}

uint32_t TestSeeds() {
  const char* seeds = std::getenv("ENFILADE_TEST_SEEDS");
  return seeds == nullptr ? 8 : std::stoul(seeds);
}

}  // namespace enfilade
