// The bots' clocks.
#pragma once

#include <chrono>

#include "enfilade/v1/snapshots.pb.h"

namespace enfilade::bots {

using Clock = std::chrono::steady_clock;

template <typename Duration>
double Milliseconds(Duration duration) {
  return std::chrono::duration<double, std::milli>(duration).count();
}

inline Clock::time_point SecondsFromNow(double seconds) {
  return Clock::now() + std::chrono::round<Clock::duration>(std::chrono::duration<double>(seconds));
}

// It compares this machine's clock with the server's.
inline double AgeInMilliseconds(const v1::Snapshot& snapshot) {
  return Milliseconds(std::chrono::system_clock::now().time_since_epoch()) -
         snapshot.server_time() * 1000;
}

}  // namespace enfilade::bots
