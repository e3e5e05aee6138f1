// Carries Control over gRPC. Its calls run on the pool of blocking threads, and hold up no stream.
#pragma once

#include "enfilade/v1/control_service.grpc.pb.h"
#include "server/host/control.h"
#include "server/rpc/statuses.h"

namespace enfilade {

// Answers a call with the method of Control that has the same name.
#define ENFILADE_PASS_TO_CONTROL(Call)                                                  \
  grpc::Status Call(grpc::ServerContext* /*context*/, const v1::Call##Request* request, \
                    v1::Call##Response* response) override {                            \
    return Reply(control_.Call(*request), *response);                                   \
  }

class ControlRpcs final : public v1::ControlService::Service {
 public:
  explicit ControlRpcs(Control& control) : control_(control) {}

  ENFILADE_PASS_TO_CONTROL(CreateMatch)
  ENFILADE_PASS_TO_CONTROL(ListMatches)
  ENFILADE_PASS_TO_CONTROL(SetPace)
  ENFILADE_PASS_TO_CONTROL(SendCommands)
  ENFILADE_PASS_TO_CONTROL(GetState)
  ENFILADE_PASS_TO_CONTROL(Explain)
  ENFILADE_PASS_TO_CONTROL(StartRound)
  ENFILADE_PASS_TO_CONTROL(EndMatch)
  ENFILADE_PASS_TO_CONTROL(SaveMatch)
  ENFILADE_PASS_TO_CONTROL(BranchMatch)
  ENFILADE_PASS_TO_CONTROL(GetTimeline)
  ENFILADE_PASS_TO_CONTROL(SeekMatch)
  ENFILADE_PASS_TO_CONTROL(KickPlayer)
  ENFILADE_PASS_TO_CONTROL(GetResults)

  grpc::Status StepMatch(grpc::ServerContext* context, const v1::StepMatchRequest* request,
                         v1::StepMatchResponse* response) override {
    return Reply(control_.StepMatch(*request, [&] { return context->IsCancelled(); }), *response);
  }

 private:
  Control& control_;
};

}  // namespace enfilade
