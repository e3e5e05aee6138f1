#include "server/host/matches/registry.h"

#include <vector>

#include "core/base/text.h"
#include "core/defs/schema/faults.h"
#include "core/defs/schema/schema.h"
#include "server/host/matches/match_source.h"

namespace enfilade {

absl::Status MatchRegistry::Add(const std::shared_ptr<MatchSource>& match) {
  const std::string id = match->info().id();
  const std::lock_guard lock(mutex_);
  if (default_id_.empty()) default_id_ = id;
  if (matches_.try_emplace(id, match).second) return absl::OkStatus();
  return absl::AlreadyExistsError("there is already a match " + Quoted(id));
}

void MatchRegistry::Remove(const std::string& id) {
  const std::lock_guard lock(mutex_);
  matches_.erase(id);
}

absl::StatusOr<std::shared_ptr<MatchSource>> MatchRegistry::Find(const std::string& id) const {
  const std::lock_guard lock(mutex_);
  const auto found = matches_.find(id.empty() ? default_id_ : id);
  if (found != matches_.end()) return found->second;
  if (id.empty()) return absl::NotFoundError("there is no default match");
  return absl::NotFoundError("unknown match " + Quoted(id) + Suggestion(id, KeysOf(matches_)));
}

absl::StatusOr<std::shared_ptr<MatchSource>> MatchRegistry::FindFor(
    const std::optional<Ticket>& ticket, const std::string& id) const {
  if (!ticket) return Find(id);
  const std::string whose = "the ticket is for the match " + Quoted(ticket->match);
  if (!id.empty() && id != ticket->match)
    return absl::PermissionDeniedError(whose + ", and not for " + Quoted(id));
  absl::StatusOr<std::shared_ptr<MatchSource>> match = Find(ticket->match);
  // The usual error would name the other matches.
  if (!match.ok()) return absl::PermissionDeniedError(whose + ", which this server does not have");
  return match;
}

std::vector<std::shared_ptr<MatchSource>> MatchRegistry::All() const {
  const std::lock_guard lock(mutex_);
  std::vector<std::shared_ptr<MatchSource>> all;
  all.reserve(matches_.size());
  for (const auto& [id, match] : matches_) all.push_back(match);
  return all;
}

}  // namespace enfilade
