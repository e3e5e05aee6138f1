#include "core/level/bake_cache.h"

#include <filesystem>
#include <utility>

#include "core/base/files.h"
#include "core/base/hash.h"
#include "core/base/output_file.h"
#include "core/base/status.h"

namespace enfilade {
namespace {

constexpr size_t kLargestCacheEntryBytes = size_t{4} << 30;

std::string CacheEntryName(const Mesh& mesh, const BakeSettings& settings,
                           const std::vector<UprightBox>& blocker_boxes) {
  Hasher hasher;
  hasher.Add(kBakeVersion);
  hasher.Add(HashOf(mesh));
  hasher.Add(settings.agent_radius);
  hasher.Add(settings.cell_size);
  if (!blocker_boxes.empty()) hasher.AddArray(std::span(blocker_boxes));
  return HashText(hasher.Digest()) + ".level";
}

}  // namespace

absl::StatusOr<std::shared_ptr<const Level>> BakeCached(
    Mesh mesh, const BakeSettings& settings, const std::string& cache_dir, Executor& executor,
    Observer* observer, const std::vector<UprightBox>& blocker_boxes) {
  if (cache_dir.empty())
    return BakeLevel(std::move(mesh), settings, executor, observer, blocker_boxes);

  const std::string path = cache_dir + "/" + CacheEntryName(mesh, settings, blocker_boxes);
  if (const auto bytes = DiskFiles().Read(path, kLargestCacheEntryBytes); bytes.ok()) {
    auto cached = DeserializeLevel(*bytes);
    if (cached.ok() && HashOf((*cached)->mesh()) == HashOf(mesh)) return cached;
  }

  ASSIGN_OR_RETURN(std::shared_ptr<const Level> level,
                   BakeLevel(std::move(mesh), settings, executor, observer, blocker_boxes));
  std::error_code ignored;
  std::filesystem::create_directories(cache_dir, ignored);
  WriteWholeFile(path, SerializeLevel(*level)).IgnoreError();
  return level;
}

}  // namespace enfilade
