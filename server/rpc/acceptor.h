// Accepts the connections of the gRPC port, since gRPC's own listener has no cap.
#pragma once

#include <functional>
#include <stop_token>
#include <thread>

#include "server/ops/connection_cap.h"

namespace enfilade {

class Acceptor {
 public:
  // Takes over `listener`, a listening socket. `serve` takes over each socket that `cap` admits.
  Acceptor(int listener, ConnectionCap& cap, std::function<void(int socket)> serve);
  ~Acceptor();

 private:
  void Run(const std::stop_token& stop);

  const int listener_;
  ConnectionCap& cap_;
  const std::function<void(int)> serve_;
  std::jthread thread_;
};

}  // namespace enfilade
