// The server's results, as gRPC's.
#pragma once

#include <utility>

#include <grpcpp/support/status.h>

#include "core/base/status.h"

namespace enfilade {

inline grpc::Status ToGrpcStatus(const absl::Status& status) {
  return {static_cast<grpc::StatusCode>(status.code()), MessageOf(status)};
}

template <typename Response>
grpc::Status Reply(absl::StatusOr<Response> answer, Response& response) {
  if (!answer.ok()) return ToGrpcStatus(answer.status());
  response = *std::move(answer);
  return grpc::Status::OK;
}

}  // namespace enfilade
