#include "server/host/sessions/send_pool.h"

#include <algorithm>

#include "server/host/sessions/connection.h"

namespace enfilade {

SendPool::SendPool(int threads) : shares_(std::max(threads, 1)) {
  for (Share& share : shares_) {
    threads_.emplace_back([this, &share](const std::stop_token& stop) { Deliver(share, stop); });
  }
}

void SendPool::Add(const std::shared_ptr<Connection>& connection) {
  std::unique_lock lock(mutex_);
  std::ranges::min_element(shares_, {}, &Share::size)->push_back(connection);
  const std::optional<absl::Status> ending = ending_;
  lock.unlock();
  if (ending) connection->End(*ending);
}

void SendPool::Notify() {
  {
    const std::lock_guard lock(mutex_);
    ++notifications_;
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
  std::erase_if(share, [](const auto& connection) { return connection.expired(); });
  for (const std::weak_ptr<Connection>& connection : share) {
    if (std::shared_ptr<Connection> held = connection.lock()) live.push_back(std::move(held));
  }
}

void SendPool::Deliver(Share& share, const std::stop_token& stop) {
  // Time limits must be enforced even while no match advances.
  constexpr Duration kLongestSleep = std::chrono::milliseconds(250);
  uint64_t seen = 0;
  while (!stop.stop_requested()) {
    std::vector<std::shared_ptr<Connection>> live;
    {
      std::unique_lock lock(mutex_);
      wake_.wait_for(lock, stop, kLongestSleep, [&] { return notifications_ != seen; });
      seen = notifications_;
      CollectLive(share, live);
    }
    for (const std::shared_ptr<Connection>& connection : live) connection->Pump(Clock::now());
  }
}

}  // namespace enfilade
