// Passes one stream's join through the JoinGate, before its session gets the request.
#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "core/base/status.h"
#include "enfilade/v1/match_service.pb.h"
#include "server/ops/access/join_gate.h"

namespace enfilade {

// The player counts against its address until this is destroyed.
class JoinCheck {
 public:
  JoinCheck(std::shared_ptr<JoinGate> gate, const ClientKey& client)
      : gate_(std::move(gate)), client_(client) {}

  absl::Status Check(const v1::PlayRequest& request) {
    if (!request.has_join() || pass_) return absl::OkStatus();
    const bool resumes = !request.join().resume_token().empty();
    ASSIGN_OR_RETURN(pass_, gate_->Admit(client_, resumes, std::chrono::steady_clock::now()));
    return absl::OkStatus();
  }

  // Other kinds of stream take no seat.
  static absl::Status Check(const google::protobuf::Message& /*request*/) {
    return absl::OkStatus();
  }

 private:
  std::shared_ptr<JoinGate> gate_;
  ClientKey client_;
  std::optional<JoinGate::Pass> pass_;
};

}  // namespace enfilade
