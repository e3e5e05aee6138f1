// The threads that encode and send snapshots, so that no tick thread ever does.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <thread>
#include <vector>

#include <absl/status/status.h>

#include "server/host/matches/frame_listener.h"

namespace enfilade {

class Connection;

class SendPool final : public FrameListener {
 public:
  // Time limits must be enforced even while no match advances.
  static constexpr std::chrono::milliseconds kLongestSleep{250};

  // One thread's connections.
  struct Share {
    std::vector<std::weak_ptr<Connection>> connections;
    std::function<void()> wake;  // Set if that thread is a transport's own.
  };

  explicit SendPool(int threads);
  int threads() const { return static_cast<int>(threads_.size()); }

  // Serves the connection for as long as its transport keeps it alive.
  void Add(const std::shared_ptr<Connection>& connection);

  // For a transport that sends from a thread of its own. That thread calls Pump after each `wake`,
  // which must not block, and at least every kLongestSleep.
  Share& OpenShare(std::function<void()> wake);
  void Add(const std::shared_ptr<Connection>& connection, Share& share);
  void Pump(Share& share);
  void StopWaking(Share& share);

  // Call it when a match has a new frame. It costs the same however many clients there are.
  void Notify() override;

  // Ends every stream, and any that is added later, with this reason.
  void EndAll(const absl::Status& why);

 private:
  static void CollectLive(Share& share, std::vector<std::shared_ptr<Connection>>& live);
  void Deliver(Share& share, const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any wake_;
  uint64_t notifications_ = 0;
  std::optional<absl::Status> ending_;
  std::deque<Share> shares_;  // The first are those of `threads_`.
  std::vector<std::jthread> threads_;
};

}  // namespace enfilade
