// Serves the matches of a registry, and Control, over gRPC, with reflection and the health service.
#pragma once

#include <memory>

#include <absl/status/statusor.h>

#include "server/ops/access/port_policy.h"
#include "server/ops/listen_address.h"

namespace enfilade {

class Control;
class SendPool;
class MatchRegistry;

class RpcServer {
 public:
  // `registry`, `send_pool` and `control` must outlive the server.
  static absl::StatusOr<std::unique_ptr<RpcServer>> Start(const ListenAddress& address,
                                                          const MatchRegistry& registry,
                                                          SendPool& send_pool, Control& control,
                                                          const PortPolicy& policy = {});

  // Gives calls a moment to finish, and then cancels them. To tell clients why, first end their
  // streams with SendPool::EndAll.
  virtual ~RpcServer() = default;

  // With the port that was picked, if 0 was asked for.
  virtual const ListenAddress& address() const = 0;
};

}  // namespace enfilade
