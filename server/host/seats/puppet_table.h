// What host games want of their puppets. Sessions fill it from any thread, and the tick thread
// turns it into commands.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include <absl/status/status.h>

#include "enfilade/v1/commands.pb.h"

namespace enfilade {

struct State;

// One puppeteer's stream.
using HostId = uint64_t;

class PuppetTable {
 public:
  static constexpr size_t kMostPuppetsOfHost = 10'000;
  // Shots, deaths, removals and reports that may wait for a tick, as in a paused match.
  static constexpr size_t kMostWaiting = 100'000;

  HostId AddHost();
  // Also removes the host's puppets.
  void RemoveHost(HostId host);

  // A puppet belongs to the host that first set it. Of two poses for one tick the later counts, but
  // no shot, noise or death is lost.
  absl::Status Set(HostId host, const v1::Puppet& puppet);
  absl::Status Remove(HostId host, const std::string& name);

  // Harm that the host has worked out itself. It follows the puppets' poses of the same tick.
  absl::Status Report(v1::Command harm);

  std::vector<v1::Command> TakeCommands(const State& state);

 private:
  // A pose, or else the puppet's removal.
  using Change = std::optional<v1::Puppet>;

  void Release(const std::string& name);
  absl::Status CheckRoomToWait() const;

  std::mutex mutex_;
  HostId last_host_ = 0;
  std::map<std::string, HostId> owners_;
  std::map<HostId, size_t> puppet_counts_;
  std::map<std::string, std::deque<Change>> waiting_;
  std::vector<v1::Command> reports_;
  size_t waiting_count_ = 0;
};

}  // namespace enfilade
