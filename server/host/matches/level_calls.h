// GetMatch, GetLevel, FindPath and CheckSight, whatever carries them. A player is told only what
// its side may know.
#pragma once

#include <absl/functional/function_ref.h>
#include <absl/status/statusor.h>

#include "enfilade/v1/match_service.pb.h"
#include "server/host/seats/seat_table.h"
#include "server/ops/access/tokens.h"

namespace enfilade {

class MatchRegistry;

struct Asker {
  bool is_player = false;  // The caller has the player's role, and no higher one.
  ClientKey address;       // Used to find the side of a caller who has no ticket.
  std::optional<Ticket> ticket;
};

// For a call that `tokens` has authorized. It is inline so that the library need not link Tokens.
inline Asker AskerWith(const Tokens& tokens, const std::string& token, const ClientKey& address) {
  std::optional<Ticket> ticket = tokens.TicketIn(token);
  const bool is_player =
      ticket || tokens.RoleOf(token).value_or(ClientRole::kPlayer) == ClientRole::kPlayer;
  return {is_player, address, std::move(ticket)};
}

absl::StatusOr<v1::GetMatchResponse> AnswerGetMatch(const MatchRegistry& registry,
                                                    const Asker& asker,
                                                    const v1::GetMatchRequest& request);
absl::Status AnswerGetLevel(const MatchRegistry& registry, const Asker& asker,
                            const v1::GetLevelRequest& request,
                            absl::FunctionRef<bool(const v1::GetLevelResponse&)> send);
absl::StatusOr<v1::FindPathResponse> AnswerFindPath(const MatchRegistry& registry,
                                                    const Asker& asker,
                                                    const v1::FindPathRequest& request);
absl::StatusOr<v1::CheckSightResponse> AnswerCheckSight(const MatchRegistry& registry,
                                                        const Asker& asker,
                                                        const v1::CheckSightRequest& request);

}  // namespace enfilade
