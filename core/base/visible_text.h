// Text as it looks to a reader.
#pragma once

#include <string>
#include <string_view>

namespace enfilade {

// UTF-8 without the characters that draw nothing, without spaces at its ends, and with one spelling
// for each accented letter, ligature and kind of space. Texts with the same form look alike.
std::string VisibleForm(std::string_view text);

}  // namespace enfilade
