// The one filter that decides what each stream is told.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "server/match/frame.h"

namespace enfilade {

inline constexpr size_t kFullRateCharacters = 128;
inline constexpr double kFarUpdateSeconds = 0.5;

struct Audience {
  enum class Kind { kEverything, kFaction, kRegion, kPlayer };

  Kind kind = Kind::kEverything;
  FactionId faction = 0;
  Box region;
  SeatId seat = 0;

  bool sees_minds() const { return kind != Kind::kPlayer; }
};

// The characters that one snapshot shows. Rows stay in their frames, which all clients share.
struct Scene {
  struct Shown {
    const Row* row = nullptr;
    bool near = true;
  };

  std::vector<Shown> shown;  // In order of id.
  // That keep the rows alive. The last is the snapshot's own.
  std::vector<std::shared_ptr<const TickFrame>> frames;

  const TickFrame& frame() const { return *frames.back(); }
  bool IsHeld(const Shown& character) const { return character.row->tick != frame().tick; }
};

// Whether the frame has what this audience needs. Those made just as a client arrives do not.
bool IsReadyFor(const TickFrame& frame, const Audience& audience);

// `previous` is the last scene sent in this round, or null.
Scene SelectScene(const Audience& audience, std::shared_ptr<const TickFrame> frame,
                  const Scene* previous, TickRate rate);

// The event as this audience may know it, if at all.
std::optional<v1::Event> SelectEvent(const Audience& audience, const Scene& scene,
                                     const FrameEvent& event);

}  // namespace enfilade
