#include "server/host/seats/puppet_table.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/base/status.h"
#include "core/defs/schema/faults.h"
#include "core/sim/state.h"

namespace enfilade {
namespace {

bool Dies(const v1::Puppet& puppet) { return puppet.has_health() && puppet.health() == 0; }

bool MayBeReplacedBy(const v1::Puppet& earlier, const v1::Puppet& later) {
  return !earlier.has_fire_at() && Dies(earlier) == Dies(later);
}

void CarryOver(const v1::Puppet& earlier, v1::Puppet& later) {
  if (later.faction().empty()) later.set_faction(earlier.faction());
  if (later.archetype().empty()) later.set_archetype(earlier.archetype());
  if (earlier.has_health() && !later.has_health()) later.set_health(earlier.health());
  if (earlier.noise_radius() > later.noise_radius()) later.set_noise_radius(earlier.noise_radius());
}

}  // namespace

HostId PuppetTable::AddHost() {
  const std::lock_guard lock(mutex_);
  return ++last_host_;
}

void PuppetTable::RemoveHost(HostId host) {
  const std::lock_guard lock(mutex_);
  for (auto owned = owners_.begin(); owned != owners_.end();) {
    const auto [name, owner] = *owned++;
    if (owner == host) Release(name);
  }
  puppet_counts_.erase(host);
}

absl::Status PuppetTable::Set(HostId host, const v1::Puppet& puppet) {
  const std::lock_guard lock(mutex_);
  const auto [owner, is_new] = owners_.emplace(puppet.name(), host);
  if (owner->second != host)
    return absl::AlreadyExistsError("another stream has the puppet " + Quoted(puppet.name()));
  if (is_new && ++puppet_counts_[host] > kMostPuppetsOfHost)
    return absl::ResourceExhaustedError(
        absl::StrFormat("a stream may have %d puppets", kMostPuppetsOfHost));
  RETURN_IF_ERROR(CheckRoomToWait());

  v1::Puppet pose = puppet;
  pose.DiscardUnknownFields();
  std::deque<Change>& changes = waiting_[puppet.name()];
  Change none;
  Change& last = changes.empty() ? none : changes.back();
  if (last && MayBeReplacedBy(*last, pose)) {
    CarryOver(*last, pose);
    last = std::move(pose);
  } else {
    changes.emplace_back(std::move(pose));
    ++waiting_count_;
  }
  return absl::OkStatus();
}

absl::Status PuppetTable::Remove(HostId host, const std::string& name) {
  const std::lock_guard lock(mutex_);
  const auto owner = owners_.find(name);
  if (owner == owners_.end() || owner->second != host)
    return BadInput("this stream has no puppet %s", Quoted(name));
  Release(name);
  --puppet_counts_[host];
  return absl::OkStatus();
}

absl::Status PuppetTable::Report(v1::Command harm) {
  constexpr size_t kLongestReportBytes = 512;
  harm.DiscardUnknownFields();
  if (harm.ByteSizeLong() > kLongestReportBytes) return BadInput("a name has at most 64 bytes");
  const std::lock_guard lock(mutex_);
  RETURN_IF_ERROR(CheckRoomToWait());
  reports_.push_back(std::move(harm));
  return absl::OkStatus();
}

absl::Status PuppetTable::CheckRoomToWait() const {
  if (waiting_count_ + reports_.size() < kMostWaiting) return absl::OkStatus();
  return absl::ResourceExhaustedError(
      absl::StrFormat("at most %d shots and other changes of puppets can wait", kMostWaiting));
}

void PuppetTable::Release(const std::string& name) {
  owners_.erase(name);
  waiting_[name].emplace_back();
  ++waiting_count_;
}

std::vector<v1::Command> PuppetTable::TakeCommands(const State& state) {
  const std::lock_guard lock(mutex_);
  std::vector<v1::Command> commands;
  for (auto& [name, changes] : waiting_) {
    // A removal waits a tick after a pose, which may be refused as someone else's name. A death
    // waits a tick after a shot, which would otherwise not be fired.
    bool is_posed = false;
    bool has_fired = false;
    for (; !changes.empty(); changes.pop_front(), --waiting_count_) {
      Change& change = changes.front();
      if (change ? has_fired && Dies(*change) : is_posed) break;
      if (change) {
        is_posed = true;
        has_fired |= change->has_fire_at();
        *commands.emplace_back().mutable_set_puppet() = *std::move(change);
      } else if (const std::optional<Slot> slot = state.roster.Find(name);
                 slot && state.roster.characters[*slot].is_puppet) {
        commands.emplace_back().mutable_remove()->set_who(name);
      }
    }
  }
  std::erase_if(waiting_, [](const auto& entry) { return entry.second.empty(); });
  std::ranges::move(std::exchange(reports_, {}), std::back_inserter(commands));
  return commands;
}

}  // namespace enfilade
