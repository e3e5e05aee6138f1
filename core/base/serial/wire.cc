#include "core/base/serial/wire.h"

#include <array>

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/wire_format_lite.h>

namespace enfilade {
namespace {

using google::protobuf::internal::WireFormatLite;
using google::protobuf::io::CodedInputStream;
using google::protobuf::io::CodedOutputStream;

// A key and a number are at most 5 and 10 bytes long.
using WireBuffer = std::array<uint8_t, 15>;

std::string_view BytesUpTo(const WireBuffer& buffer, const uint8_t* end) {
  return {reinterpret_cast<const char*>(buffer.data()), static_cast<size_t>(end - buffer.data())};
}

bool ReadNumber(CodedInputStream& stream, WireField& field) {
  if (field.type == WireType::kFixed64) return stream.ReadLittleEndian64(&field.bits);
  if (field.type == WireType::kVarint || field.type == WireType::kBytes)
    return stream.ReadVarint64(&field.bits);
  uint32_t bits = 0;
  const bool is_read = field.type == WireType::kFixed32 && stream.ReadLittleEndian32(&bits);
  field.bits = bits;
  return is_read;
}

}  // namespace

uint64_t ZigZag(int64_t number) { return WireFormatLite::ZigZagEncode64(number); }
int64_t UnZigZag(uint64_t bits) { return WireFormatLite::ZigZagDecode64(bits); }

void WireWriter::Number(uint32_t tag, WireType type, uint64_t bits) {
  WireBuffer buffer;
  uint8_t* end = WireFormatLite::WriteTagToArray(
      static_cast<int>(tag), static_cast<WireFormatLite::WireType>(type), buffer.data());
  if (type == WireType::kFixed32) {
    end = CodedOutputStream::WriteLittleEndian32ToArray(static_cast<uint32_t>(bits), end);
  } else if (type == WireType::kFixed64) {
    end = CodedOutputStream::WriteLittleEndian64ToArray(bits, end);
  } else {
    end = CodedOutputStream::WriteVarint64ToArray(bits, end);
  }
  bytes_.append(BytesUpTo(buffer, end));
}

void WireWriter::Bytes(uint32_t tag, std::string_view bytes) {
  Number(tag, WireType::kBytes, bytes.size());
  bytes_.append(bytes);
}

size_t WireWriter::Open(uint32_t tag) {
  // One byte is reserved for the length, which most fit. Close makes room for a longer one.
  Number(tag, WireType::kBytes, 0);
  return bytes_.size();
}

void WireWriter::Close(size_t opened) {
  WireBuffer length;
  const uint8_t* end =
      CodedOutputStream::WriteVarint64ToArray(bytes_.size() - opened, length.data());
  bytes_.replace(opened - 1, 1, BytesUpTo(length, end));
}

std::optional<WireField> ReadWireField(std::string_view& input) {
  const std::string_view head = input.substr(0, sizeof(WireBuffer));
  CodedInputStream stream(reinterpret_cast<const uint8_t*>(head.data()),
                          static_cast<int>(head.size()));
  const uint32_t key = stream.ReadTag();
  WireField field{.tag = static_cast<uint32_t>(WireFormatLite::GetTagFieldNumber(key)),
                  .type = static_cast<WireType>(WireFormatLite::GetTagWireType(key))};
  if (key == 0 || !ReadNumber(stream, field)) return std::nullopt;
  input.remove_prefix(stream.CurrentPosition());
  if (field.type != WireType::kBytes) return field;
  if (field.bits > input.size()) return std::nullopt;
  field.bytes = input.substr(0, field.bits);
  input.remove_prefix(field.bits);
  return field;
}

}  // namespace enfilade
