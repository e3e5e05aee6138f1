// The fog of war: which enemies each player could see, now or in a moment. It reads the state, and
// never changes a match.
#pragma once

#include <map>
#include <vector>

#include "core/base/system/executor.h"
#include "core/world/haze.h"
#include "server/replication/blocker_fog.h"
#include "server/replication/frame.h"

namespace enfilade {

class Fog {
 public:
  // An enemy is sent this long before either could step into the other's view, and stays this long
  // before it is looked for again.
  static constexpr float kLookAheadSeconds = 0.3F;

  // Fills in what each of the frame's players may be told. Call it at least once a tick.
  void Apply(const Model& model, const State& state, Executor& executor, TickFrame& frame);

  // Fills in `end_past_bodies`. `events` are those of the state's last tick.
  static void ProlongShots(const Model& model, const State& state, FrameEvents& events);

  // For a new round.
  void Reset() { *this = {}; }

 private:
  // Where a body is, and will be.
  struct Figure {
    Vec3 feet{0};
    Vec3 ahead{0};
    float height_meters = 0;
    float radius_meters = 0;
    uint32_t id = 0;  // 0 if it is absent.
    FactionId faction = 0;
    Tick changed_tick = 0;  // When it last spawned, leapt, stood up or crouched.
  };

  struct Verdict {
    Tick tick = kLongAgo;
    bool visible = false;
  };

  void Survey(const Model& model, const State& state);
  void Look(const Model& model, const State& state, const TickFrame& frame,
            std::vector<Verdict>& verdicts, FramePlayer& player) const;

  BlockerFog blockers_;
  Haze haze_;
  std::vector<Figure> figures_;                      // By slot.
  std::map<SeatId, std::vector<Verdict>> verdicts_;  // Each by slot.
};

}  // namespace enfilade
