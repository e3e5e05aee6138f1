// An address to listen on.
#pragma once

#include <string>

#include <absl/status/statusor.h>

namespace enfilade {

struct ListenAddress {
  std::string host;  // An IPv4 or IPv6 address, without brackets.
  int port = 0;      // 0 picks a free one.

  bool IsLoopback() const;
  std::string ToString() const;
};

// Takes HOST:PORT, where HOST is an IP address ("[::1]" for IPv6) or "localhost".
absl::StatusOr<ListenAddress> ParseListenAddress(const std::string& text);

// Binds the address and lets it go, to learn from the system why listening there would fail.
absl::Status CheckCanListen(const ListenAddress& address);

// Gives a blocking socket, which the caller must close. A port of 0 is replaced by the one that was
// picked.
absl::StatusOr<int> ListenOn(ListenAddress& address);

}  // namespace enfilade
