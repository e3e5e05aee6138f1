// Bounds the players that one address may have on both ports together, and how fast it may join.
#pragma once

#include <atomic>
#include <chrono>
#include <map>
#include <memory>
#include <mutex>

#include <absl/status/statusor.h>

#include "server/ops/access/client_addresses.h"

namespace enfilade {

// Any thread may use it. It must be held by a shared_ptr.
class JoinGate : public std::enable_shared_from_this<JoinGate> {
 public:
  using Time = std::chrono::steady_clock::time_point;
  // The player counts for as long as this is kept.
  using Pass = std::shared_ptr<void>;

  JoinGate(int most_players, int joins_per_minute)
      : most_players_(most_players), joins_per_minute_(joins_per_minute) {}

  // A player who `resumes` takes no new seat, so only the cap on players applies to it.
  absl::StatusOr<Pass> Admit(const ClientKey& client, bool resumes, Time now);

  // From now on, only those who resume are admitted.
  void Close() { closed_ = true; }
  absl::Status CheckOpen() const;

 private:
  struct Usage {
    int players = 0;
    // Each join moves this on by its share of a minute. It may run up to a minute ahead of now.
    Time joins_paid_at;
  };

  void Release(const IpAddress& client);

  const int most_players_;
  const int joins_per_minute_;
  std::atomic<bool> closed_ = false;
  std::mutex mutex_;
  std::map<IpAddress, Usage> usage_;
  Time swept_at_;
};

}  // namespace enfilade
