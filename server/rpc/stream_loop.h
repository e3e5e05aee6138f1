// One thread that sends, reads and polls for many gRPC streams. It sends a tick's snapshots in one
// run, and then reads the inputs that came meanwhile. gRPC's callback streams would wake another
// thread for each message, which costs more than the message does.
#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <memory>
#include <thread>
#include <utility>

#include <grpcpp/alarm.h>
#include <grpcpp/completion_queue.h>
#include <grpcpp/server_context.h>

#include "server/host/sessions/send_pool.h"

namespace enfilade {

// What a loop does when an operation ends. gRPC calls it a tag.
class Sequel {
 public:
  virtual ~Sequel() = default;
  virtual void Run(bool ok) = 0;
};

// The loop deletes it once it has run, so what `work` captures lives as long as the operation.
template <typename Work>
Sequel* Then(Work work) {
  class Holder final : public Sequel {
   public:
    explicit Holder(Work held) : work_(std::move(held)) {}
    void Run(bool ok) override { work_(ok); }

   private:
    Work work_;
  };
  return new Holder(std::move(work));
}

// A streaming call. `Wire` is gRPC's class for its one-way or two-way stream.
template <typename Request, typename Wire>
struct StreamCall {
  grpc::ServerContext context;
  Wire wire{&context};
  Request request;               // That of a one-way stream, or the latest of a two-way one.
  std::function<void()> on_end;  // If set, runs when the call is finished or cancelled.
};

class StreamLoop {
 public:
  StreamLoop(std::unique_ptr<grpc::ServerCompletionQueue> queue, SendPool& send_pool);
  // The server must have been shut down.
  ~StreamLoop();

  grpc::ServerCompletionQueue* queue() { return queue_.get(); }

  // From now on, this loop sends the connection's snapshots.
  void Add(const std::shared_ptr<Connection>& connection) { send_pool_.Add(connection, share_); }

  // Gives each call of one method to `serve`. `ask` is the service's request for the next of them.
  template <typename Call, typename Ask, typename Serve>
  void Accept(Ask ask, Serve serve) {
    const std::shared_ptr<Call> call(new Call, [lease = calls_lease_.lock()](Call* done) mutable {
      delete done;
      lease.reset();
    });
    Sequel* const ending = Then([call](bool /*ok*/) {
      if (call->on_end) call->on_end();
    });
    call->context.AsyncNotifyWhenDone(ending);
    ask(*call, queue(), Then([=, this](bool has_begun) {
      if (!has_begun) return delete ending;  // The server is shutting down.
      Accept<Call>(ask, serve);
      serve(call);
    }));
  }

 private:
  void Wake();
  void Run();

  std::unique_ptr<grpc::ServerCompletionQueue> queue_;
  SendPool& send_pool_;
  // The loop and each of its calls hold the lease. A cancelled call still starts operations, so the
  // queue must stay open until the last has let go.
  std::promise<void> lease_ended_;
  std::shared_ptr<void> own_lease_{nullptr, [this](void* /*none*/) { lease_ended_.set_value(); }};
  const std::weak_ptr<void> calls_lease_ = own_lease_;
  grpc::Alarm bell_;
  std::atomic<bool> is_ringing_ = false;
  bool has_news_ = false;
  SendPool::Share& share_;
  std::jthread thread_;
};

}  // namespace enfilade
