#include "server/host/seats/guest_list.h"

#include <utility>

#include "core/base/visible_text.h"
#include "core/defs/schema/faults.h"

namespace enfilade {

void GuestList::NoteLeaving(Guest guest) {
  const std::string key = VisibleForm(guest.ticket.name);
  absent_[key] = std::move(guest);
}

void GuestList::NoteReturn(const std::string& ticket_name) {
  absent_.erase(VisibleForm(ticket_name));
}

const Guest* GuestList::FindAbsent(const std::string& ticket_name) const {
  const auto found = absent_.find(VisibleForm(ticket_name));
  return found != absent_.end() ? &found->second : nullptr;
}

void GuestList::Bar(const std::string& name, Instant until) {
  const std::string key = VisibleForm(name);
  barred_until_[key] = until;
  if (const auto found = absent_.find(key); found != absent_.end()) found->second.kicked = true;
}

absl::Status GuestList::CheckNotBarred(const std::string& name, Instant now) const {
  const auto found = barred_until_.find(VisibleForm(name));
  if (found == barred_until_.end() || now >= found->second) return absl::OkStatus();
  return absl::PermissionDeniedError(Quoted(name) + " was kicked, and is barred from this match");
}

}  // namespace enfilade
