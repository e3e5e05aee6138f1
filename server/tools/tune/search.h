// Looks for the candidate that best meets the goals, with a fixed number of noisy fights.
//
// 1. Survey: an evolution strategy tries the whole of the ranges.
// 2. Follow: candidates are scattered round the best place, which moves along their Trend.
// 3. Settle: if a goal has a value, one candidate at a time is played until it is seen to miss. A
//    trend cannot see steps, such as that from five hits to kill to six.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "server/tools/tune/goal.h"
#include "server/tools/tune/tryout.h"

namespace enfilade {

inline constexpr int kLeastSearchFights = 80;

// Plays each candidate on the same seeds, which no earlier call used, and gives a tryout for each.
// `fights_each` is even, so that the sides can change places.
using PlayGeneration =
    std::function<std::vector<Tryout>(const std::vector<Candidate>& candidates, int fights_each)>;

// It asks for at most `fights`. The answer is one that loads; it is nothing if none did.
std::optional<Candidate> SearchForGoals(std::span<const VariedKey> keys,
                                        std::span<const Goal> goals, int fights, uint32_t seed,
                                        const PlayGeneration& play);

}  // namespace enfilade
