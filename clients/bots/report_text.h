// Prints what the bots measured.
#pragma once

#include <string>

#include "enfilade/v1/bots_report.pb.h"

namespace enfilade::bots {

std::string AsJson(const v1::BotsReport& report);
std::string AsText(const v1::BotsReport& report);
std::string AsText(const v1::RampReport::Step& step);

}  // namespace enfilade::bots
