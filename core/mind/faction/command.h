// A commander's thought: it maps the battle, values the jobs, shares them out and gives the orders.
#pragma once

#include <vector>

#include "core/mind/faction/jobs.h"

namespace enfilade {

// What a thought rested on, for Explain.
struct CommanderReasons {
  InfluenceMap map;
  std::vector<OpenJob> jobs;
  std::vector<int> soldiers;  // By job, like `chances`.
  std::vector<float> chances;
  std::string_view posture;
};

// `commander.orders` must have room for every member.
CommanderReasons Command(const CommanderView& view, Commander& commander);

// A player's request. `job` is kFollow or kHold, for the bots nearest to it; or kNone, to dismiss
// those who answered before. Returns those who answer, nearest first.
std::vector<Slot> AnswerRequest(const CommanderView& view, const Subordinate& player, Job job,
                                NavPoint place, Commander& commander);

}  // namespace enfilade
