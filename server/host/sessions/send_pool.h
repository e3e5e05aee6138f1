// The threads that encode and send snapshots, so that no tick thread ever does.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <thread>
#include <vector>

#include <absl/status/status.h>

namespace enfilade {

class Connection;

class SendPool {
 public:
  explicit SendPool(int threads);

  // Serves the connection for as long as its transport keeps it alive.
  void Add(const std::shared_ptr<Connection>& connection);

  // Call it when a match has a new frame. It costs the same however many clients there are.
  void Notify();

  // Ends every stream, and any that is added later, with this reason.
  void EndAll(const absl::Status& why);

 private:
  using Share = std::vector<std::weak_ptr<Connection>>;  // One thread's connections.

  static void CollectLive(Share& share, std::vector<std::shared_ptr<Connection>>& live);
  void Deliver(Share& share, const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any wake_;
  uint64_t notifications_ = 0;
  std::optional<absl::Status> ending_;
  std::vector<Share> shares_;
  std::vector<std::jthread> threads_;
};

}  // namespace enfilade
