#include "server/host/matches/state_reply.h"

#include <optional>
#include <utility>

#include "core/base/hash.h"
#include "core/base/status.h"
#include "core/io/stored/checkpoint.h"
#include "server/host/matches/live_match.h"
#include "server/replication/encode.h"

namespace enfilade {

absl::StatusOr<StateReply> StateReply::For(MatchSource& source, const v1::StateQuery& query) {
  StateReply reply;
  reply.query_ = query;
  if (query.faction().empty()) return reply;
  if (!query.snapshot()) return BadInput("query.faction limits a snapshot, so set query.snapshot");
  RETURN_IF_ERROR(source.Live("a faction's view").status());
  reply.audience_.kind = Audience::Kind::kFaction;
  ASSIGN_OR_RETURN(reply.audience_.faction, FindClientFaction(source.info(), query.faction()));
  return reply;
}

void StateReply::AddEventsOfLastTick(MatchSource& source) {
  if (!query_.snapshot()) return;
  const News news = source.feed().Since(source.feed().position() - 1).value();
  const TickRate rate{static_cast<int>(source.info().tick_rate())};
  for (const auto& [event, redaction] :
       SelectEvents({audience_, *news.frame}, *news.events.front(), rate)) {
    v1::Event told = Redacted(*event, redaction);
    event_bytes_ += told.ByteSizeLong();
    events_.Add(std::move(told));
  }
}

bool StateReply::IsFull() const { return event_bytes_ > kPartBytes; }

absl::Status StateReply::Capture(MatchSource& source) {
  frame_ = source.PresentFrame();
  if (query_.hash()) {
    ASSIGN_OR_RETURN(moment_, source.CheckpointAt(nullptr));
  }
  return absl::OkStatus();
}

absl::StatusOr<v1::MatchState> StateReply::Finish(const v1::MatchInfo& info) {
  v1::MatchState state;
  if (moment_) {
    ASSIGN_OR_RETURN(const Checkpoint moment, moment_());
    state.set_hash(HashText(HashState(moment.state)));
  }
  if (!query_.snapshot()) return state;

  SnapshotParts parts;
  WritePlain(info, {audience_, *frame_}, parts);
  v1::Snapshot& snapshot = *state.mutable_snapshot();
  for (const v1::Snapshot& part : parts.Take()) snapshot.MergeFrom(part);
  snapshot.set_round(frame_->round);
  snapshot.set_tick(frame_->tick);
  snapshot.mutable_events()->Swap(&events_);
  return state;
}

}  // namespace enfilade
