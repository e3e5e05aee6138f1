// Carries Control over gRPC. Its calls run on the pool of blocking threads, and hold up no stream.
#pragma once

#include <utility>

#include "enfilade/v1/control_service.grpc.pb.h"
#include "server/host/control.h"
#include "server/rpc/stream_reactor.h"

namespace enfilade {

class ControlRpcs final : public v1::ControlService::Service {
 public:
  explicit ControlRpcs(Control& control) : control_(control) {}

  grpc::Status CreateMatch(grpc::ServerContext* /*context*/, const v1::CreateMatchRequest* request,
                           v1::CreateMatchResponse* response) override {
    return Reply(control_.CreateMatch(*request), *response);
  }

  grpc::Status ListMatches(grpc::ServerContext* /*context*/, const v1::ListMatchesRequest* request,
                           v1::ListMatchesResponse* response) override {
    return Reply(control_.ListMatches(*request), *response);
  }

  grpc::Status SetPace(grpc::ServerContext* /*context*/, const v1::SetPaceRequest* request,
                       v1::SetPaceResponse* response) override {
    return Reply(control_.SetPace(*request), *response);
  }

  grpc::Status StepMatch(grpc::ServerContext* context, const v1::StepMatchRequest* request,
                         v1::StepMatchResponse* response) override {
    return Reply(control_.StepMatch(*request, [&] { return context->IsCancelled(); }), *response);
  }

  grpc::Status SendCommands(grpc::ServerContext* /*context*/,
                            const v1::SendCommandsRequest* request,
                            v1::SendCommandsResponse* response) override {
    return Reply(control_.SendCommands(*request), *response);
  }

  grpc::Status GetState(grpc::ServerContext* /*context*/, const v1::GetStateRequest* request,
                        v1::GetStateResponse* response) override {
    return Reply(control_.GetState(*request), *response);
  }

  grpc::Status Explain(grpc::ServerContext* /*context*/, const v1::ExplainRequest* request,
                       v1::ExplainResponse* response) override {
    return Reply(control_.Explain(*request), *response);
  }

  grpc::Status StartRound(grpc::ServerContext* /*context*/, const v1::StartRoundRequest* request,
                          v1::StartRoundResponse* response) override {
    return Reply(control_.StartRound(*request), *response);
  }

  grpc::Status EndMatch(grpc::ServerContext* /*context*/, const v1::EndMatchRequest* request,
                        v1::EndMatchResponse* response) override {
    return Reply(control_.EndMatch(*request), *response);
  }

  grpc::Status SaveMatch(grpc::ServerContext* /*context*/, const v1::SaveMatchRequest* request,
                         v1::SaveMatchResponse* response) override {
    return Reply(control_.SaveMatch(*request), *response);
  }

  grpc::Status BranchMatch(grpc::ServerContext* /*context*/, const v1::BranchMatchRequest* request,
                           v1::BranchMatchResponse* response) override {
    return Reply(control_.BranchMatch(*request), *response);
  }

  grpc::Status GetTimeline(grpc::ServerContext* /*context*/, const v1::GetTimelineRequest* request,
                           v1::GetTimelineResponse* response) override {
    return Reply(control_.GetTimeline(*request), *response);
  }

  grpc::Status SeekMatch(grpc::ServerContext* /*context*/, const v1::SeekMatchRequest* request,
                         v1::SeekMatchResponse* response) override {
    return Reply(control_.SeekMatch(*request), *response);
  }

 private:
  template <typename Response>
  static grpc::Status Reply(absl::StatusOr<Response> answer, Response& response) {
    if (!answer.ok()) return ToGrpcStatus(answer.status());
    response = *std::move(answer);
    return grpc::Status::OK;
  }

  Control& control_;
};

}  // namespace enfilade
