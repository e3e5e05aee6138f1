// What a commander could send soldiers to do, and what each such job is worth.
#pragma once

#include <string_view>
#include <vector>

#include "core/mind/faction/influence.h"

namespace enfilade {

struct OpenJob {
  Job job = Job::kNone;
  int objective = kNoObjective;
  Vec3 at{0};
  float value = 0;  // Of success. An objective of weight 1 that is there for the taking has 1.
  std::string_view reason;
  bool urgent = false;     // There is no time to gather, or to go round.
  bool pressing = false;   // Something needs doing there now, and not just guarding.
  Slot carrier = kNoSlot;  // The one who delivers, or is escorted.

  float enemies = 0;  // Those seen near it, and its share of those not seen.
  WaysTo ways;        // The shortest.
};

// Never empty: with nothing else to do, there is a hunt.
std::vector<OpenJob> ListJobs(const CommanderView& view, const InfluenceMap& map);

// How it stands in the match, for Explain.
std::string_view PostureOf(const CommanderView& view);

// The metres from a place to the job, by the shortest way.
float MetersTo(const CommanderView& view, const OpenJob& job, Vec3 from);

// Of taking or keeping the job's place with this many soldiers.
float ChanceOfSuccess(const CommanderView& view, const OpenJob& job, float soldiers);

}  // namespace enfilade
