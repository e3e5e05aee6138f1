// Carries a Connection over one of gRPC's callback streams.
#pragma once

#include <memory>
#include <utility>

#include <grpcpp/server_context.h>
#include <grpcpp/support/server_callback.h>

#include "core/base/status.h"
#include "server/match/connection.h"
#include "server/match/courier.h"

namespace enfilade {

inline grpc::Status ToGrpcStatus(const absl::Status& status) {
  return {static_cast<grpc::StatusCode>(status.code()), MessageOf(status)};
}

// The sending half. `Reactor` is gRPC's class for a one-way or a two-way stream of `Response`.
template <typename Reactor, typename Response>
class StreamReactor : public Reactor, public Connection {
 public:
  StreamReactor(grpc::CallbackServerContext& context, const MatchRegistry& registry)
      : Connection(registry, context.peer()), context_(context) {}

  // The reactor owns itself until gRPC is done with it. The courier may hold it a moment longer,
  // but by then it is closed and makes no more calls.
  void Serve(const std::shared_ptr<Connection>& self, Courier& courier) {
    self_ = self;
    courier.Add(self);
  }

  void OnWriteDone(bool ok) override { OnSent(ok); }
  void OnCancel() override { End(absl::CancelledError("the call was cancelled")); }
  void OnDone() override { const std::shared_ptr<Connection> last = std::move(self_); }

 private:
  void Send(Outgoing message) override {
    WriteResponse(std::move(message), response_);
    this->StartWrite(&response_);
  }
  void Close(const absl::Status& why) override { this->Finish(ToGrpcStatus(why)); }
  void Abort() override { context_.TryCancel(); }

  grpc::CallbackServerContext& context_;
  std::shared_ptr<Connection> self_;
  Response response_;
};

template <typename Request, typename Response>
class TwoWayReactor final
    : public StreamReactor<grpc::ServerBidiReactor<Request, Response>, Response> {
 public:
  using StreamReactor<grpc::ServerBidiReactor<Request, Response>, Response>::StreamReactor;

  void Read() { this->StartRead(&request_); }

  void OnReadDone(bool ok) override {
    if (!ok) return this->End(absl::OkStatus());
    if (this->OnRequest(request_)) Read();
  }

 private:
  Request request_;
};

}  // namespace enfilade
