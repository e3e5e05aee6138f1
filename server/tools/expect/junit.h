// The result of `test` as JUnit XML, which CI systems display.
#pragma once

#include <string>

#include "enfilade/v1/test_report.pb.h"

namespace enfilade {

// A suite for each scenario, and a case for each clause.
std::string JUnitXml(const v1::TestReport& report);

}  // namespace enfilade
