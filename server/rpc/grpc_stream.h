// Carries a Connection over one of gRPC's streams.
#pragma once

#include <memory>
#include <optional>
#include <utility>

#include <google/protobuf/unknown_field_set.h>
#include <grpcpp/support/async_stream.h>

#include "server/host/matches/level_calls.h"
#include "server/host/sessions/connection.h"
#include "server/host/sessions/join_check.h"
#include "server/rpc/statuses.h"
#include "server/rpc/stream_loop.h"

namespace enfilade {

// `Call` is a StreamCall. The stream lives until its call has ended and its operations are done.
template <typename Call, typename Response>
class GrpcStream final : public Connection,
                         public std::enable_shared_from_this<GrpcStream<Call, Response>> {
 public:
  GrpcStream(std::shared_ptr<Call> call, const MatchRegistry& registry, const Asker& asker,
             std::shared_ptr<JoinGate> joins)
      : Connection(registry, call->context.peer(), asker.address, asker.ticket),
        call_(std::move(call)),
        join_check_(std::move(joins), asker.address) {}

  void Start(StreamLoop& loop) {
    self_ = this->shared_from_this();
    call_->on_end = [this] {
      const auto last = std::move(self_);
      End(absl::CancelledError("the call was cancelled"));
    };
    loop.Add(self_);
    if constexpr (requires { &decltype(Call::wire)::Read; }) {
      Read();
    } else {
      OnRequest(call_->request);
    }
  }

 private:
  using Request = decltype(Call::request);

  static constexpr int kMarkField = google::protobuf::FieldDescriptor::kFirstReservedNumber;

  void Send(Outgoing message) override {
    Response response;
    WriteResponse(std::move(message), response);
    call_->wire.Write(response,
                      Then([self = this->shared_from_this()](bool ok) { self->OnSent(ok); }));
    CountSentBytes(response.GetCachedSize());
  }
  void Close(const absl::Status& why) override {
    call_->wire.Finish(ToGrpcStatus(why), Then([call = call_](bool /*ok*/) {}));
  }
  void Abort() override { call_->context.TryCancel(); }

  // gRPC reports a message that it cannot parse just as it does the end of the stream. Only parsing
  // clears the request, so a mark left in it tells the two apart.
  void Read() {
    Request::GetReflection()->MutableUnknownFields(&call_->request)->AddVarint(kMarkField, 0);
    call_->wire.Read(&call_->request,
                     Then([self = this->shared_from_this()](bool ok) { self->OnRead(ok); }));
  }

  bool IsMarked() const {
    const auto& unknown = Request::GetReflection()->GetUnknownFields(call_->request);
    return !unknown.empty() && unknown.field(unknown.field_count() - 1).number() == kMarkField;
  }

  void OnRead(bool ok) {
    const Request& request = call_->request;
    if (!ok && IsMarked()) return End(absl::OkStatus());
    if (!ok) return End(BadInput("a message is not a %s", Request::descriptor()->name()));
    CountReceivedBytes(request.ByteSizeLong());
    if (const absl::Status admitted = join_check_.Check(request); !admitted.ok())
      return End(admitted);
    if (OnRequest(request)) Read();
  }

  std::shared_ptr<Call> call_;
  std::shared_ptr<GrpcStream> self_;
  JoinCheck join_check_;
};

}  // namespace enfilade
