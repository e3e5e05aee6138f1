// Which enemies a soldier who has only its hands can get at.
#pragma once

#include "core/agent/percept.h"
#include "core/base/ticks.h"

namespace enfilade {

struct Soldier;

struct Reach {
  FixedVector<Track, kMaxContacts> beyond;  // Those to whom it believes there is no way.
  Track barred = kNoTrack;                  // The last to whom a route failed.
  Tick barred_tick = kLongAgo;

  ENFILADE_FIELDS(Reach, (1, beyond), (2, barred), (3, barred_tick));
};

// Runs once a tick. It judges by where each contact was last placed exactly.
void JudgeReach(Soldier& soldier);

// For when blockers or bodies shut every way to the target. It tries again after a while.
void GiveUpOnTarget(Soldier& soldier);

bool IsTargetOutOfReach(const Soldier& soldier);

}  // namespace enfilade
