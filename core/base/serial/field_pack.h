// Packs a struct of numbers into bytes with no padding, so that equal values have equal bytes. It
// takes no lists but a FixedVector, and no strings.
#pragma once

#include <cstring>

#include "core/base/fields.h"

namespace enfilade {

// Packing and unpacking each return the end of the value's bytes.
template <typename T>
char* Pack(const T& value, char* bytes) {
  if constexpr (Scalar<T>) {
    std::memcpy(bytes, &value, sizeof(T));
    bytes += sizeof(T);
  } else if constexpr (Record<T>) {
    ForEachField<T>([&](const auto& field) { bytes = Pack(value.*field.member, bytes); });
  } else {
    *bytes++ = static_cast<char>(value.size());
    for (size_t i = 0; i < T::max_size(); ++i)
      bytes = Pack(i < value.size() ? value[i] : typename T::value_type{}, bytes);
  }
  return bytes;
}

template <typename T>
const char* Unpack(const char* bytes, T& value) {
  if constexpr (std::is_same_v<T, bool>) {
    value = *bytes++ != 0;
  } else if constexpr (Scalar<T>) {
    std::memcpy(&value, bytes, sizeof(T));
    bytes += sizeof(T);
  } else if constexpr (Record<T>) {
    ForEachField<T>([&](const auto& field) { bytes = Unpack(bytes, value.*field.member); });
  } else {
    const size_t size = static_cast<unsigned char>(*bytes++);
    for (size_t i = 0; i < T::max_size(); ++i) {
      typename T::value_type item{};
      bytes = Unpack(bytes, item);
      if (i < size) value.push_back(item);
    }
  }
  return bytes;
}

template <typename T>
size_t PackedSize() {
  std::array<char, sizeof(T)> room{};
  return Pack(T{}, room.data()) - room.data();
}

}  // namespace enfilade
