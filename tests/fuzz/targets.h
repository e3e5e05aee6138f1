// Each takes any bytes, and must not crash, hang or leak. It says whether they were accepted.
#pragma once

#include <string_view>

namespace enfilade {

bool FuzzScenario(std::string_view bytes);
bool FuzzDamageTable(std::string_view bytes);
bool FuzzLevel(std::string_view bytes);
bool FuzzSave(std::string_view bytes);
bool FuzzRecording(std::string_view bytes);
bool FuzzClientMessages(std::string_view bytes);

}  // namespace enfilade
