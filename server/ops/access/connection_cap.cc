#include "server/ops/access/connection_cap.h"

#include <algorithm>

#include <absl/strings/str_format.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "server/ops/log.h"
#include "server/ops/metrics.h"

namespace enfilade {
namespace {

// 0 if the descriptor is closed, or is no longer a socket.
uint64_t SocketInode(int descriptor) {
  struct stat about{};
  return fstat(descriptor, &about) == 0 && S_ISSOCK(about.st_mode) ? about.st_ino : 0;
}

}  // namespace

bool ConnectionCap::Admit(int descriptor, const ClientKey& client) {
  // A flood on a full server must not cost a system call for every socket each time.
  constexpr std::chrono::milliseconds kRecountPause(20);
  const auto now = std::chrono::steady_clock::now();
  const std::lock_guard lock(mutex_);
  const auto is_full = [this] { return std::ssize(sockets_) >= most_; };
  sockets_.erase(descriptor);
  if (is_full() && now - found_full_at_ > kRecountPause) {
    ForgetClosed();
    if (is_full()) found_full_at_ = now;
  }
  if (is_full()) {
    CountRefusal(Refusal::kConnections);
    return false;
  }
  if (!HasRoomFor(client)) return false;
  sockets_[descriptor] = {SocketInode(descriptor), client};
  return true;
}

bool ConnectionCap::Reassign(int descriptor, const ClientKey& client) {
  const std::lock_guard lock(mutex_);
  if (sockets_[descriptor].client == client) return true;
  if (!HasRoomFor(client)) return false;
  sockets_[descriptor].client = client;
  return true;
}

bool ConnectionCap::HasRoomFor(const ClientKey& client) {
  const auto is_theirs = [&](const auto& held) { return held.second.client == client; };
  const auto has_room = [&] {
    return std::ranges::count_if(sockets_, is_theirs) < most_per_address_;
  };
  if (!client || has_room()) return true;
  std::erase_if(sockets_, [&](const auto& held) {
    return is_theirs(held) && SocketInode(held.first) != held.second.inode;
  });
  if (has_room()) return true;
  CountRefusal(Refusal::kAddressConnections);
  return false;
}

int ConnectionCap::CountOpen() {
  const std::lock_guard lock(mutex_);
  ForgetClosed();
  return static_cast<int>(sockets_.size());
}

void ConnectionCap::ForgetClosed() {
  std::erase_if(sockets_,
                [](const auto& held) { return SocketInode(held.first) != held.second.inode; });
}

void MakeRoomForConnections(int most) {
  constexpr rlim_t kOtherFiles = 128;
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0) return;
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
  if (files.rlim_max >= most + kOtherFiles) return;
  LogWarning(absl::StrFormat("the process may open %d files, too few for --max-connections %d",
                             files.rlim_max, most));
}

}  // namespace enfilade
