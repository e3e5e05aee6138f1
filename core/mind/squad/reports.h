// Members tell each other what they see. A report takes time, carries only so far, and keeps the
// age and the error of the sighting.
#pragma once

#include <span>
#include <vector>

#include "core/mind/squad/team.h"

namespace enfilade {

// Delivers the reports that are due, and takes new ones.
void ExchangeReports(const Rules& rules, Tick now, std::span<const Member> members,
                     std::vector<Report>& reports);

}  // namespace enfilade
