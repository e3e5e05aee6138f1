// Which blockers stand, as far as each side that can be played has seen. A door that opens out of
// sight must not tell its players where the enemy is.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "server/replication/frame.h"

namespace enfilade {

class BlockerFog {
 public:
  // Fills in the frame's `seen_blockers` and `commonly_seen_blockers`. A side learns of a change
  // when its AI does, when a prop is heard to break, or when one of its players has noticed it:
  // see FramePlayer::noticed_blockers.
  void Apply(const Model& model, const State& state, TickFrame& frame);

  // The entries of Model::blocker_sites that a side is wrong about.
  std::vector<uint32_t> MistakesOf(FactionId side, const State& state) const;

 private:
  // Each member lists the blocker sites that stand, ascending.
  struct Side {
    std::vector<uint32_t> known;
    std::vector<uint32_t> known_to_ai;
  };

  std::map<FactionId, Side> sides_;
  std::vector<uint32_t> common_;
};

}  // namespace enfilade
