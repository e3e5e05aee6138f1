// The one filter that decides what each stream is told.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "server/replication/frame.h"

namespace enfilade {

inline constexpr size_t kFullRateCharacters = 128;
inline constexpr double kFarUpdateSeconds = 0.5;
inline constexpr float kPlayersGrenadeMeters = 150;

struct Audience {
  enum class Kind { kEverything, kFaction, kRegion, kPlayer };

  Kind kind = Kind::kEverything;
  FactionId faction = 0;
  Box region;
  SeatId seat = 0;
  bool hosts_puppets = false;

  bool sees_minds() const { return kind != Kind::kPlayer; }
};

// The characters that one snapshot shows. Rows stay in their frames, which all clients share.
struct Scene {
  struct Shown {
    const Row* row = nullptr;
    uint32_t id = 0;  // `id` and `tick` are copied from the row, to save a cache miss.
    Tick tick = 0;
    bool near = true;
  };

  std::vector<Shown> shown;             // In order of id.
  const FramePlayer* player = nullptr;  // Whose scene it is, if anyone's.
  // The frames that keep the rows alive. The last is the snapshot's own.
  std::vector<std::shared_ptr<const TickFrame>> frames;

  const TickFrame& frame() const { return *frames.back(); }
  bool IsHeld(const Shown& character) const { return character.tick != frame().tick; }
  // Null if it is not in view.
  const Shown* Find(uint32_t id) const;
};

// Whether the frame has what this audience needs. One made just as the client arrived may not.
bool IsReadyFor(const TickFrame& frame, const Audience& audience);

// `previous` is the last scene sent in this round, or null.
Scene SelectScene(const Audience& audience, std::shared_ptr<const TickFrame> frame,
                  const Scene* previous, TickRate rate);

// What must be taken out of an event before an audience is told of it.
struct Redaction {
  // Where a bullet stopped could give away a body that nobody has noticed.
  enum class ShotEnd : uint8_t { kExact, kAfterOneMeter, kPastBodies };

  bool actor = false;
  bool other = false;
  ShotEnd shot_end = ShotEnd::kExact;
};

// Nothing if the audience may not know of the event.
std::optional<Redaction> SelectEvent(const Audience& audience, const Scene& scene,
                                     const FrameEvent& event);

v1::Event Redacted(const FrameEvent& event, Redaction redaction);
v1::Vec3 EndOfShot(const FrameEvent& event, Redaction redaction);

}  // namespace enfilade
