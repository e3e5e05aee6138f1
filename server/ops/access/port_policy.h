// What both ports ask of their clients. By default they are open to all, within the caps.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/ops/access/client_addresses.h"
#include "server/ops/access/connection_cap.h"
#include "server/ops/access/join_gate.h"
#include "server/ops/access/tls.h"
#include "server/ops/access/tokens.h"

namespace enfilade {

struct Caps {
  int connections = 4096;
  // These leave room for a household or a classroom behind one router.
  int connections_per_address = 128;
  int players_per_address = 32;
  int joins_per_address = 60;  // In a minute.
  int message_bytes = 256 << 10;
  int inputs_per_second = 2000;  // For each stream. Ten a tick at 128 Hz are well within it.

  bool operator==(const Caps&) const = default;
};

struct PortPolicy {
  Tokens tokens;
  std::optional<TlsIdentity> tls;
  Caps caps;
  ClientAddresses addresses;
  std::vector<std::string> public_origins;  // Such as "https://game.example".
  // Copies of a PortPolicy share these objects.
  std::shared_ptr<ConnectionCap> connections =
      std::make_shared<ConnectionCap>(caps.connections, caps.connections_per_address);
  std::shared_ptr<JoinGate> joins =
      std::make_shared<JoinGate>(caps.players_per_address, caps.joins_per_address);
};

}  // namespace enfilade
