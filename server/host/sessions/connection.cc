#include "server/host/sessions/connection.h"

#include <algorithm>

#include <absl/strings/str_format.h>

namespace enfilade {

Connection::~Connection() { Uncount(); }

void Connection::ChargeFor(int inputs, size_t bytes, Instant now) {
  // So that a flood of large messages counts for more than one of empty ones.
  constexpr size_t kBytesAsOneInput = 1024;
  const size_t cost = std::max<size_t>({1, static_cast<size_t>(inputs), bytes / kBytesAsOneInput});
  if (session_.ending() || !allowance_ || allowance_->Spend(static_cast<double>(cost), now)) return;
  CountRefusal(Refusal::kInputRate);
  session_.End(absl::ResourceExhaustedError(absl::StrFormat(
      "the client sent more than %d inputs or messages a second", allowance_->per_second())));
}

void Connection::CountAs(ClientKind kind) {
  if (counted_as_ || session_.ending()) return;
  counted_as_ = kind;
  CountClients(kind, 1);
}

void Connection::Uncount() {
  if (counted_as_) CountClients(*counted_as_, -1);
  counted_as_.reset();
}

void Connection::OnSent(bool ok) {
  const std::lock_guard lock(mutex_);
  sending_since_.reset();
  if (!ok) session_.End(absl::CancelledError("the stream broke"));
  PumpLocked(Clock::now());
}

void Connection::End(const absl::Status& why) {
  const std::lock_guard lock(mutex_);
  session_.End(why);
  PumpLocked(Clock::now());
}

void Connection::Pump(Instant now) {
  const std::lock_guard lock(mutex_);
  PumpLocked(now);
}

void Connection::PumpLocked(Instant now) {
  if (closed_) return;
  if (sending_since_) {
    if (now - *sending_since_ <= kSilenceLimit) return;
    session_.End(absl::DeadlineExceededError(
        absl::StrFormat("the client read nothing for %g s", ToSeconds(kSilenceLimit))));
    sending_since_ = now;
    Abort();
  } else if (std::optional<Outgoing> message = session_.Next(now)) {
    if (const auto* snapshot = std::get_if<v1::Snapshot>(&*message)) {
      CountSkippedSnapshots(snapshot->skipped());
      if (allowance_) allowance_->OnSnapshot();
    }
    sending_since_ = now;
    Send(*std::move(message));
  } else if (session_.ending()) {
    closed_ = true;
    Uncount();
    if (absl::IsInvalidArgument(*session_.ending())) CountRefusal(Refusal::kBadMessage);
    if (absl::IsDeadlineExceeded(*session_.ending())) CountRefusal(Refusal::kTooSlow);
    Close(*session_.ending());
  }
}

}  // namespace enfilade
