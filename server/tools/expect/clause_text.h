// Clauses and their results, in words.
#pragma once

#include <string>

#include "enfilade/v1/expectations.pb.h"
#include "enfilade/v1/test_report.pb.h"

namespace enfilade {

// Its name, or else such as "identified (actor: guard) never happens before 20 s".
std::string ClauseName(const v1::Expectation& claim);

// Such as "held in 7 of 20 seeds (35%), expected 40% to 60%".
std::string TallyText(const v1::ClauseResult& clause, uint32_t seeds);

// For a clause that failed: lines with its place, its seeds, and how to see one of them.
std::string FailureText(const v1::ClauseResult& clause);

std::string ScenarioResultText(const v1::ScenarioResult& scenario);

}  // namespace enfilade
