// Tickets: JWTs with which a matchmaker admits one player to one side of one match.
#pragma once

#include <optional>
#include <string>
#include <utility>

#include <absl/status/statusor.h>

namespace enfilade {

struct Ticket {
  std::string name;
  std::string faction;
  std::string match;
  std::string subject;  // The matchmaker's own id for the player, or "".
  // In seconds since 1970.
  double expires = 0;
  double not_before = 0;
};

// `now` is in seconds since 1970.
absl::Status CheckInDate(const Ticket& ticket, double now);

// The secret that the matchmaker and its servers share. It signs with HS256, and takes nothing
// else. No error quotes the key or a ticket.
class TicketKey {
 public:
  // From `file`, or else from ENFILADE_TICKET_KEY. Nothing if neither is given.
  static absl::StatusOr<std::optional<TicketKey>> Load(const std::optional<std::string>& file);
  // `text` has the key on one line. Blank lines, and those that begin with '#', are passed over.
  static absl::StatusOr<TicketKey> Parse(const std::string& text);

  absl::StatusOr<std::string> Sign(const Ticket& ticket) const;

  // Checks the form and the signature, and not the dates. A refusal is UNAUTHENTICATED.
  absl::StatusOr<Ticket> Read(const std::string& token) const;

 private:
  explicit TicketKey(std::string secret) : secret_(std::move(secret)) {}

  std::string secret_;
};

}  // namespace enfilade
