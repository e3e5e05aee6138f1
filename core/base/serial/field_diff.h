// Names the first field in which two values differ, such as "minds[17].target".
#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <string>

#include "core/base/fields.h"

namespace enfilade {
namespace fields_internal {

// The path is built on the way out, so that equal values cost no strings.
template <typename T>
bool Differs(const T& a, const T& b, std::string& path) {
  if constexpr (std::is_same_v<T, float>) {
    return std::bit_cast<uint32_t>(a) != std::bit_cast<uint32_t>(b);
  } else if constexpr (Scalar<T> || Text<T>) {
    return a != b;
  } else if constexpr (Variant<T>) {
    const auto differs = [&]<typename Held>(const Held& held) {
      return Differs(held, std::get<Held>(b), path);
    };
    return a.index() != b.index() || std::visit(differs, a);
  } else if constexpr (Record<T>) {
    bool found = false;
    ForEachField<T>([&](const auto& field) {
      if (found || !Differs(a.*field.member, b.*field.member, path)) return;
      path.insert(0, field.name).insert(0, 1, '.');
      found = true;
    });
    return found;
  } else {
    if (a.size() != b.size()) {
      path = std::string(".size()");
      return true;
    }
    for (size_t i = 0; i < a.size(); ++i) {
      if (!Differs(a[i], b[i], path)) continue;
      path.insert(0, 1, ']').insert(0, std::to_string(i)).insert(0, 1, '[');
      return true;
    }
    return false;
  }
}

}  // namespace fields_internal

template <typename T>
std::optional<std::string> FirstDifference(const T& a, const T& b) {
  std::string path;
  if (!fields_internal::Differs(a, b, path)) return std::nullopt;
  return path.starts_with('.') ? path.substr(1) : path;
}

}  // namespace enfilade
