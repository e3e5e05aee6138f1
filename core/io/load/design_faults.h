// What is valid in a scenario, but probably not what its designer meant.
#pragma once

#include <string>
#include <vector>

#include "core/sim/model.h"

namespace enfilade {

std::vector<std::string> FindDesignFaults(const Model& model);

}  // namespace enfilade
