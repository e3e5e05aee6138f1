// Asks for memory ahead of its use. Thousands of minds do not fit in any cache.
#pragma once

#include <cstddef>

namespace enfilade {

inline void PrefetchBytes(const void* begin, size_t bytes) {
  constexpr size_t kLineBytes = 64;
  const char* first = static_cast<const char*>(begin);
  for (size_t offset = 0; offset < bytes; offset += kLineBytes) __builtin_prefetch(first + offset);
  if (bytes > 0) __builtin_prefetch(first + bytes - 1);
  asm volatile(
      "");  // Or GCC finds that a function which only prefetches does nothing, and drops it.
}

template <typename T>
void Prefetch(const T& object) {
  PrefetchBytes(&object, sizeof(T));
}

// From the start of `object` to the end of its member `last`.
template <typename T, typename Member>
void PrefetchThrough(const T& object, const Member& last) {
  const auto* first = reinterpret_cast<const char*>(&object);
  const auto* end = reinterpret_cast<const char*>(&last + 1);
  PrefetchBytes(first, end - first);
}

}  // namespace enfilade
