// Fields in protobuf's wire format, for saves, which have no .proto of their own. It keeps
// protobuf's headers out of every file that declares a field list.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace enfilade {

enum class WireType : uint8_t { kVarint = 0, kFixed64 = 1, kBytes = 2, kFixed32 = 5 };

// How a signed number is put in a varint, and taken out.
uint64_t ZigZag(int64_t number);
int64_t UnZigZag(uint64_t bits);

class WireWriter {
 public:
  void Number(uint32_t tag, WireType type, uint64_t bits);
  void Bytes(uint32_t tag, std::string_view bytes);

  // What is written between Open and the matching Close becomes one nested message.
  size_t Open(uint32_t tag);
  void Close(size_t opened);

  std::string Take() { return std::move(bytes_); }

 private:
  std::string bytes_;
};

struct WireField {
  uint32_t tag = 0;
  WireType type = WireType::kVarint;
  uint64_t bits = 0;       // For numbers.
  std::string_view bytes;  // For kBytes.
};

// Takes one field off the front of `input`; nothing if it is malformed or cut short.
std::optional<WireField> ReadWireField(std::string_view& input);

}  // namespace enfilade
