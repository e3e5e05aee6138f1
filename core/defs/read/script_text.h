// The text of a Lua script, on its way from a file to the sandbox.
#pragma once

#include <string>

#include <absl/status/statusor.h>

namespace enfilade {

// `text` is from DecodeInput. What could not be decoded becomes U+FFFD in a comment, and anywhere
// else is an error that begins "`file`:LINE: ".
absl::StatusOr<std::string> CheckedScriptText(const std::string& text, const std::string& file);

}  // namespace enfilade
