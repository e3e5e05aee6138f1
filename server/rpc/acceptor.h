// Accepts the connections of the gRPC port, since gRPC's own listener has no cap.
#pragma once

#include <functional>
#include <stop_token>
#include <thread>

#include "server/ops/access/port_policy.h"

namespace enfilade {

class Acceptor {
 public:
  // Takes over `listener`, a listening socket. `serve` takes over each socket within the caps.
  Acceptor(int listener, const PortPolicy& policy, std::function<void(int socket)> serve);
  ~Acceptor();

 private:
  void Run(const std::stop_token& stop);

  const int listener_;
  const PortPolicy& policy_;
  const std::function<void(int)> serve_;
  std::jthread thread_;
};

}  // namespace enfilade
