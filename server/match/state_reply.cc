#include "server/match/state_reply.h"

#include <optional>
#include <utility>

#include "core/base/hash.h"
#include "core/base/status.h"
#include "core/sim/simulation.h"
#include "server/match/encode.h"
#include "server/match/match.h"

namespace enfilade {

absl::StatusOr<StateReply> StateReply::For(const Rules& rules, const v1::StateQuery& query) {
  StateReply reply;
  reply.query_ = query;
  if (query.faction().empty()) return reply;
  if (!query.snapshot()) return BadInput("query.faction limits a snapshot, so set query.snapshot");
  reply.audience_.kind = Audience::Kind::kFaction;
  ASSIGN_OR_RETURN(reply.audience_.faction, FindClientFaction(rules, query.faction()));
  return reply;
}

void StateReply::AddEventsOfLastTick(Match& match) {
  if (!query_.snapshot()) return;
  const News news = match.feed().Since(match.feed().position() - 1).value();
  const Scene unused;  // Only a player's events depend on its scene.
  for (const FrameEvent& event : *news.events.front()) {
    std::optional<v1::Event> told = SelectEvent(audience_, unused, event);
    if (!told) continue;
    event_bytes_ += told->ByteSizeLong();
    events_.Add(*std::move(told));
  }
}

bool StateReply::IsFull() const { return event_bytes_ > kPartBytes; }

void StateReply::Capture(Match& match) {
  frame_ = match.PresentFrame();
  if (query_.hash()) hash_ = HashText(HashState(match.simulation().state()));
}

v1::MatchState StateReply::Finish(const Model& model) {
  v1::MatchState state;
  state.set_hash(hash_);
  if (!query_.snapshot()) return state;

  SnapshotParts parts;
  WriteStandings(model, audience_, *frame_, parts);
  WritePlainCharacters(model, audience_, SelectScene(audience_, frame_, nullptr, model.rules.rate),
                       parts);
  v1::Snapshot& snapshot = *state.mutable_snapshot();
  for (const v1::Snapshot& part : parts.Take()) snapshot.MergeFrom(part);
  snapshot.set_round(frame_->round);
  snapshot.set_tick(frame_->tick);
  snapshot.mutable_events()->Swap(&events_);
  return state;
}

}  // namespace enfilade
