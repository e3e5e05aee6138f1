// Hashes any value that has a field list. Floats are hashed by their bits.
#pragma once

#include <cstdint>

#include "core/base/fields.h"
#include "core/base/hash.h"

namespace enfilade {

template <typename T>
void AddFields(Hasher& hasher, const T& value) {
  if constexpr (Scalar<T>) {
    hasher.Add(value);
  } else if constexpr (Text<T>) {
    hasher.AddBytes(value);
  } else if constexpr (Variant<T>) {
    hasher.Add(static_cast<uint8_t>(value.index()));
    std::visit([&](const auto& held) { AddFields(hasher, held); }, value);
  } else if constexpr (Record<T>) {
    ForEachField<T>([&](const auto& field) { AddFields(hasher, value.*field.member); });
  } else {
    hasher.Add(static_cast<uint32_t>(value.size()));
    for (const auto& element : value) AddFields(hasher, element);
  }
}

template <typename T>
uint64_t HashFields(const T& value) {
  Hasher hasher;
  AddFields(hasher, value);
  return hasher.Digest();
}

}  // namespace enfilade
