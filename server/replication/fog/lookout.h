// Whom one player could see, now or in a moment, in any direction of view. It keeps its answers
// from tick to tick, and looks again for a share of the crowd in each. Enemies who are near, who
// fire at the player, or who did something sudden do not wait for their turn.
#pragma once

#include <vector>

#include "core/base/ticks.h"
#include "server/replication/fog/sight_lines.h"
#include "server/replication/fog/survey.h"
#include "server/replication/frame.h"

namespace enfilade {

class Lookout {
 public:
  // What one update works from.
  struct Vantage {
    const TickFrame& frame;
    const BodySurvey& survey;
    SightLines& lines;
    TickRate rate;
    Slot self = kNoSlot;
    FactionSet enemies = 0;
    Vec3 eye{0};
    Vec3 eye_ahead{0};
  };

  // Fills in the player's `in_sight` and `pressing`. Call it after each survey.
  void Update(const Vantage& at, FramePlayer& player);

 private:
  struct Shooter {
    Slot slot = kNoSlot;
    Tick pressing_until = 0;
  };

  bool CouldSee(const Vantage& at, Slot slot);
  void LookFor(const Vantage& at, Slot slot);
  void Sweep(const Vantage& at, bool is_whole);
  void NoteFire(const Vantage& at);

  SlotSet in_sight_;
  SlotSet near_;
  std::vector<Shooter> shooters_;
  std::vector<const BvhLeaf*> screens_;  // By slot: what hid it last, and most likely still does.
};

}  // namespace enfilade
