// What each player could see, and so what the fog of war lets through. It reads the state, and
// never changes a match.
#pragma once

#include <map>

#include "core/base/system/executor.h"
#include "core/world/haze.h"
#include "server/replication/fog/blocker_fog.h"
#include "server/replication/fog/lookout.h"
#include "server/replication/fog/survey.h"
#include "server/replication/frame.h"

namespace enfilade {

class Fog {
 public:
  // Fills in what each of the frame's players may be told. Call it at least once a tick.
  void Apply(const Model& model, const State& state, Executor& executor, TickFrame& frame);

  // Fills in `end_past_bodies`. `events` are those of the state's last tick.
  static void ProlongShots(const Model& model, const State& state, FrameEvents& events);

  // For a new round.
  void Reset() { *this = {}; }

 private:
  void Look(const Model& model, const State& state, const TickFrame& frame, Lookout& lookout,
            FramePlayer& player) const;

  BlockerFog blockers_;
  Haze haze_;
  BodySurvey survey_;
  std::map<SeatId, Lookout> lookouts_;
};

}  // namespace enfilade
