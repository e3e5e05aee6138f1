#include "core/base/wire.h"

#include <cstring>

namespace enfilade {
namespace {

void AppendVarint(std::string& bytes, uint64_t value) {
  for (; value >= 0x80; value >>= 7) bytes.push_back(static_cast<char>(value | 0x80));
  bytes.push_back(static_cast<char>(value));
}

void AppendKey(std::string& bytes, uint32_t tag, WireType type) {
  AppendVarint(bytes, uint64_t{tag} << 3 | static_cast<uint64_t>(type));
}

std::optional<uint64_t> TakeVarint(std::string_view& input) {
  uint64_t value = 0;
  for (int shift = 0; shift < 64 && !input.empty(); shift += 7) {
    const auto byte = static_cast<uint8_t>(input.front());
    input.remove_prefix(1);
    value |= uint64_t{byte & 0x7FU} << shift;
    if (byte < 0x80) return value;
  }
  return std::nullopt;
}

size_t FixedWidth(WireType type) { return type == WireType::kFixed32 ? 4 : 8; }

}  // namespace

void WireWriter::Number(uint32_t tag, WireType type, uint64_t bits) {
  AppendKey(bytes_, tag, type);
  if (type == WireType::kVarint) {
    AppendVarint(bytes_, bits);
  } else {
    bytes_.append(reinterpret_cast<const char*>(&bits), FixedWidth(type));
  }
}

void WireWriter::Bytes(uint32_t tag, std::string_view bytes) {
  AppendKey(bytes_, tag, WireType::kBytes);
  AppendVarint(bytes_, bytes.size());
  bytes_.append(bytes);
}

size_t WireWriter::Open(uint32_t tag) {
  AppendKey(bytes_, tag, WireType::kBytes);
  bytes_.push_back(0);  // Most lengths fit this one byte; Close makes room for the rest.
  return bytes_.size();
}

void WireWriter::Close(size_t opened) {
  std::string length;
  AppendVarint(length, bytes_.size() - opened);
  bytes_.replace(opened - 1, 1, length);
}

std::optional<WireField> ReadWireField(std::string_view& input) {
  const std::optional<uint64_t> key = TakeVarint(input);
  if (!key || *key > UINT32_MAX) return std::nullopt;
  WireField field{.tag = static_cast<uint32_t>(*key >> 3), .type = static_cast<WireType>(*key & 7)};

  if (field.type == WireType::kFixed32 || field.type == WireType::kFixed64) {
    if (input.size() < FixedWidth(field.type)) return std::nullopt;
    std::memcpy(&field.bits, input.data(), FixedWidth(field.type));
    input.remove_prefix(FixedWidth(field.type));
    return field;
  }
  if (field.type != WireType::kVarint && field.type != WireType::kBytes) return std::nullopt;

  const std::optional<uint64_t> number = TakeVarint(input);
  if (!number) return std::nullopt;
  field.bits = *number;
  if (field.type == WireType::kBytes) {
    if (*number > input.size()) return std::nullopt;
    field.bytes = input.substr(0, *number);
    input.remove_prefix(*number);
  }
  return field;
}

}  // namespace enfilade
