// Decides whom a connection or a join counts against, for the caps on one address.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <absl/status/statusor.h>

namespace enfilade {

// An IPv6 address. One of IPv4 is held as ::ffff:a.b.c.d.
using IpAddress = std::array<uint8_t, 16>;

// An IPv4 address, or an IPv6 network of 64 bits, since any one machine can use the whole of that.
// It is unset for a trusted client, which has no caps of its own.
using ClientKey = std::optional<IpAddress>;

// Takes an address alone, or with a port as in "[::1]:80". Anything else gives all zeros.
IpAddress ReadIpAddress(std::string text);

// All zeros if the socket is no longer connected.
IpAddress PeerOfSocket(int descriptor);

class ClientAddresses {
 public:
  // 127.0.0.1 and ::1 are always trusted.
  ClientAddresses();

  // Takes ADDRESS or ADDRESS/BITS.
  absl::Status Trust(const std::string& network);

  // `forwarded_for` is the X-Forwarded-For header, to which each proxy adds the address of its own
  // client. It is read from the end, for as long as the one who wrote the entry is trusted.
  ClientKey KeyOf(IpAddress peer, const std::string& forwarded_for = "") const;

 private:
  struct Network {
    IpAddress prefix;
    int bits = 0;
  };

  bool IsTrusted(const IpAddress& address) const;

  std::vector<Network> trusted_;
};

}  // namespace enfilade
