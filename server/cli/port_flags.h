// The flags that say where a server listens, and what it asks of its clients.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/cli/subcommand.h"
#include "server/ops/access/port_policy.h"
#include "server/ops/listen_address.h"

namespace enfilade {

inline constexpr const char* kDefaultHttpAddress = "127.0.0.1:8080";

struct Ports {
  ListenAddress grpc;
  ListenAddress http;
  PortPolicy policy;
};

Flag TicketKeyFlag(std::optional<std::string>* path);

class PortFlags {
 public:
  std::vector<Flag> Flags();
  bool operator==(const PortFlags&) const = default;

  // Reads the tokens and the certificate, and checks that the addresses are safe and free.
  absl::StatusOr<Ports> Load() const;

  // The files that a client's request must not load, since an error could quote them.
  std::vector<std::string> SecretFiles() const;

 private:
  absl::StatusOr<ListenAddress> CheckedAddress(const std::string& flag, const std::string& text,
                                               const PortPolicy& policy) const;

  std::string listen_ = "127.0.0.1:50051";
  std::string http_ = kDefaultHttpAddress;
  std::optional<std::string> tokens_path_;
  std::optional<std::string> ticket_key_path_;
  std::optional<std::string> certificate_path_;
  std::optional<std::string> key_path_;
  std::vector<std::string> trusted_;
  std::vector<std::string> public_origins_;
  Caps caps_;
  bool insecure_ = false;
};

}  // namespace enfilade
