// What a match remembers of players who have no seat now: those who left with a ticket in this
// round, and the names that are barred. SeatTable owns it, and locks for it.
#pragma once

#include <map>
#include <string>

#include <absl/status/status.h>

#include "core/base/ids.h"
#include "server/ops/access/tickets.h"
#include "server/ops/clock.h"

namespace enfilade {

// One who has come with a ticket.
struct Guest {
  Ticket ticket;
  std::string name;    // As the match knew it, which a script may have changed.
  FactionId side = 0;  // Likewise.
  bool kicked = false;
};

class GuestList {
 public:
  void NoteLeaving(Guest guest);
  void NoteReturn(const std::string& ticket_name);
  void BeginRound() { absent_.clear(); }

  // Null unless a ticket of that name, or of one that looks like it, has left in this round.
  const Guest* FindAbsent(const std::string& ticket_name) const;
  const std::map<std::string, Guest>& absent() const { return absent_; }

  // If that is the name of an absent guest's ticket, the guest counts as kicked.
  void Bar(const std::string& name, Instant until);
  absl::Status CheckNotBarred(const std::string& name, Instant now) const;

 private:
  // The keys of both are names in their visible form.
  std::map<std::string, Guest> absent_;
  std::map<std::string, Instant> barred_until_;
};

}  // namespace enfilade
