// The one filter that decides what each stream is told.
#pragma once

#include <vector>

#include "server/replication/frame.h"
#include "server/replication/interest.h"

namespace enfilade {

struct Audience {
  enum class Kind { kEverything, kFaction, kRegion, kPlayer };

  Kind kind = Kind::kEverything;
  FactionId faction = 0;
  Box region;
  SeatId seat = 0;
  int row_bytes_per_second = kDefaultRowBytesPerSecond;  // A player's budget.
  bool hosts_puppets = false;

  bool sees_minds() const { return kind != Kind::kPlayer; }
};

// What one snapshot shows.
struct Scene {
  const Audience& audience;
  const TickFrame& frame;
  // These are set for a player. Others are shown each row of the frame that IsWatched.
  const FramePlayer* player = nullptr;
  const Interest* interest = nullptr;

  // The row as the client has it. Null if it is not in view.
  const RowColumns* Find(const FrameEvent::Party& party) const;
};

// For an audience that is not a player.
bool IsWatched(const Audience& audience, const Row& row);

// Whether the frame has what this audience needs. One made just as the client arrived may not.
bool IsReadyFor(const TickFrame& frame, const Audience& audience);

// What must be taken out of an event before an audience is told of it.
struct Redaction {
  // Where a bullet stopped could give away a body that nobody has noticed.
  enum class ShotEnd : uint8_t { kExact, kAfterOneMeter, kPastBodies };

  bool actor = false;
  bool other = false;
  ShotEnd shot_end = ShotEnd::kExact;
};

// Fills in each event's `reach`, once for all players, so that MayConcern can cull most events with
// one distance test.
void BoundEvents(const TickFrame& frame, FrameEvents& events);

inline bool MayConcern(const Row& player, const FrameEvent& event) {
  return DistanceSquared(event.reach.center, player.position) < event.reach.squared_meters ||
         event.other.id == player.id;
}

struct Telling {
  const FrameEvent* event = nullptr;
  Redaction redaction;
};

// Those of one tick's events that the audience is told, in order.
std::vector<Telling> SelectEvents(const Scene& scene, const FrameEvents& events, TickRate rate);

v1::Event Redacted(const FrameEvent& event, Redaction redaction);
v1::Vec3 EndOfShot(const FrameEvent& event, Redaction redaction);

}  // namespace enfilade
