#include "server/ops/file_watch.h"

#include <chrono>
#include <utility>

#include <sys/stat.h>

namespace enfilade {

FileWatch::Stamp FileWatch::StampOf(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return {};
  return {status.st_mtim.tv_sec, status.st_mtim.tv_nsec, status.st_size,
          static_cast<int64_t>(status.st_ino)};
}

void FileWatch::Add(const std::string& path) {
  const std::lock_guard lock(mutex_);
  stamps_.try_emplace(path, StampOf(path));
}

bool FileWatch::empty() const {
  const std::lock_guard lock(mutex_);
  return stamps_.empty();
}

bool FileWatch::Restamp() {
  const std::lock_guard lock(mutex_);
  bool changed = false;
  for (auto& [path, stamp] : stamps_) {
    const Stamp now = StampOf(path);
    if (std::exchange(stamp, now) != now) changed = true;
  }
  return changed;
}

void FileWatch::Start(std::function<void()> on_change) {
  thread_ = std::jthread([this, on_change = std::move(on_change)](const std::stop_token& stop) {
    constexpr auto kPoll = std::chrono::milliseconds(100);
    for (bool was_changing = false; !stop.stop_requested(); std::this_thread::sleep_for(kPoll)) {
      const bool changing = Restamp();
      if (std::exchange(was_changing, changing) && !changing) on_change();
    }
  });
}

}  // namespace enfilade
