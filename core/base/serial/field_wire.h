// Saves and loads any value that has a field list, in protobuf's wire format.
//
// Every field is written, under its tag. Integers are varints (zigzag if signed), floats are
// fixed32, and a list is a nested message that repeats field 1. Loading skips tags that it does not
// know and leaves absent fields at their defaults, so fields can be added and retired. A variant
// is its index, followed in the same message by the fields of what it holds.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <absl/status/status.h>

#include "core/base/fields.h"
#include "core/base/serial/wire.h"

namespace enfilade {
namespace fields_internal {

template <Scalar T>
constexpr WireType WireTypeOf() {
  if constexpr (std::is_same_v<T, float>) return WireType::kFixed32;
  if constexpr (std::is_same_v<T, double>) return WireType::kFixed64;
  return WireType::kVarint;
}

template <Scalar T>
uint64_t ToWireBits(T value) {
  if constexpr (std::is_same_v<T, float>) {
    return std::bit_cast<uint32_t>(value);
  } else if constexpr (std::is_same_v<T, double>) {
    return std::bit_cast<uint64_t>(value);
  } else if constexpr (std::is_signed_v<T>) {
    return ZigZag(value);
  } else {
    return static_cast<uint64_t>(value);
  }
}

template <Scalar T>
T FromWireBits(uint64_t bits) {
  if constexpr (std::is_same_v<T, float>) {
    return std::bit_cast<float>(static_cast<uint32_t>(bits));
  } else if constexpr (std::is_same_v<T, double>) {
    return std::bit_cast<double>(bits);
  } else if constexpr (std::is_signed_v<T>) {
    return static_cast<T>(UnZigZag(bits));
  } else {
    return static_cast<T>(bits);
  }
}

template <typename T>
void WriteField(WireWriter& writer, uint32_t tag, const T& value);

template <typename T>
void WriteContents(WireWriter& writer, const T& value) {
  if constexpr (Record<T>) {
    ForEachField<T>([&](const auto& field) { WriteField(writer, field.tag, value.*field.member); });
  } else {
    for (const auto& element : value) WriteField(writer, 1, element);
  }
}

template <typename T>
void WriteField(WireWriter& writer, uint32_t tag, const T& value) {
  if constexpr (Scalar<T>) {
    writer.Number(tag, WireTypeOf<T>(), ToWireBits(value));
  } else if constexpr (Text<T>) {
    writer.Bytes(tag, value);
  } else if constexpr (Variant<T>) {
    writer.Number(tag, WireType::kVarint, value.index());
    std::visit([&](const auto& held) { WriteContents(writer, held); }, value);
  } else {
    const size_t opened = writer.Open(tag);
    WriteContents(writer, value);
    writer.Close(opened);
  }
}

// The readers return false on damage, and then `path` names the field.
template <typename T>
bool ReadField(const WireField& wire, std::string_view rest, T& value, std::string& path);

template <typename T>
bool ReadContents(std::string_view bytes, T& value, std::string& path) {
  if constexpr (!Record<T>) value.clear();
  bool ok = true;
  while (ok && !bytes.empty()) {
    const std::optional<WireField> wire = ReadWireField(bytes);
    if (!wire) return false;
    if constexpr (Record<T>) {
      ForEachField<T>([&](const auto& field) {
        if (field.tag != wire->tag || ReadField(*wire, bytes, value.*field.member, path)) return;
        path.insert(0, field.name).insert(0, 1, '.');
        ok = false;
      });
    } else {
      if (value.size() == value.max_size()) return false;
      value.push_back(typename T::value_type{});
      ok = ReadField(*wire, bytes, value.back(), path);
    }
  }
  return ok;
}

template <typename... Held>
bool ReadVariant(uint64_t index, std::string_view rest, std::variant<Held...>& value,
                 std::string& path) {
  return ((index-- == 0 && ReadContents(rest, value.template emplace<Held>(), path)) || ...);
}

// `rest` is what follows the field in its message.
template <typename T>
bool ReadField(const WireField& wire, [[maybe_unused]] std::string_view rest, T& value,
               std::string& path) {
  if constexpr (Scalar<T>) {
    value = FromWireBits<T>(wire.bits);
    if constexpr (std::is_floating_point_v<T>) {
      if (std::isnan(value)) return false;
    }
    return wire.type == WireTypeOf<T>() && ToWireBits(value) == wire.bits;
  } else if constexpr (Text<T>) {
    value = wire.bytes;
    return wire.type == WireType::kBytes;
  } else if constexpr (Variant<T>) {
    return ReadVariant(wire.bits, rest, value, path);
  } else {
    return wire.type == WireType::kBytes && ReadContents(wire.bytes, value, path);
  }
}

}  // namespace fields_internal

template <Record T>
std::string SaveFields(const T& value) {
  WireWriter writer;
  fields_internal::WriteContents(writer, value);
  return writer.Take();
}

// Leaves `value` as it was if the bytes are damaged.
template <Record T>
absl::Status LoadFields(std::string_view bytes, T& value) {
  T loaded{};
  std::string path;
  if (!fields_internal::ReadContents(bytes, loaded, path)) {
    return absl::DataLossError(path.empty() ? "the data is damaged or cut short"
                                            : "the data is damaged at " + path.substr(1));
  }
  value = std::move(loaded);
  return absl::OkStatus();
}

}  // namespace enfilade
