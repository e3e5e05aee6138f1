// The secrets that give clients their roles. Of tokens only digests are kept, and no error
// quotes one.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>

#include "server/ops/access/roles.h"
#include "server/ops/access/tickets.h"

namespace enfilade {

class Tokens {
 public:
  // Reads the ENFILADE_<ROLE>_TOKEN variables, and `file`, whose lines are "ROLE TOKEN". With a
  // `ticket_key`, a ticket is a player's token too.
  static absl::StatusOr<Tokens> Load(const std::optional<std::string>& file,
                                     std::optional<TicketKey> ticket_key = std::nullopt);

  bool empty() const { return entries_.empty() && !ticket_key_; }

  // With no tokens, everyone is a director. An error says why the token gives no role. How long it
  // takes says nothing about any token.
  absl::StatusOr<ClientRole> RoleOf(std::string_view token) const;

  // The claims, if the token is a ticket. Its dates are left to Authorize, so that a call whose
  // ticket expires while it is being served stays bound by it.
  std::optional<Ticket> TicketIn(std::string_view token) const;

  bool takes_tickets() const { return ticket_key_.has_value(); }

  // `token` is empty if the client sent none. A refusal is counted in the metrics.
  absl::Status Authorize(std::string_view token, std::string_view path) const;

 private:
  using Digest = std::array<unsigned char, 32>;
  struct Entry {
    Digest digest;
    ClientRole role;
  };

  static Digest DigestOf(std::string_view token);
  ClientRole ListedRoleOf(std::string_view token) const;
  absl::Status Add(ClientRole role, const std::string& token);
  absl::Status AddLine(const std::string& line);
  absl::Status AddFile(const std::string& path);

  std::vector<Entry> entries_;
  std::optional<TicketKey> ticket_key_;
};

// The token in the value of an `authorization` header, or "" if it is not "Bearer TOKEN".
std::string BearerToken(std::string_view authorization);

}  // namespace enfilade
