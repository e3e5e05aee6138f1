// The two forms in which a message crosses HTTP or a WebSocket.
#pragma once

#include <cstdint>
#include <string>

#include <absl/status/status.h>

namespace google::protobuf {
class Message;
}

namespace enfilade {

enum class WireFormat : uint8_t { kBinary, kJson };

// JSON is on one line, with the .proto field names and with zero values.
std::string EncodeMessage(const google::protobuf::Message& message, WireFormat format);

// Replaces what `message` held. An unknown JSON field is an error, since it is probably misspelt.
absl::Status DecodeMessage(const std::string& bytes, WireFormat format,
                           google::protobuf::Message& message);

// Whether a message's string field can hold it.
bool IsUtf8(const char* text);

}  // namespace enfilade
