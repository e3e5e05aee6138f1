#include "server/ops/access/client_addresses.h"

#include <algorithm>
#include <bit>

#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>
#include <arpa/inet.h>
#include <sys/socket.h>

#include "core/base/status.h"
#include "server/ops/listen_address.h"

namespace enfilade {
namespace {

constexpr int kAddressBits = 128;
constexpr int kBitsBeforeIpv4 = 96;
constexpr int kBitsOfOneIpv6Network = 64;
constexpr IpAddress kIpv4Prefix = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF};

IpAddress FromIpv4(in_addr ipv4) {
  IpAddress address = kIpv4Prefix;
  std::ranges::copy(std::bit_cast<std::array<uint8_t, 4>>(ipv4), &address[kBitsBeforeIpv4 / 8]);
  return address;
}

std::optional<IpAddress> ParseBareAddress(const std::string& text) {
  if (in_addr ipv4{}; inet_pton(AF_INET, text.c_str(), &ipv4) == 1) return FromIpv4(ipv4);
  if (IpAddress ipv6{}; inet_pton(AF_INET6, text.c_str(), ipv6.data()) == 1) return ipv6;
  return std::nullopt;
}

IpAddress PrefixOf(IpAddress address, int bits) {
  for (uint8_t& byte : address) {
    byte &= 0xFF00 >> std::clamp(bits, 0, 8);
    bits -= 8;
  }
  return address;
}

}  // namespace

IpAddress ReadIpAddress(std::string text) {
  if (const absl::StatusOr<ListenAddress> with_port = ParseListenAddress(text);
      with_port.ok() && !ParseBareAddress(text)) {
    text = with_port->host;
  }
  return ParseBareAddress(text).value_or(IpAddress{});
}

IpAddress PeerOfSocket(int descriptor) {
  union {
    sockaddr_in6 v6;
    sockaddr_in v4;
    sockaddr any;
  } peer{};
  socklen_t size = sizeof(peer);
  if (getpeername(descriptor, &peer.any, &size) != 0) return {};
  return peer.any.sa_family == AF_INET ? FromIpv4(peer.v4.sin_addr)
                                       : std::bit_cast<IpAddress>(peer.v6.sin6_addr);
}

ClientAddresses::ClientAddresses()
    : trusted_{{ReadIpAddress("127.0.0.1"), kAddressBits}, {ReadIpAddress("::1"), kAddressBits}} {}

absl::Status ClientAddresses::Trust(const std::string& network) {
  const size_t slash = network.find('/');
  const std::optional<IpAddress> address = ParseBareAddress(network.substr(0, slash));
  const int skipped_bits = network.find(':') == std::string::npos ? kBitsBeforeIpv4 : 0;
  int bits = kAddressBits - skipped_bits;
  const bool has_bits =
      slash == std::string::npos || absl::SimpleAtoi(network.substr(slash + 1), &bits);
  if (!address || !has_bits || bits < 0 || bits > kAddressBits - skipped_bits) {
    return BadInput("'%s' is not an IP address, or a network such as 10.0.0.0/8", network);
  }
  trusted_.push_back({PrefixOf(*address, skipped_bits + bits), skipped_bits + bits});
  return absl::OkStatus();
}

ClientKey ClientAddresses::KeyOf(IpAddress peer, const std::string& forwarded_for) const {
  std::vector<std::string> hops =
      absl::StrSplit(forwarded_for, absl::ByAnyChar(", \t"), absl::SkipEmpty());
  for (; IsTrusted(peer); hops.pop_back()) {
    if (hops.empty()) return std::nullopt;
    peer = ReadIpAddress(hops.back());
  }
  const bool is_ipv4 = PrefixOf(peer, kBitsBeforeIpv4) == kIpv4Prefix;
  return is_ipv4 ? peer : PrefixOf(peer, kBitsOfOneIpv6Network);
}

bool ClientAddresses::IsTrusted(const IpAddress& address) const {
  return std::ranges::any_of(trusted_, [&](const Network& network) {
    return PrefixOf(address, network.bits) == network.prefix;
  });
}

}  // namespace enfilade
