// Bounds the TCP connections of both ports together, from the moment that each is accepted.
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <mutex>

namespace enfilade {

// gRPC does not say when it closes a socket. So nobody gives a place back: the cap notes which
// socket each descriptor stood for, and asks the system whether it still does.
class ConnectionCap {
 public:
  explicit ConnectionCap(int most) : most_(most) {}

  // For a socket that was just accepted. If there is no room, the caller closes it.
  bool Admit(int descriptor);

  int CountOpen();

 private:
  void ForgetClosed();

  const int most_;
  std::mutex mutex_;
  std::map<int, uint64_t> inodes_;  // By descriptor.
  std::chrono::steady_clock::time_point found_full_at_;
};

// Raises the process's limit on open files as far as it may, and warns if that is too few.
void MakeRoomForConnections(int most);

}  // namespace enfilade
