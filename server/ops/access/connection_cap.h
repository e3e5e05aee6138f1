// Bounds the TCP connections of both ports together, in all and for each address, from the moment
// that each is accepted.
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <mutex>

#include "server/ops/access/client_addresses.h"

namespace enfilade {

// gRPC does not say when it closes a socket, so connections are never released by hand. The cap
// notes which socket each descriptor stood for, and asks the system whether it still does.
class ConnectionCap {
 public:
  ConnectionCap(int most, int most_per_address)
      : most_(most), most_per_address_(most_per_address) {}

  // Call it for a socket that was just accepted. If there is no room, the caller closes it.
  bool Admit(int descriptor, const ClientKey& client);

  // Counts a proxy's socket against the client that the proxy names. Returns whether there is room.
  bool Reassign(int descriptor, const ClientKey& client);

  int CountOpen();

 private:
  struct Socket {
    uint64_t inode = 0;
    ClientKey client;
  };

  void ForgetClosed();
  bool HasRoomFor(const ClientKey& client);

  const int most_;
  const int most_per_address_;
  std::mutex mutex_;
  std::map<int, Socket> sockets_;  // By descriptor.
  std::chrono::steady_clock::time_point found_full_at_;
};

// Raises the process's limit on open files as far as it may, and warns if that is too few.
void MakeRoomForConnections(int most);

}  // namespace enfilade
