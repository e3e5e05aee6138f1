// A TCP relay on loopback that holds bytes back, as a long way to the server would.
#pragma once

#include <memory>
#include <string>
#include <thread>

#include <absl/status/statusor.h>
#include <netdb.h>

namespace enfilade::bots {

// Of a round trip. Each direction has half, and nothing is reordered.
struct Delay {
  double latency_ms = 0;
  double jitter_ms = 0;  // Up to this much more, at random.
};

class SlowLink {
 public:
  // `target` is HOST:PORT.
  static absl::StatusOr<std::unique_ptr<SlowLink>> Open(const std::string& target, Delay delay);
  ~SlowLink();

  // What to connect to, in place of the target.
  const std::string& address() const { return address_; }
  const std::string& target_host() const { return target_host_; }

 private:
  explicit SlowLink(Delay delay) : delay_(delay) {}

  absl::Status Resolve(const std::string& target);
  absl::Status Listen();
  void Accept(const std::stop_token& stop);

  Delay delay_;
  std::string target_host_;
  addrinfo* target_ = nullptr;
  std::string address_;
  int listener_ = -1;
  std::jthread acceptor_;
};

}  // namespace enfilade::bots
