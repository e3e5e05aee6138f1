// Helpers for absl::Status, which carries every error that a user can cause.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include <absl/status/status.h>
#include <absl/status/statusor.h>
#include <absl/strings/str_format.h>

namespace enfilade {

// An invalid-argument error with a printf-style message.
template <typename... Arguments>
absl::Status BadInput(const absl::FormatSpec<Arguments...>& format, const Arguments&... arguments) {
  return absl::InvalidArgumentError(absl::StrFormat(format, arguments...));
}

inline std::string MessageOf(const absl::Status& status) { return std::string(status.message()); }

// Puts "where: " before an error's message.
inline absl::Status Within(std::string_view where, const absl::Status& status) {
  if (status.ok()) return status;
  return {status.code(), std::string(where) + ": " + MessageOf(status)};
}

}  // namespace enfilade

// NOLINTBEGIN(bugprone-macro-parentheses)
#define RETURN_IF_ERROR(expression)                                         \
  do {                                                                      \
    if (absl::Status failure = (expression); !failure.ok()) return failure; \
  } while (false)

#define ASSIGN_OR_RETURN(target, expression) \
  ENFILADE_ASSIGN_OR_RETURN(ENFILADE_JOIN(result_, __LINE__), target, expression)
#define ENFILADE_ASSIGN_OR_RETURN(result, target, expression) \
  auto result = (expression);                                 \
  if (!result.ok()) return result.status();                   \
  target = *std::move(result)
#define ENFILADE_JOIN(a, b) ENFILADE_JOIN_EXPANDED(a, b)
#define ENFILADE_JOIN_EXPANDED(a, b) a##b
// NOLINTEND(bugprone-macro-parentheses)
