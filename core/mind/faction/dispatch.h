// Turns a job into orders: by which ways its soldiers go, where they gather, and where they stand.
#pragma once

#include <span>

#include "core/mind/faction/jobs.h"

namespace enfilade {

// `crew` are those who have the job and take orders. Their orders already name it.
void Dispatch(const CommanderView& view, const InfluenceMap& map, const OpenJob& job,
              std::span<const Subordinate* const> crew, Commander& commander);

}  // namespace enfilade
