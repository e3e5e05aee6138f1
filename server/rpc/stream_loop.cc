#include "server/rpc/stream_loop.h"

#include <chrono>

#include "server/ops/clock.h"

namespace enfilade {

StreamLoop::StreamLoop(std::unique_ptr<grpc::ServerCompletionQueue> queue, SendPool& send_pool)
    : queue_(std::move(queue)),
      send_pool_(send_pool),
      share_(send_pool.OpenShare([this] { Wake(); })),
      thread_([this] { Run(); }) {}

StreamLoop::~StreamLoop() {
  const std::future<void> ended = lease_ended_.get_future();
  own_lease_.reset();
  ended.wait();
  send_pool_.StopWaking(share_);
  queue_->Shutdown();
}

void StreamLoop::Wake() {
  if (is_ringing_.exchange(true)) return;
  bell_.Set(queue(), gpr_inf_past(GPR_CLOCK_MONOTONIC), Then([this](bool /*ok*/) {
              has_news_ = true;
              is_ringing_ = false;
            }));
}

void StreamLoop::Run() {
  // A loop that has had no rest first reads until its sockets fall quiet, or for this long.
  // Otherwise it would never get to the acknowledgements.
  constexpr Duration kMostTimeToRead = std::chrono::milliseconds(15);
  constexpr std::chrono::milliseconds kQuiet(1);
  Instant pumped_at = Clock::now();
  bool has_rested = true;
  while (true) {
    void* tag = nullptr;
    bool ok = false;
    const Instant began = Clock::now();
    const auto deadline =
        std::chrono::system_clock::now() + (has_news_ ? kQuiet : SendPool::kLongestSleep);
    const auto next = queue_->AsyncNext(&tag, &ok, deadline);
    if (next == grpc::CompletionQueue::SHUTDOWN) return;
    if (next == grpc::CompletionQueue::GOT_EVENT) {
      std::unique_ptr<Sequel>(static_cast<Sequel*>(tag))->Run(ok);
      const Instant now = Clock::now();
      has_rested = has_rested || now - began > kQuiet;
      const Duration busy = now - pumped_at;
      const bool must_send = has_news_ && (has_rested || busy > kMostTimeToRead);
      if (!must_send && busy < SendPool::kLongestSleep) continue;
    }
    has_rested = false;
    has_news_ = false;
    send_pool_.Pump(share_);
    pumped_at = Clock::now();
  }
}

}  // namespace enfilade
