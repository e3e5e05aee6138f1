// The colours of the factions in a report.
#pragma once

#include <map>
#include <string>

#include "enfilade/v1/compare_shard.pb.h"

namespace enfilade {

inline constexpr const char* kNobodysColor = "#8a93a0";

// By faction. One that is named after a colour gets it.
using Palette = std::map<std::string, std::string>;

Palette PaletteFor(const v1::CompareShard& matches);

}  // namespace enfilade
