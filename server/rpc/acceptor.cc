#include "server/rpc/acceptor.h"

#include <cerrno>
#include <chrono>
#include <system_error>
#include <utility>

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include "server/ops/log.h"

namespace enfilade {

Acceptor::Acceptor(int listener, const PortPolicy& policy, std::function<void(int socket)> serve)
    : listener_(listener),
      policy_(policy),
      serve_(std::move(serve)),
      thread_([this](const std::stop_token& stop) { Run(stop); }) {}

Acceptor::~Acceptor() {
  thread_.request_stop();
  shutdown(listener_, SHUT_RDWR);  // This wakes the accepting thread.
  thread_.join();
  close(listener_);
}

void Acceptor::Run(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    const int socket = accept4(listener_, nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (socket < 0) {
      if (stop.stop_requested() || errno == EINTR || errno == ECONNABORTED) continue;
      // Probably out of file descriptors, and trying again at once would only spin.
      LogWarning("cannot accept a gRPC connection: " + std::generic_category().message(errno));
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
    } else if (policy_.connections->Admit(socket, policy_.addresses.KeyOf(PeerOfSocket(socket)))) {
      const int yes = 1;
      setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof(yes));
      serve_(socket);
    } else {
      close(socket);
    }
  }
}

}  // namespace enfilade
