// Runs the gRPC operations of many bots on one thread. A thread for each bot would spend more on
// waking than on playing.
#pragma once

#include <functional>
#include <memory>
#include <utility>

#include <grpcpp/completion_queue.h>

namespace enfilade::bots {

class EventLoop {
 public:
  using Sequel = std::function<void(bool ok)>;

  grpc::CompletionQueue* queue() { return &queue_; }

  // The tag for an operation, after which `sequel` runs.
  void* Then(Sequel sequel) {
    ++unfinished_;
    return new Sequel(std::move(sequel));
  }

  // Returns when no operation is left.
  void Run() {
    void* tag = nullptr;
    bool ok = false;
    for (; unfinished_ > 0 && queue_.Next(&tag, &ok); --unfinished_)
      (*std::unique_ptr<Sequel>(static_cast<Sequel*>(tag)))(ok);
  }

 private:
  grpc::CompletionQueue queue_;
  int unfinished_ = 0;
};

}  // namespace enfilade::bots
