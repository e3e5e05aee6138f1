// How a status is told to a client of HTTP or of a WebSocket.
#pragma once

#include <cstdint>
#include <string>

#include <absl/status/status.h>

namespace enfilade {

unsigned HttpStatusOf(const absl::Status& status);

// {"code": "NOT_FOUND", "message": "..."}
std::string ErrorJson(const absl::Status& status);

// 1000 for OK, or else 4000 plus gRPC's number for the status.
uint16_t CloseCodeOf(const absl::Status& status);

// The message, as valid UTF-8 that fits in a close frame.
std::string CloseReasonOf(const absl::Status& status);

}  // namespace enfilade
