// Real time, which only the server knows.
#pragma once

#include <chrono>

namespace enfilade {

using Clock = std::chrono::steady_clock;
using Instant = Clock::time_point;
using Duration = Clock::duration;

inline double ToSeconds(Duration duration) {
  return std::chrono::duration<double>(duration).count();
}

inline double UnixSeconds() {
  return ToSeconds(std::chrono::system_clock::now().time_since_epoch());
}

}  // namespace enfilade
