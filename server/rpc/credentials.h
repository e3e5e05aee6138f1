// Applies a port's TLS and tokens to gRPC.
#pragma once

#include <memory>

#include <grpcpp/security/server_credentials.h>

#include "server/ops/access/port_policy.h"

namespace enfilade {

// These credentials check every call of every service, before any of its messages is read.
std::shared_ptr<grpc::ServerCredentials> MakeCredentials(const PortPolicy& policy);

}  // namespace enfilade
