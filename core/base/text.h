// Text as people save and type it.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include <absl/status/status.h>

namespace enfilade {

// Stands for bytes that could not be decoded. Unicode keeps this code for a program's own use, so
// it cannot be confused with a U+FFFD that the file really holds.
inline constexpr std::string_view kUndecodable = "\uFDD0";

// UTF-8 with "\n" line ends, from the encoding that a byte-order mark names, or else from UTF-8.
// Whoever reads the result passes each name and value in it to CheckDecoded.
std::string DecodeInput(std::string bytes);

// An error that says to save as UTF-8, if `part` holds kUndecodable or a zero byte.
absl::Status CheckDecoded(std::string_view part);

// As DecodeInput, for text that is only shown: what cannot be decoded becomes U+FFFD.
std::string DecodeText(std::string bytes);

// For errors: "`file`:LINE", for the line of `text` that holds the byte at `offset`.
std::string PlaceInText(const std::string& file, std::string_view text, size_t offset);

// For an error about an unknown name: "; did you mean 'health'?", or else a list of the right
// names if it is short, or else nothing.
std::string Suggestion(std::string_view wrong, std::span<const std::string> names);

}  // namespace enfilade
