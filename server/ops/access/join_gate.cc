#include "server/ops/access/join_gate.h"

#include <algorithm>

#include <absl/strings/str_format.h>

#include "core/base/status.h"
#include "server/ops/metrics.h"

namespace enfilade {

absl::StatusOr<JoinGate::Pass> JoinGate::Admit(const ClientKey& client, bool resumes, Time now) {
  constexpr Time::duration kMinute = std::chrono::minutes(1);
  if (!resumes) RETURN_IF_ERROR(CheckOpen());
  if (!client) return Pass();
  const std::lock_guard lock(mutex_);
  if (now - swept_at_ > kMinute) {
    swept_at_ = now;
    std::erase_if(usage_, [now](const auto& entry) {
      return entry.second.players == 0 && entry.second.joins_paid_at <= now;
    });
  }
  Usage& usage = usage_[*client];
  if (usage.players >= most_players_) {
    CountRefusal(Refusal::kAddressPlayers);
    return absl::ResourceExhaustedError(absl::StrFormat(
        "one address may have %d players at once (--max-players-per-address)", most_players_));
  }
  if (!resumes) {
    const Time paid_at = std::max(usage.joins_paid_at, now) + kMinute / joins_per_minute_;
    if (paid_at > now + kMinute) {
      CountRefusal(Refusal::kAddressJoins);
      return absl::ResourceExhaustedError(absl::StrFormat(
          "one address may join %d times a minute (--max-joins-per-address)", joins_per_minute_));
    }
    usage.joins_paid_at = paid_at;
  }
  ++usage.players;
  return Pass(nullptr,
              [gate = shared_from_this(), address = *client](void*) { gate->Release(address); });
}

absl::Status JoinGate::CheckOpen() const {
  if (!closed_) return absl::OkStatus();
  return absl::UnavailableError("the server is shutting down, and takes no new players");
}

void JoinGate::Release(const IpAddress& client) {
  const std::lock_guard lock(mutex_);
  --usage_[client].players;
}

}  // namespace enfilade
