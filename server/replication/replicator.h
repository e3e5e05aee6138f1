// Makes the snapshots of one stream, and holds them back while the client is behind.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include <absl/status/status.h>

#include "enfilade/v1/match_info.pb.h"
#include "server/ops/clock.h"
#include "server/replication/encode.h"
#include "server/replication/feed.h"

namespace enfilade {

class Replicator {
 public:
  // A stream that is not `acknowledged` takes each snapshot as read once it is made.
  Replicator(const v1::MatchInfo& info, Audience audience, v1::Encoding encoding, bool acknowledged)
      : info_(info),
        rate_{static_cast<int>(info.tick_rate())},
        audience_(audience),
        compact_(encoding == v1::ENCODING_COMPACT),
        acknowledged_(acknowledged),
        chained_(!acknowledged) {}

  const Audience& audience() const { return audience_; }

  // Makes each snapshot build on the one before. Call it before the first.
  void Chain() { chained_ = true; }

  // How many snapshots may be unacknowledged.
  size_t Window() const;
  bool HasRoom() const { return unacknowledged_.size() < Window(); }

  // Since when an acknowledgement has been awaited, if one is.
  std::optional<Instant> waiting_since() const { return waiting_since_; }

  // The messages of the next snapshot.
  std::vector<v1::Snapshot> Encode(const News& news, uint32_t skipped, Instant now);

  absl::Status Acknowledge(uint32_t sequence, Instant now);

 private:
  struct Sent {
    uint32_t sequence = 0;
    Instant at;
    uint32_t round = 0;
    // The rest is kept only for the compact encoding.
    Baseline known;
    std::shared_ptr<const TickFrame> frame;  // For a spectator, or a chained player.
    std::vector<Interest::Change> changes;   // For a player who is not chained.
  };

  void WriteCompactSinceBaseline(const Scene& scene, const Sent& latest,
                                 SnapshotParts& parts) const;
  void WriteEvents(const News& news, const Scene& scene, SnapshotParts& parts) const;

  const v1::MatchInfo& info_;
  TickRate rate_;
  Audience audience_;
  bool compact_;
  bool acknowledged_;
  bool chained_;

  uint32_t sequence_ = 0;
  uint32_t round_ = 0;
  std::optional<Interest> interest_;  // For a player.
  Sent baseline_;
  std::deque<Sent> unacknowledged_;
  std::optional<Instant> waiting_since_;
  std::optional<Duration> least_round_trip_;
};

}  // namespace enfilade
