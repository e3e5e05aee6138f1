// What both ports ask of their clients. By default they are open to all, within the caps.
#pragma once

#include <memory>
#include <optional>

#include "server/ops/connection_cap.h"
#include "server/ops/tls.h"
#include "server/ops/tokens.h"

namespace enfilade {

struct Caps {
  int connections = 4096;
  int message_bytes = 256 << 10;
  int inputs_per_second = 2000;  // For each stream. Ten a tick at 128 Hz are well within it.

  bool operator==(const Caps&) const = default;
};

struct PortPolicy {
  Tokens tokens;
  std::optional<TlsIdentity> tls;
  Caps caps;
  // Copies share it.
  std::shared_ptr<ConnectionCap> connections = std::make_shared<ConnectionCap>(caps.connections);
};

}  // namespace enfilade
