#include "core/level/bake/bake_cache.h"

#include <algorithm>
#include <filesystem>
#include <tuple>
#include <utility>
#include <vector>

#include <fcntl.h>
#include <sys/stat.h>

#include "core/base/hash.h"
#include "core/base/status.h"
#include "core/base/system/files.h"
#include "core/base/system/output_file.h"

namespace enfilade {
namespace {

constexpr size_t kLargestCacheEntryBytes = size_t{4} << 30;

std::string CacheEntryName(const Mesh& mesh, const BakeSettings& settings,
                           const std::vector<UprightBox>& blocker_boxes) {
  Hasher hasher;
  hasher.Add(kBakeVersion);
  hasher.AddBytes(ENFILADE_RECAST_VERSION);  // Each release bakes differently.
  hasher.Add(HashOf(mesh));
  hasher.Add(settings.agent_radius);
  hasher.Add(settings.cell_size);
  if (!blocker_boxes.empty()) hasher.AddArray(std::span(blocker_boxes));
  return HashText(hasher.Digest()) + ".level";
}

struct CacheFile {
  std::filesystem::file_time_type last_used;
  std::filesystem::path path;
  uintmax_t bytes = 0;
};

// The entries, and the drafts of entries that are being written or that a killed process left. The
// folder may hold other people's files too.
std::vector<CacheFile> CacheFilesIn(const std::string& cache_dir) {
  const size_t digits = HashText(0).size();
  std::vector<CacheFile> files;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(cache_dir, error), end; !error && entry != end;
       entry.increment(error)) {
    const std::string name = entry->path().filename();
    if (name.find_first_not_of("0123456789abcdef") != digits) continue;
    const std::string ending = name.substr(digits);
    if (ending != ".level" && !(ending.starts_with(".level.") && ending.ends_with(".part")))
      continue;
    std::error_code gone;
    CacheFile file{entry->last_write_time(gone), entry->path()};
    if (!gone) file.bytes = entry->file_size(gone);
    if (!gone) files.push_back(std::move(file));
  }
  return files;
}

// It takes no lock. A process that has a removed entry open still reads all of it, and one that
// comes too late bakes again.
void TrimCache(const std::string& cache_dir, const std::filesystem::path& just_written) {
  std::vector<CacheFile> files = CacheFilesIn(cache_dir);
  std::ranges::sort(files, std::greater<>(), [&](const CacheFile& file) {
    return std::tuple(file.path == just_written, file.last_used, file.path);
  });
  uintmax_t bytes = 0;
  for (size_t i = 0; i < files.size(); ++i) {
    bytes += files[i].bytes;
    std::error_code ignored;
    if (i > 0 && (bytes > kMostCacheBytes || i >= kMostCacheEntries))
      std::filesystem::remove(files[i].path, ignored);
  }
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
    if (cached.ok() && HashOf((*cached)->mesh()) == HashOf(mesh)) {
      // The time of last change stands for that of last use, which many disks do not keep.
      utimensat(AT_FDCWD, path.c_str(), nullptr, 0);
      return cached;
    }
  }

  ASSIGN_OR_RETURN(std::shared_ptr<const Level> level,
                   BakeLevel(std::move(mesh), settings, executor, observer, blocker_boxes));
  std::error_code ignored;
  std::filesystem::create_directories(cache_dir, ignored);
  WriteWholeFile(path, SerializeLevel(*level)).IgnoreError();
  TrimCache(cache_dir, path);
  return level;
}

}  // namespace enfilade
