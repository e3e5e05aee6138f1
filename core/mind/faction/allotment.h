// Who does which job.
#pragma once

#include <span>
#include <vector>

#include "core/mind/faction/jobs.h"

namespace enfilade {

// A member who is busy with something that is no job here, such as a player's request.
inline constexpr int kOtherwiseEngaged = -1;

// For each of the view's members, its place in `jobs`. A carrier delivers, and a member who takes
// no orders is counted for the job that it is making for.
std::vector<int> AllotJobs(const CommanderView& view, std::span<const OpenJob> jobs,
                           const Commander& commander);

}  // namespace enfilade
