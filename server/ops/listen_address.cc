#include "server/ops/listen_address.h"

#include <cerrno>
#include <optional>
#include <system_error>

#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include "core/base/status.h"

namespace enfilade {
namespace {

union SocketAddress {
  sockaddr_in6 v6;
  sockaddr_in v4;
  sockaddr any;
};

std::optional<SocketAddress> ToSocketAddress(const ListenAddress& address) {
  SocketAddress socket_address{};
  if (inet_pton(AF_INET, address.host.c_str(), &socket_address.v4.sin_addr) == 1) {
    socket_address.v4.sin_family = AF_INET;
    socket_address.v4.sin_port = htons(address.port);
  } else if (inet_pton(AF_INET6, address.host.c_str(), &socket_address.v6.sin6_addr) == 1) {
    socket_address.v6.sin6_family = AF_INET6;
    socket_address.v6.sin6_port = htons(address.port);
  } else {
    return std::nullopt;
  }
  return socket_address;
}

absl::StatusOr<int> BoundSocket(const ListenAddress& address) {
  const SocketAddress socket_address = ToSocketAddress(address).value_or(SocketAddress{});
  const int bound = socket(socket_address.any.sa_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
  const int yes = 1;
  if (bound >= 0 && setsockopt(bound, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes)) == 0 &&
      bind(bound, &socket_address.any, sizeof(socket_address)) == 0) {
    return bound;
  }
  const int error = errno;
  if (bound >= 0) close(bound);
  return BadInput("cannot listen on %s: %s", address.ToString(),
                  error == EADDRINUSE
                      ? "the port is already in use; name another, or port 0 for any free one"
                      : std::generic_category().message(error));
}

}  // namespace

bool ListenAddress::IsLoopback() const {
  const std::optional<SocketAddress> address = ToSocketAddress(*this);
  if (!address) return false;
  if (address->any.sa_family == AF_INET6) return IN6_IS_ADDR_LOOPBACK(&address->v6.sin6_addr);
  return ntohl(address->v4.sin_addr.s_addr) >> 24 == IN_LOOPBACKNET;
}

std::string ListenAddress::ToString() const {
  return absl::StrCat(host.find(':') == std::string::npos ? host : "[" + host + "]", ":", port);
}

absl::StatusOr<ListenAddress> ParseListenAddress(const std::string& text) {
  const size_t colon = text.rfind(':');
  ListenAddress address{text.substr(0, colon)};
  if (colon == std::string::npos || !absl::SimpleAtoi(text.substr(colon + 1), &address.port) ||
      address.port < 0 || address.port > UINT16_MAX) {
    return BadInput("'%s' is not HOST:PORT, with a port from 0 to 65535", text);
  }
  if (address.host.starts_with('[') && address.host.ends_with(']')) {
    address.host = address.host.substr(1, address.host.size() - 2);
  }
  if (address.host == "localhost") address.host = "127.0.0.1";
  if (!ToSocketAddress(address)) {
    return BadInput("'%s' is not an IP address, such as 127.0.0.1 or [::1]", address.host);
  }
  return address;
}

absl::Status CheckCanListen(const ListenAddress& address) {
  ASSIGN_OR_RETURN(const int probe, BoundSocket(address));
  close(probe);
  return absl::OkStatus();
}

absl::StatusOr<int> ListenOn(ListenAddress& address) {
  ASSIGN_OR_RETURN(const int listener, BoundSocket(address));
  SocketAddress bound{};
  socklen_t size = sizeof(bound);
  if (listen(listener, SOMAXCONN) != 0 || getsockname(listener, &bound.any, &size) != 0) {
    const std::string cause = std::generic_category().message(errno);
    close(listener);
    return BadInput("cannot listen on %s: %s", address.ToString(), cause);
  }
  address.port = ntohs(bound.any.sa_family == AF_INET6 ? bound.v6.sin6_port : bound.v4.sin_port);
  return listener;
}

}  // namespace enfilade
