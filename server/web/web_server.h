// Serves the viewer and the calls over HTTP, and Play, Watch and Puppeteer over WebSockets.
#pragma once

#include <memory>

#include <absl/status/statusor.h>

#include "server/host/calls.h"
#include "server/ops/access/port_policy.h"
#include "server/ops/listen_address.h"

namespace enfilade {

class SendPool;

class WebServer {
 public:
  // `registry` and `send_pool` must outlive the server.
  static absl::StatusOr<std::unique_ptr<WebServer>> Start(const ListenAddress& address,
                                                          const MatchRegistry& registry,
                                                          SendPool& send_pool, CallTable calls,
                                                          const PortPolicy& policy);

  // Gives clients a moment to hear of the end, and then drops them. To tell them why, first end
  // their streams with SendPool::EndAll.
  virtual ~WebServer() = default;

  // With the port that was picked, if 0 was asked for.
  virtual const ListenAddress& address() const = 0;
};

}  // namespace enfilade
