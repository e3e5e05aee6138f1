#include "server/rpc/rpc_server.h"

#include <atomic>
#include <chrono>
#include <deque>
#include <mutex>
#include <optional>
#include <utility>

#include <absl/strings/str_replace.h>
#include <google/protobuf/stubs/logging.h>
#include <grpc/support/log.h>
#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/resource_quota.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>

#include "enfilade/v1/match_service.grpc.pb.h"
#include "server/host/matches/level_calls.h"
#include "server/host/matches/vitals.h"
#include "server/ops/log.h"
#include "server/rpc/acceptor.h"
#include "server/rpc/control_rpcs.h"
#include "server/rpc/credentials.h"
#include "server/rpc/grpc_stream.h"
#include "server/rpc/health_rpcs.h"

namespace enfilade {
namespace {

constexpr int kHandshakeLimitMs = 10'000;
constexpr int kIdleLimitMs = 60'000;
constexpr int kPingAfterSilenceMs = 20'000;
constexpr int kPingAnswerLimitMs = 20'000;
constexpr int kLeastBetweenClientPingsMs = 500;
constexpr int kMostCallsOnConnection = 256;
constexpr int kMostBlockingThreads = 512;
constexpr std::chrono::seconds kShutdownGrace(1);

ClientKey ClientOfCall(const grpc::ServerContextBase& context, const ClientAddresses& addresses) {
  std::string forwarded_for;
  for (const auto& [key, value] : context.client_metadata()) {
    if (key == "x-forwarded-for") forwarded_for.append(",").append(value.data(), value.size());
  }
  // gRPC gives a URI, such as "ipv6:%5B::1%5D:5000".
  const std::string peer = absl::StrReplaceAll(context.peer(), {{"%5B", "["}, {"%5D", "]"}});
  return addresses.KeyOf(ReadIpAddress(peer.substr(peer.find(':') + 1)), forwarded_for);
}

// The streams run on StreamLoops. Queries run on gRPC's pool of blocking threads, where a long
// search holds up no stream.
using Generated = v1::MatchService;
using MatchServiceBase = Generated::WithAsyncMethod_Play<
    Generated::WithAsyncMethod_Watch<Generated::WithAsyncMethod_WatchAcknowledged<
        Generated::WithAsyncMethod_Puppeteer<Generated::Service>>>>;

class MatchRpcs final : public MatchServiceBase {
 public:
  MatchRpcs(const MatchRegistry& registry, const PortPolicy& policy)
      : registry_(registry), policy_(policy) {}

  void AcceptStreamsOn(StreamLoop& loop) {
    AcceptTwoWay<v1::PlayRequest, v1::PlayResponse>(&MatchRpcs::RequestPlay, loop);
    AcceptTwoWay<v1::WatchAcknowledgedRequest, v1::WatchAcknowledgedResponse>(
        &MatchRpcs::RequestWatchAcknowledged, loop);
    AcceptTwoWay<v1::PuppeteerRequest, v1::PuppeteerResponse>(&MatchRpcs::RequestPuppeteer, loop);
    using Call = StreamCall<v1::WatchRequest, grpc::ServerAsyncWriter<v1::WatchResponse>>;
    AcceptStreams<Call, v1::WatchResponse>(loop, [this](Call& call, auto* queue, Sequel* then) {
      RequestWatch(&call.context, &call.request, &call.wire, queue, queue, then);
    });
  }

  grpc::Status GetMatch(grpc::ServerContext* context, const v1::GetMatchRequest* request,
                        v1::GetMatchResponse* response) override {
    return Reply(AnswerGetMatch(registry_, AskerOf(*context), *request), *response);
  }

  grpc::Status GetLevel(grpc::ServerContext* context, const v1::GetLevelRequest* request,
                        grpc::ServerWriter<v1::GetLevelResponse>* writer) override {
    return ToGrpcStatus(AnswerGetLevel(registry_, AskerOf(*context), *request,
                                       [&](const auto& part) { return writer->Write(part); }));
  }

  grpc::Status FindPath(grpc::ServerContext* context, const v1::FindPathRequest* request,
                        v1::FindPathResponse* response) override {
    return Reply(AnswerFindPath(registry_, AskerOf(*context), *request), *response);
  }

  grpc::Status CheckSight(grpc::ServerContext* context, const v1::CheckSightRequest* request,
                          v1::CheckSightResponse* response) override {
    return Reply(AnswerCheckSight(registry_, AskerOf(*context), *request), *response);
  }

 private:
  Asker AskerOf(const grpc::ServerContextBase& context) const {
    std::string token;
    for (const auto& [key, value] : context.client_metadata()) {
      if (key == "authorization") token = BearerToken({value.data(), value.size()});
    }
    return AskerWith(policy_.tokens, token, ClientOfCall(context, policy_.addresses));
  }

  template <typename Call, typename Response>
  void AcceptStreams(StreamLoop& loop, const auto& ask) {
    loop.Accept<Call>(ask, [this, &loop](const std::shared_ptr<Call>& call) {
      const auto stream = std::make_shared<GrpcStream<Call, Response>>(
          call, registry_, AskerOf(call->context), policy_.joins);
      stream->LimitInputRate(policy_.caps.inputs_per_second);
      stream->Start(loop);
    });
  }

