#include "server/host/sessions/send_pool.h"

#include <algorithm>
#include <utility>

#include "server/host/sessions/connection.h"

namespace enfilade {

SendPool::SendPool(int threads) : shares_(std::max(threads, 1)) {
  for (Share& share : shares_) {
    threads_.emplace_back([this, &share](const std::stop_token& stop) { Deliver(share, stop); });
  }
}

SendPool::Share& SendPool::OpenShare(std::function<void()> wake) {
  const std::lock_guard lock(mutex_);
  return shares_.emplace_back(Share{.wake = std::move(wake)});
}

void SendPool::StopWaking(Share& share) {
  const std::lock_guard lock(mutex_);
  share.wake = nullptr;
}

void SendPool::Add(const std::shared_ptr<Connection>& connection) {
  std::unique_lock lock(mutex_);
  Share& smallest =
      *std::ranges::min_element(shares_.begin(), shares_.begin() + threads(), {},
                                [](const Share& share) { return share.connections.size(); });
  lock.unlock();
  Add(connection, smallest);
}

void SendPool::Add(const std::shared_ptr<Connection>& connection, Share& share) {
  std::unique_lock lock(mutex_);
  share.connections.push_back(connection);
  const std::optional<absl::Status> ending = ending_;
  lock.unlock();
  if (ending) connection->End(*ending);
}

void SendPool::Notify() {
  {
    const std::lock_guard lock(mutex_);
    ++notifications_;
    for (const Share& share : shares_) {
      if (share.wake) share.wake();
    }
  }
  wake_.notify_all();
}

void SendPool::EndAll(const absl::Status& why) {
  std::vector<std::shared_ptr<Connection>> live;
  {
    const std::lock_guard lock(mutex_);
    ending_ = why;
    for (Share& share : shares_) CollectLive(share, live);
  }
  for (const std::shared_ptr<Connection>& connection : live) connection->End(why);
}

void SendPool::CollectLive(Share& share, std::vector<std::shared_ptr<Connection>>& live) {
  std::erase_if(share.connections, [](const auto& connection) { return connection.expired(); });
  for (const std::weak_ptr<Connection>& connection : share.connections) {
    if (std::shared_ptr<Connection> held = connection.lock()) live.push_back(std::move(held));
  }
}

void SendPool::Pump(Share& share) {
  std::vector<std::shared_ptr<Connection>> live;
  {
    const std::lock_guard lock(mutex_);
    CollectLive(share, live);
  }
  for (const std::shared_ptr<Connection>& connection : live) connection->Pump(Clock::now());
}

void SendPool::Deliver(Share& share, const std::stop_token& stop) {
  uint64_t seen = 0;
  while (!stop.stop_requested()) {
    {
      std::unique_lock lock(mutex_);
      wake_.wait_for(lock, stop, kLongestSleep, [&] { return notifications_ != seen; });
      seen = notifications_;
    }
    Pump(share);
  }
}

}  // namespace enfilade
