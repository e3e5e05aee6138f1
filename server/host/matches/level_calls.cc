#include "server/host/matches/level_calls.h"

#include <algorithm>

#include "core/base/status.h"
#include "server/host/matches/live_match.h"
#include "server/host/matches/registry.h"

namespace enfilade {
namespace {

template <typename Item, typename Predicate>
void KeepIf(google::protobuf::RepeatedPtrField<Item>& items, Predicate keeps) {
  items.erase(std::remove_if(items.begin(), items.end(), std::not_fn(keeps)), items.end());
}

// Leaves what can be seen or used, and takes out the designer's plans, such as an ambush.
v1::GetLevelResponse WithoutPlans(v1::GetLevelResponse part) {
  KeepIf(*part.mutable_spawns(), [](const v1::SpawnInfo& spawn) { return !spawn.inactive(); });
  KeepIf(*part.mutable_markers(), [](const v1::MarkerInfo& marker) {
    return marker.kind() == "turret" || marker.kind() == "usable_trigger";
  });
  part.clear_zones();
  return part;
}

absl::StatusOr<std::shared_ptr<MatchSource>> MatchFor(const MatchRegistry& registry,
                                                      const Asker& asker, const std::string& id) {
  ASSIGN_OR_RETURN(std::shared_ptr<MatchSource> source, registry.FindFor(asker.ticket, id));
  // A ticket that is barred, or names no side of this match, is good for nothing.
  if (const absl::StatusOr<LiveMatch*> live = source->Live(""); live.ok() && asker.ticket)
    RETURN_IF_ERROR((*live)->seat_table().SideOf(*asker.ticket).status());
  return source;
}

std::optional<FactionId> SideOfAsker(const SeatTable& seats, const Asker& asker) {
  if (!asker.ticket) return seats.SideAt(asker.address);
  const absl::StatusOr<FactionId> side = seats.SideOf(*asker.ticket);
  return side.ok() ? std::optional(*side) : std::nullopt;
}

NavOverlay BlockersFor(LiveMatch& match, const Asker& asker) {
  const Rules& rules = match.model().rules;
  const std::vector<BlockerSite>& sites = match.model().blocker_sites;
  const std::shared_ptr<const TickFrame> frame = match.feed().latest();
  if (frame != nullptr && !asker.is_player)
    return TravellersOverlay(rules, sites, frame->standing_blockers, frame->locked_doors);
  // A lock cannot be seen, so a player is answered from those that the scenario began with.
  return TravellersOverlay(rules, sites,
                           frame == nullptr
                               ? FirstOverlay(rules, sites).standing
                               : frame->BlockersKnownTo(SideOfAsker(match.seat_table(), asker)),
                           FirstLocks(rules));
}

}  // namespace

absl::StatusOr<v1::GetMatchResponse> AnswerGetMatch(const MatchRegistry& registry,
                                                    const Asker& asker,
                                                    const v1::GetMatchRequest& request) {
  ASSIGN_OR_RETURN(const auto source, MatchFor(registry, asker, request.match_id()));
  v1::GetMatchResponse response;
  *response.mutable_match() = source->PresentInfo();
  return response;
}

absl::Status AnswerGetLevel(const MatchRegistry& registry, const Asker& asker,
                            const v1::GetLevelRequest& request,
                            absl::FunctionRef<bool(const v1::GetLevelResponse&)> send) {
  ASSIGN_OR_RETURN(const auto source, MatchFor(registry, asker, request.match_id()));
  if (!asker.is_player) return source->SendLevel(send);
  return source->SendLevel(
      [&](const v1::GetLevelResponse& part) { return send(WithoutPlans(part)); });
}

absl::StatusOr<v1::FindPathResponse> AnswerFindPath(const MatchRegistry& registry,
                                                    const Asker& asker,
                                                    const v1::FindPathRequest& request) {
  ASSIGN_OR_RETURN(const auto source, MatchFor(registry, asker, request.match_id()));
  ASSIGN_OR_RETURN(LiveMatch* const match, source->Live("FindPath"));
  return match->queries().FindPath(request, BlockersFor(*match, asker));
}

absl::StatusOr<v1::CheckSightResponse> AnswerCheckSight(const MatchRegistry& registry,
                                                        const Asker& asker,
                                                        const v1::CheckSightRequest& request) {
  ASSIGN_OR_RETURN(const auto source, MatchFor(registry, asker, request.match_id()));
  ASSIGN_OR_RETURN(LiveMatch* const match, source->Live("CheckSight"));
  return match->queries().CheckSight(request, BlockersFor(*match, asker));
}

}  // namespace enfilade
