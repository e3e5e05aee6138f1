// Carries a Connection over one of gRPC's callback streams.
#pragma once

#include <memory>
#include <optional>
#include <utility>

#include <google/protobuf/unknown_field_set.h>
#include <grpcpp/server_context.h>
#include <grpcpp/support/server_callback.h>

#include "core/base/status.h"
#include "server/host/sessions/connection.h"
#include "server/host/sessions/join_check.h"
#include "server/host/sessions/send_pool.h"

namespace enfilade {

inline grpc::Status ToGrpcStatus(const absl::Status& status) {
  return {static_cast<grpc::StatusCode>(status.code()), MessageOf(status)};
}

template <typename Response>
grpc::Status Reply(absl::StatusOr<Response> answer, Response& response) {
  if (answer.ok()) response = *std::move(answer);
  return ToGrpcStatus(answer.status());
}

// The sending half. `Reactor` is gRPC's class for a one-way or a two-way stream of `Response`.
template <typename Reactor, typename Response>
class StreamReactor : public Reactor, public Connection {
 public:
  StreamReactor(grpc::CallbackServerContext& context, const MatchRegistry& registry,
                const ClientKey& client = {}, std::optional<Ticket> ticket = {})
      : Connection(registry, context.peer(), client, std::move(ticket)), context_(context) {}

  // The reactor owns itself until gRPC is done with it. The send pool may hold it a moment longer,
  // but by then it is closed and makes no more calls.
  void Serve(const std::shared_ptr<Connection>& self, SendPool& send_pool) {
    self_ = self;
    send_pool.Add(self);
  }

  void OnWriteDone(bool ok) override { OnSent(ok); }
  void OnCancel() override { End(absl::CancelledError("the call was cancelled")); }
  void OnDone() override { const std::shared_ptr<Connection> last = std::move(self_); }

 private:
  void Send(Outgoing message) override {
    WriteResponse(std::move(message), response_);
    CountSentBytes(response_.ByteSizeLong());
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
  TwoWayReactor(grpc::CallbackServerContext& context, const MatchRegistry& registry,
                std::shared_ptr<JoinGate> joins, const ClientKey& client,
                std::optional<Ticket> ticket)
      : TwoWayReactor::StreamReactor(context, registry, client, std::move(ticket)),
        join_check_(std::move(joins), client) {}

  // gRPC reports a message that it cannot parse just as it does the end of the stream. Only parsing
  // clears the request, so a mark left in it tells the two apart.
  void Read() {
    Request::GetReflection()->MutableUnknownFields(&request_)->AddVarint(kMarkField, 0);
    this->StartRead(&request_);
  }

  void OnReadDone(bool ok) override {
    if (!ok && IsMarked()) return this->End(absl::OkStatus());
    if (!ok) return this->End(BadInput("a message is not a %s", Request::descriptor()->name()));
    CountReceivedBytes(request_.ByteSizeLong());
    if (const absl::Status admitted = join_check_.Check(request_); !admitted.ok())
      return this->End(admitted);
    if (this->OnRequest(request_)) Read();
  }

 private:
  static constexpr int kMarkField = google::protobuf::FieldDescriptor::kFirstReservedNumber;

  bool IsMarked() const {
    const auto& unknown = Request::GetReflection()->GetUnknownFields(request_);
    return !unknown.empty() && unknown.field(unknown.field_count() - 1).number() == kMarkField;
  }

  JoinCheck join_check_;
  Request request_;
};

}  // namespace enfilade
