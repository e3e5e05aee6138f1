#include "server/match/connection.h"

#include <absl/strings/str_format.h>

namespace enfilade {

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
    sending_since_ = now;
    Send(*std::move(message));
  } else if (session_.ending()) {
    closed_ = true;
    Close(*session_.ending());
  }
}

}  // namespace enfilade
