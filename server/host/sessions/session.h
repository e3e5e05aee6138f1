// The protocol of one Play, Watch or Puppeteer stream, whatever carries it. It has no lock, clock
// or thread: Connection supplies those.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <variant>

#include <absl/status/status.h>

#include "enfilade/v1/match_service.pb.h"
#include "server/host/matches/match_source.h"
#include "server/host/matches/registry.h"
#include "server/host/seats/puppet_table.h"
#include "server/host/seats/seat_table.h"
#include "server/ops/clock.h"
#include "server/replication/replicator.h"

namespace enfilade {

// How long a client may go without opening its stream, acknowledging, or reading.
inline constexpr Duration kSilenceLimit = std::chrono::seconds(10);

using Outgoing = std::variant<v1::MatchInfo, v1::Snapshot>;

// Fills any of the response messages.
template <typename Response>
void WriteResponse(Outgoing outgoing, Response& response) {
  if (auto* snapshot = std::get_if<v1::Snapshot>(&outgoing)) {
    *response.mutable_snapshot() = std::move(*snapshot);
  } else {
    *response.mutable_match() = std::get<v1::MatchInfo>(std::move(outgoing));
  }
}

class Session {
 public:
  // `peer` says where the client is, for the log.
  Session(const MatchRegistry& registry, std::string peer, Instant now, ClientKey address = {},
          std::optional<Ticket> ticket = {})
      : registry_(registry),
        client_(std::move(peer)),
        address_(address),
        ticket_(std::move(ticket)),
        opened_at_(now) {}
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() { End(absl::OkStatus()); }

  // A stream takes one kind of request. A bad one ends the session.
  void Receive(const v1::PlayRequest& request, Instant now);
  void Receive(const v1::WatchAcknowledgedRequest& request, Instant now);
  void Receive(const v1::PuppeteerRequest& request, Instant now);
  void Receive(const v1::WatchRequest& request, Instant now);

  // The next message to send, if there is one now.
  std::optional<Outgoing> Next(Instant now);

  // Gives up the player's seat. Only the first reason counts.
  void End(const absl::Status& why);
  const std::optional<absl::Status>& ending() const { return ending_; }

 private:
  absl::Status Play(const v1::PlayRequest& request, Instant now);
  absl::Status Puppeteer(const v1::PuppeteerRequest& request, Instant now);
  absl::Status Join(const v1::Join& join);
  absl::StatusOr<SeatId> TakeSeat(const v1::Join& join);
  absl::Status Watch(const v1::WatchRequest& request, bool acknowledged,
                     bool hosts_puppets = false);
  absl::Status CheckOpensOnce(bool opens, const std::string& field) const;
  void Begin(const Audience& audience, v1::Encoding encoding, bool acknowledged);
  absl::Status CheckAlive(Instant now) const;
  absl::Status Replicate(Instant now);
  void EndOnError(const absl::Status& status);

  const MatchRegistry& registry_;
  std::string client_;
  ClientKey address_;
  std::optional<Ticket> ticket_;
  Instant opened_at_;
  std::shared_ptr<MatchSource> source_;
  LiveMatch* match_ = nullptr;  // `source_`, for a player, a puppeteer or a faction's watcher.
  std::optional<Replicator> replicator_;
  HostId host_ = 0;  // Set for a puppeteer.
  bool leaves_for_good_ = false;
  FeedPosition position_ = 0;
  bool has_begun_ = false;  // The session has made its first snapshot.
  std::deque<Outgoing> outbox_;
  std::optional<absl::Status> ending_;
};

}  // namespace enfilade
