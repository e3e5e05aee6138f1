#include "server/web/endings.h"

#include <google/protobuf/struct.pb.h>
#include <google/protobuf/stubs/common.h>

#include "core/base/status.h"
#include "server/host/wire_format.h"

namespace enfilade {
namespace {

// A message may quote a client's bytes, or have been cut within a character.
std::string ValidUtf8Prefix(std::string text) {
  text.resize(google::protobuf::internal::UTF8SpnStructurallyValid(text));
  return text;
}

}  // namespace

unsigned HttpStatusOf(const absl::Status& status) {
  switch (status.code()) {
    case absl::StatusCode::kOk:
      return 200;
    case absl::StatusCode::kInvalidArgument:
    case absl::StatusCode::kFailedPrecondition:
    case absl::StatusCode::kOutOfRange:
      return 400;
    case absl::StatusCode::kUnauthenticated:
      return 401;
    case absl::StatusCode::kPermissionDenied:
      return 403;
    case absl::StatusCode::kNotFound:
      return 404;
    case absl::StatusCode::kAlreadyExists:
    case absl::StatusCode::kAborted:
      return 409;
    case absl::StatusCode::kResourceExhausted:
      return 429;
    case absl::StatusCode::kUnavailable:
      return 503;
    default:
      return 500;
  }
}

std::string ErrorJson(const absl::Status& status) {
  google::protobuf::Struct error;
  (*error.mutable_fields())["code"].set_string_value(absl::StatusCodeToString(status.code()));
  (*error.mutable_fields())["message"].set_string_value(ValidUtf8Prefix(MessageOf(status)));
  return EncodeMessage(error, WireFormat::kJson);
}

uint16_t CloseCodeOf(const absl::Status& status) {
  return status.ok() ? 1000 : 4000 + status.raw_code();
}

std::string CloseReasonOf(const absl::Status& status) {
  constexpr size_t kLongestReasonBytes = 123;
  return ValidUtf8Prefix(MessageOf(status).substr(0, kLongestReasonBytes));
}

}  // namespace enfilade
