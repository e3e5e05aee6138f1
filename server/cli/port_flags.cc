#include "server/cli/port_flags.h"

#include "core/base/status.h"
#include "server/ops/log.h"
#include "server/web/access.h"

namespace enfilade {

Flag TicketKeyFlag(std::optional<std::string>* path) {
  return {"--ticket-key-file", path,
          "The key that signs players' tickets, in place of ENFILADE_TICKET_KEY", "FILE"};
}

std::vector<Flag> PortFlags::Flags() {
  return {
      {"--listen", &listen_, "Where to serve gRPC; port 0 picks a free one", "HOST:PORT"},
      {"--http", &http_, "Where to serve the viewer, HTTP and WebSockets", "HOST:PORT"},
      {"--tokens", &tokens_path_, "Lines of ROLE TOKEN; clients must then send a token", "FILE"},
      TicketKeyFlag(&ticket_key_path_),
      {"--insecure", &insecure_, "Allows an address that other machines can reach, with no tokens"},
      {"--tls-cert", &certificate_path_, "A PEM certificate chain, for TLS on both ports", "FILE"},
      {"--tls-key", &key_path_, "Its PEM private key", "FILE"},
      {"--max-connections", &caps_.connections, "On both ports together", "N", false, 1, 1e6},
      {"--max-connections-per-address", &caps_.connections_per_address,
       "Those that one address may have", "N", false, 1, 1e6},
      {"--max-players-per-address", &caps_.players_per_address,
       "Players that one address may have at once", "N", false, 1, 1e6},
      {"--max-joins-per-address", &caps_.joins_per_address,
       "Joins that one address may make in a minute", "N", false, 1, 1e6},
      {"--trust", &trusted_,
       "A proxy or a host of bots: it has no caps of its own, and its X-Forwarded-For is believed",
       "ADDRESS[/BITS]"},
      {"--public-origin", &public_origins_,
       "Where browsers find the server, for a proxy that passes its own Host on", "URL"},
      {"--max-message-bytes", &caps_.message_bytes, "The largest message that a client may send",
       "N", false, 1 << 10, 64 << 20},
      {"--max-input-rate", &caps_.inputs_per_second, "Inputs a second that one stream may send",
       "N", false, 10, 1e6},
  };
}

std::vector<std::string> PortFlags::SecretFiles() const {
  std::vector<std::string> paths;
  for (const std::optional<std::string>& path : {tokens_path_, ticket_key_path_, key_path_}) {
    if (path) paths.push_back(*path);
  }
  return paths;
}

absl::StatusOr<Ports> PortFlags::Load() const {
  Ports ports{.policy = {.caps = caps_}};
  ASSIGN_OR_RETURN(const std::optional<TicketKey> ticket_key, TicketKey::Load(ticket_key_path_));
  ASSIGN_OR_RETURN(ports.policy.tokens, Tokens::Load(tokens_path_, ticket_key));
  for (const std::string& network : trusted_) {
    RETURN_IF_ERROR(Within("--trust", ports.policy.addresses.Trust(network)));
  }
  for (const std::string& url : public_origins_) {
    const absl::StatusOr<std::string> origin = ParseOrigin(url);
    RETURN_IF_ERROR(Within("--public-origin", origin.status()));
    ports.policy.public_origins.push_back(*origin);
  }
  if (certificate_path_.has_value() != key_path_.has_value()) {
    return BadInput("--tls-cert and --tls-key go together");
  }
  if (certificate_path_) {
    ASSIGN_OR_RETURN(ports.policy.tls, LoadTlsIdentity(*certificate_path_, *key_path_));
  }
  ASSIGN_OR_RETURN(ports.grpc, CheckedAddress("--listen", listen_, ports.policy));
  ASSIGN_OR_RETURN(ports.http, CheckedAddress("--http", http_, ports.policy));
  MakeRoomForConnections(caps_.connections);
  return ports;
}

absl::StatusOr<ListenAddress> PortFlags::CheckedAddress(const std::string& flag,
                                                        const std::string& text,
                                                        const PortPolicy& policy) const {
  absl::StatusOr<ListenAddress> address = ParseListenAddress(text);
  RETURN_IF_ERROR(Within(flag, address.status()));
  if (!address->IsLoopback()) {
    if (policy.tokens.empty() && !insecure_) {
      return BadInput(
          "%s: other machines can reach %s, and anyone could direct the server; give it tokens "
          "(--tokens, or ENFILADE_PLAYER_TOKEN and the like), or add --insecure",
          flag, text);
    }
    if (policy.tokens.empty()) {
      LogWarning("anyone who can reach " + text + " can direct the server");
    } else if (!policy.tls) {
      LogWarning("tokens sent to " + text + " are not encrypted; see --tls-cert");
    }
  }
  RETURN_IF_ERROR(Within(flag, CheckCanListen(*address)));
  return address;
}

}  // namespace enfilade
