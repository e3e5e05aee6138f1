#include "server/host/wire_format.h"

#include <google/protobuf/message.h>
#include <google/protobuf/util/json_util.h>

#include "core/base/status.h"

namespace enfilade {

std::string EncodeMessage(const google::protobuf::Message& message, WireFormat format) {
  if (format == WireFormat::kBinary) return message.SerializeAsString();
  google::protobuf::util::JsonPrintOptions options;
  options.preserve_proto_field_names = true;
  options.always_print_primitive_fields = true;
  std::string json;
  google::protobuf::util::MessageToJsonString(message, &json, options);
  return json;
}

absl::Status DecodeMessage(const std::string& bytes, WireFormat format,
                           google::protobuf::Message& message) {
  const std::string& type = message.GetDescriptor()->name();
  if (format == WireFormat::kBinary) {
    return message.ParseFromString(bytes) ? absl::OkStatus() : BadInput("not a binary %s", type);
  }
  message.Clear();
  const auto status = google::protobuf::util::JsonStringToMessage(bytes, &message);
  if (status.ok()) return absl::OkStatus();
  // The parser's further lines quote the input.
  const std::string cause = status.message().as_string();
  return BadInput("not a JSON %s: %s", type, cause.substr(0, cause.find('\n')));
}

bool IsUtf8(const char* text) { return google::protobuf::internal::IsStructurallyValidUTF8(text); }

}  // namespace enfilade
