#include "clients/bots/slow_link.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <cstring>
#include <deque>
#include <future>
#include <list>
#include <random>

#include <absl/strings/str_cat.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "clients/bots/timing.h"

namespace enfilade::bots {
namespace {

constexpr int kLongestPollMilliseconds = 100;  // So that a stop is noticed.
constexpr size_t kMostHeldPackets = 1024;

// One direction of a connection.
class Lane {
 public:
  Lane(int from, int to, Delay delay) : from_(from), to_(to), delay_(delay), random_(from) {}

  // A negative descriptor is not polled.
  pollfd Source() const {
    return {at_end_ || held_.size() >= kMostHeldPackets ? -1 : from_, POLLIN};
  }
  pollfd Sink() const { return {is_blocked_ ? to_ : -1, POLLOUT}; }

  int MillisecondsToWait() const {
    if (held_.empty() || is_blocked_) return kLongestPollMilliseconds;
    const double wait = std::ceil(Milliseconds(held_.front().due - Clock::now()));
    return std::clamp<double>(wait, 0, kLongestPollMilliseconds);
  }

  void Receive() {
    std::array<char, 16384> buffer;
    const ssize_t size = recv(from_, buffer.data(), buffer.size(), 0);
    at_end_ = size <= 0;
    if (at_end_) return;
    const double jitter_ms = delay_.jitter_ms * std::uniform_real_distribution<double>()(random_);
    const double one_way_seconds = (delay_.latency_ms + jitter_ms) / 2000;
    held_.push_back({SecondsFromNow(one_way_seconds), std::string(buffer.data(), size)});
  }

  // Sends what is due. Returns false once there will be no more.
  bool Deliver() {
    is_blocked_ = false;
    while (!held_.empty() && held_.front().due <= Clock::now()) {
      std::string& bytes = held_.front().bytes;
      const ssize_t sent = send(to_, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
      if (sent < 0) {
        is_blocked_ = errno == EAGAIN;
        return is_blocked_;
      }
      bytes.erase(0, sent);
      if (bytes.empty()) held_.pop_front();
    }
    return !at_end_ || !held_.empty();
  }

 private:
  struct Packet {
    Clock::time_point due;
    std::string bytes;
  };

  int from_;
  int to_;
  Delay delay_;
  std::minstd_rand random_;
  std::deque<Packet> held_;
  bool at_end_ = false;
  bool is_blocked_ = false;
};

// A connected socket, or -1.
int ConnectToAny(const addrinfo* addresses) {
  for (const addrinfo* address = addresses; address != nullptr; address = address->ai_next) {
    const int server = socket(address->ai_family, SOCK_STREAM, 0);
    if (server < 0) continue;
    if (connect(server, address->ai_addr, address->ai_addrlen) == 0) return server;
    close(server);
  }
  return -1;
}

void CarryBothWays(int client, int server, Delay delay, const std::stop_token& stop) {
  const int on = 1;
  for (const int end : {client, server}) setsockopt(end, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  Lane up(client, server, delay);
  Lane down(server, client, delay);
  while (!stop.stop_requested() && up.Deliver() && down.Deliver()) {
    std::array<pollfd, 4> polled = {up.Source(), down.Source(), up.Sink(), down.Sink()};
    poll(polled.data(), polled.size(),
         std::min(up.MillisecondsToWait(), down.MillisecondsToWait()));
    if (polled[0].revents != 0) up.Receive();
    if (polled[1].revents != 0) down.Receive();
  }
}

void Relay(int client, const addrinfo* target, Delay delay, const std::stop_token& stop) {
  if (const int server = ConnectToAny(target); server >= 0) {
    CarryBothWays(client, server, delay, stop);
    close(server);
  }
  close(client);
}

}  // namespace

absl::StatusOr<std::unique_ptr<SlowLink>> SlowLink::Open(const std::string& target, Delay delay) {
  std::unique_ptr<SlowLink> link(new SlowLink(delay));
  if (absl::Status status = link->Resolve(target); !status.ok()) return status;
  if (absl::Status status = link->Listen(); !status.ok()) return status;
  link->acceptor_ =
      std::jthread([self = link.get()](const std::stop_token& stop) { self->Accept(stop); });
  return link;
}

SlowLink::~SlowLink() {
  acceptor_ = {};  // Stops and joins it, and so every relay.
  if (listener_ >= 0) close(listener_);
  if (target_ != nullptr) freeaddrinfo(target_);
}

absl::Status SlowLink::Resolve(const std::string& target) {
  const size_t colon = target.rfind(':');
  if (colon == std::string::npos) return absl::InvalidArgumentError("expected HOST:PORT");
  target_host_ = target.substr(0, colon);
  std::string host = target_host_;
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  const addrinfo hints{.ai_socktype = SOCK_STREAM};
  const int error = getaddrinfo(host.c_str(), target.substr(colon + 1).c_str(), &hints, &target_);
  return error == 0 ? absl::OkStatus() : absl::UnavailableError(gai_strerror(error));
}

absl::Status SlowLink::Listen() {
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  auto* const generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  listener_ = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
  if (listener_ < 0 || bind(listener_, generic, size) != 0 || listen(listener_, SOMAXCONN) != 0 ||
      getsockname(listener_, generic, &size) != 0) {
    return absl::UnavailableError(absl::StrCat("cannot open a relay: ", std::strerror(errno)));
  }
  address_ = absl::StrCat("127.0.0.1:", ntohs(address.sin_port));
  return absl::OkStatus();
}

void SlowLink::Accept(const std::stop_token& stop) {
  std::list<std::future<void>> relays;
  while (!stop.stop_requested()) {
    pollfd polled{listener_, POLLIN};
    poll(&polled, 1, kLongestPollMilliseconds);
    const int client = accept(listener_, nullptr, nullptr);
    if (client < 0) continue;
    relays.remove_if([](const std::future<void>& relay) {
      return relay.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    relays.push_back(std::async(std::launch::async, Relay, client, target_, delay_, stop));
  }
}

}  // namespace enfilade::bots
