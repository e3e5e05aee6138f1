// Text as people save and type it.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace enfilade {

// UTF-8 with "\n" line ends, from UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark.
std::string DecodeText(std::string bytes);

// For an error about an unknown name: "; did you mean 'health'?", or else a list of the right
// names if it is short, or else nothing.
std::string Suggestion(std::string_view wrong, std::span<const std::string> names);

}  // namespace enfilade