  template <typename Request, typename Response>
  void AcceptTwoWay(auto request_call, StreamLoop& loop) {
    using Call = StreamCall<Request, grpc::ServerAsyncReaderWriter<Response, Request>>;
    AcceptStreams<Call, Response>(loop, [=, this](Call& call, auto* queue, Sequel* then) {
      (this->*request_call)(&call.context, &call.wire, queue, queue, then);
    });
  }

  const MatchRegistry& registry_;
  const PortPolicy& policy_;
};

void SetUpGrpcOnce() {
  static std::once_flag once;
  std::call_once(once, [] {
    gpr_set_log_function(
        [](gpr_log_func_args* line) { LogWarning(std::string("gRPC: ") + line->message); });
    google::protobuf::SetLogHandler(
        [](google::protobuf::LogLevel, const char*, int, const std::string& message) {
          LogWarning("protobuf: " + message);
        });
    grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  });
}

void ApplyCaps(const Caps& caps, grpc::ServerBuilder& builder) {
  builder.SetMaxReceiveMessageSize(caps.message_bytes);
  builder.AddChannelArgument(GRPC_ARG_SERVER_HANDSHAKE_TIMEOUT_MS, kHandshakeLimitMs);
  builder.AddChannelArgument(GRPC_ARG_MAX_CONNECTION_IDLE_MS, kIdleLimitMs);
  builder.AddChannelArgument(GRPC_ARG_MAX_CONCURRENT_STREAMS, kMostCallsOnConnection);
  // gRPC would keep pinging each client to size its window, though clients send very little.
  builder.AddChannelArgument(GRPC_ARG_HTTP2_BDP_PROBE, 0);
  builder.SetResourceQuota(grpc::ResourceQuota().SetMaxThreads(kMostBlockingThreads));
}

// A paused match sends nothing, so only pings show either side that the other is still there.
// gRPC's defaults ping every two hours, and drop a client that pings within five minutes.
void ApplyKeepalive(grpc::ServerBuilder& builder) {
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, kPingAfterSilenceMs);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, kPingAnswerLimitMs);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);  // 0 means no limit.
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS,
                             kLeastBetweenClientPingsMs);
}

class GrpcServer final : public RpcServer {
 public:
  GrpcServer(ListenAddress address, const MatchRegistry& registry, SendPool& send_pool,
             Control& control, PortPolicy policy)
      : address_(std::move(address)),
        policy_(std::move(policy)),
        rpcs_(registry, policy_),
        control_rpcs_(control),
        health_([&registry, this] {
          return !is_stopping_ && CheckReadiness(registry, *policy_.joins).ok();
        }) {
    SetUpGrpcOnce();
    grpc::ServerBuilder builder;
    ApplyCaps(policy_.caps, builder);
    ApplyKeepalive(builder);
    intake_ = builder.experimental().AddExternalConnectionAcceptor(
        grpc::ServerBuilder::experimental_type::ExternalConnectionType::FROM_FD,
        MakeCredentials(policy_));
    builder.RegisterService(&rpcs_);
    builder.RegisterService(&control_rpcs_);
    builder.RegisterService(&health_);
    std::vector<std::unique_ptr<grpc::ServerCompletionQueue>> queues(send_pool.threads());
    for (auto& queue : queues) queue = builder.AddCompletionQueue();
    server_ = builder.BuildAndStart();
    for (auto& queue : queues) {
      StreamLoop& loop = loops_.emplace_back(std::move(queue), send_pool);
      if (!started()) continue;
      rpcs_.AcceptStreamsOn(loop);
      health_.AcceptWatchersOn(loop);
    }
  }

  absl::Status Listen() {
    ASSIGN_OR_RETURN(const int listener, ListenOn(address_));
    acceptor_.emplace(listener, policy_, [this, listener](int socket) {
      grpc::experimental::ExternalConnectionAcceptor::NewConnectionParameters connection;
      connection.listener_fd = listener;
      connection.fd = socket;
      intake_->HandleNewConnection(&connection);
    });
    return absl::OkStatus();
  }

  ~GrpcServer() override {
    if (!started()) return;
    acceptor_.reset();
    is_stopping_ = true;
    server_->Shutdown(std::chrono::system_clock::now() + kShutdownGrace);
    loops_.clear();  // They drain their queues, which needs the server.
  }

  bool started() const { return server_ != nullptr; }
  const ListenAddress& address() const override { return address_; }

 private:
  ListenAddress address_;
  const PortPolicy policy_;
  MatchRpcs rpcs_;
  ControlRpcs control_rpcs_;
  std::atomic<bool> is_stopping_ = false;
  HealthRpcs health_;
  std::deque<StreamLoop> loops_;
  std::unique_ptr<grpc::experimental::ExternalConnectionAcceptor> intake_;
  std::unique_ptr<grpc::Server> server_;
  std::optional<Acceptor> acceptor_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<RpcServer>> RpcServer::Start(const ListenAddress& address,
                                                            const MatchRegistry& registry,
                                                            SendPool& send_pool, Control& control,
                                                            const PortPolicy& policy) {
  auto server = std::make_unique<GrpcServer>(address, registry, send_pool, control, policy);
  if (!server->started()) return absl::InternalError("the gRPC server cannot be started");
  RETURN_IF_ERROR(server->Listen());
  return server;
}

}  // namespace enfilade
