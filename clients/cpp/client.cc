#include "clients/cpp/client.h"

#include <algorithm>
#include <chrono>
#include <optional>
#include <utility>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>

#include "clients/cpp/endpoint.h"

namespace enfilade::client {

namespace {

using Stub = v1::MatchService::Stub;

// What Play and WatchAcknowledged have in common.
template <typename Interface, typename Request, typename Response>
class AcknowledgedStream : public Interface {
 public:
  using Call = std::unique_ptr<grpc::ClientReaderWriter<Request, Response>>;

  ~AcknowledgedStream() override {
    if (ending_ || call_ == nullptr) return;
    context_.TryCancel();
    Finish().IgnoreError();
  }

  absl::Status Open(const Endpoint& endpoint, Call (Stub::*start)(grpc::ClientContext*),
                    const Request& first) {
    if (absl::Status status = endpoint.Prepare(context_); !status.ok()) return status;
    call_ = ((*endpoint.stub).*start)(&context_);
    call_->Write(first);
    Response response;
    if (!Read(response)) return Finish();
    reader_.emplace(response.match());
    return absl::OkStatus();
  }

  absl::Status Next() override {
    if (ending_) return *ending_;
    if (acknowledged_ != view().snapshot().sequence()) Write(Request());
    for (Response response; Read(response);) {
      if (!response.has_snapshot()) continue;
      const absl::StatusOr<bool> whole = reader_->Add(std::move(*response.mutable_snapshot()));
      if (!whole.ok() || *whole) return whole.status();
    }
    return Finish();
  }

  const SnapshotReader& view() const override { return *reader_; }
  void LeaveEffectsPacked() override { reader_->LeaveEffectsPacked(); }
  uint64_t bytes_received() const override { return bytes_received_; }
  void Cancel() override { context_.TryCancel(); }

 protected:
  void Write(Request request) {
    if (ending_) return;
    acknowledged_ = view().snapshot().sequence();
    request.set_ack(acknowledged_);
    call_->Write(request);
  }

 private:
  bool Read(Response& response) {
    if (!call_->Read(&response)) return false;
    bytes_received_ += response.ByteSizeLong();
    return true;
  }

  absl::Status Finish() {
    // gRPC gives the status only once every message has been read.
    for (Response unread; call_->Read(&unread);) unread.Clear();
    ending_ = EndingOfStream(call_->Finish());
    return *ending_;
  }

  grpc::ClientContext context_;
  Call call_;
  std::optional<SnapshotReader> reader_;
  std::optional<absl::Status> ending_;
  uint32_t acknowledged_ = 0;
  uint64_t bytes_received_ = 0;
};

class GrpcPlayStream final
    : public AcknowledgedStream<PlayStream, v1::PlayRequest, v1::PlayResponse> {
 public:
  uint32_t Send(v1::PlayerInput input) override {
    input.set_sequence(++sequence_);
    v1::PlayRequest request;
    *request.add_inputs() = std::move(input);
    Write(std::move(request));
    return sequence_;
  }

  void Ask(v1::Ask ask) override {
    v1::PlayRequest request;
    *request.mutable_ask() = std::move(ask);
    Write(std::move(request));
  }

  void ChooseArchetype(const std::string& archetype) override {
    v1::PlayRequest request;
    request.set_archetype(archetype);
    Write(std::move(request));
  }

 private:
  uint32_t sequence_ = 0;
};

using GrpcWatchStream =
    AcknowledgedStream<WatchStream, v1::WatchAcknowledgedRequest, v1::WatchAcknowledgedResponse>;

// A blocking call on a thread of its own. With gRPC's callback calls, the last use of a channel can
// fall on one of gRPC's own threads, which gRPC 1.51 does not always survive.
template <typename Request, typename Response>
std::future<absl::StatusOr<Response>> StartQuery(
    const std::shared_ptr<const Endpoint>& endpoint,
    grpc::Status (Stub::*call)(grpc::ClientContext*, const Request&, Response*), Request request) {
  const auto ask = [endpoint, call](const Request& question) -> absl::StatusOr<Response> {
    grpc::ClientContext context;
    if (absl::Status status = endpoint->Prepare(context); !status.ok()) return status;
    context.set_deadline(std::chrono::system_clock::now() + kQueryDeadline);
    Response response;
    const grpc::Status status = ((*endpoint->stub).*call)(&context, question, &response);
    if (!status.ok()) return FromGrpc(status);
    return response;
  };
  return std::async(std::launch::async, ask, std::move(request));
}

}  // namespace

absl::Status CheckClientOptions(const ClientOptions& options) {
  if (!std::ranges::all_of(options.token, absl::ascii_isprint)) {
    return absl::InvalidArgumentError("a token can hold only printable ASCII characters");
  }
  if (!options.tls_ca.empty() && !absl::StrContains(options.tls_ca, "-BEGIN CERTIFICATE-")) {
    return absl::InvalidArgumentError("the certificates to trust are not in PEM format");
  }
  return absl::OkStatus();
}

Client::Client(const std::string& target, const ClientOptions& options)
    : endpoint_(std::make_shared<Endpoint>(target, options)) {}

Client::~Client() = default;

absl::StatusOr<std::unique_ptr<PlayStream>> Client::Play(const v1::Join& join) {
  v1::PlayRequest first;
  *first.mutable_join() = join;
  first.mutable_join()->set_chained(true);
  auto stream = std::make_unique<GrpcPlayStream>();
  absl::Status opened = stream->Open(*endpoint_, &Stub::Play, first);
  if (!opened.ok()) return opened;
  return stream;
}

absl::StatusOr<std::unique_ptr<WatchStream>> Client::Watch(const v1::WatchRequest& request) {
  v1::WatchAcknowledgedRequest first;
  *first.mutable_watch() = request;
  auto stream = std::make_unique<GrpcWatchStream>();
  absl::Status opened = stream->Open(*endpoint_, &Stub::WatchAcknowledged, first);
  if (!opened.ok()) return opened;
  return stream;
}

absl::StatusOr<v1::MatchInfo> Client::GetMatch(const std::string& match_id) {
  v1::GetMatchRequest request;
  request.set_match_id(match_id);
  const auto response = StartQuery(endpoint_, &Stub::GetMatch, std::move(request)).get();
  if (!response.ok()) return response.status();
  return response->match();
}

absl::StatusOr<v1::GetLevelResponse> Client::GetLevel(const std::string& match_id) {
  grpc::ClientContext context;
  if (absl::Status status = endpoint_->Prepare(context); !status.ok()) return status;
  v1::GetLevelRequest request;
  request.set_match_id(match_id);
  const auto call = endpoint_->stub->GetLevel(&context, request);
  v1::GetLevelResponse level;
  for (v1::GetLevelResponse part; call->Read(&part);) level.MergeFrom(part);
  const grpc::Status status = call->Finish();
  if (!status.ok()) return FromGrpc(status);
  return level;
}

std::future<absl::StatusOr<v1::FindPathResponse>> Client::FindPath(v1::FindPathRequest request) {
  return StartQuery(endpoint_, &Stub::FindPath, std::move(request));
}

std::future<absl::StatusOr<v1::CheckSightResponse>> Client::CheckSight(
    v1::CheckSightRequest request) {
  return StartQuery(endpoint_, &Stub::CheckSight, std::move(request));
}

}  // namespace enfilade::client
