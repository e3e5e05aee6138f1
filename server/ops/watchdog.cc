#include "server/ops/watchdog.h"

#include <mutex>
#include <set>

namespace enfilade {
namespace {

std::mutex watched_mutex;
std::multiset<std::chrono::steady_clock::time_point> watched_beginnings;

}  // namespace

WatchedWork::WatchedWork() {
  const std::lock_guard lock(watched_mutex);
  watched_beginnings.insert(began_);
}

WatchedWork::~WatchedWork() {
  const std::lock_guard lock(watched_mutex);
  watched_beginnings.erase(watched_beginnings.find(began_));
}

double WatchedWork::LongestSeconds() {
  const std::lock_guard lock(watched_mutex);
  if (watched_beginnings.empty()) return 0;
  const auto age = std::chrono::steady_clock::now() - *watched_beginnings.begin();
  return std::chrono::duration<double>(age).count();
}

}  // namespace enfilade
