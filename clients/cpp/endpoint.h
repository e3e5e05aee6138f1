// The connection under a Client, for a program that makes gRPC's calls itself.
#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "clients/cpp/client.h"
#include "enfilade/v1/match_service.grpc.pb.h"

namespace enfilade::client {

inline constexpr std::chrono::seconds kQueryDeadline(10);

struct Endpoint {
  Endpoint(const std::string& target, const ClientOptions& options);

  // Comes before each call.
  absl::Status Prepare(grpc::ClientContext& context) const;

  std::unique_ptr<v1::MatchService::Stub> stub;  // Null if the options are bad.
  absl::Status options_status;
  std::string token;
};

absl::Status FromGrpc(const grpc::Status& status);
// Never OK, since a stream goes on until its client leaves.
absl::Status EndingOfStream(const grpc::Status& status);

}  // namespace enfilade::client
