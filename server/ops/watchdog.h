// Notices work that should be short and has not ended.
#pragma once

#include <chrono>

namespace enfilade {

// A WatchedWork lives for as long as a tick or an errand runs.
class WatchedWork {
 public:
  WatchedWork();
  WatchedWork(const WatchedWork&) = delete;
  WatchedWork& operator=(const WatchedWork&) = delete;
  ~WatchedWork();

  // The age of the oldest WatchedWork in the process, or 0 if there is none.
  static double LongestSeconds();

 private:
  const std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

}  // namespace enfilade
