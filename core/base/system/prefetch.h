// Asks for memory ahead of its use. Thousands of minds do not fit in any cache.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

namespace enfilade {

inline constexpr size_t kCacheLineBytes = 64;

inline void PrefetchLine(const void* address) {
  __builtin_prefetch(address);
  // Without this, GCC finds that a function which only prefetches does nothing, and drops it.
  asm volatile("");
}

// Calls `visit` with an address in each cache line that holds some of the bytes.
template <typename Visit>
void ForEachLine(const void* begin, const void* end, Visit&& visit) {
  const char* line = static_cast<const char*>(begin);
  line -= reinterpret_cast<uintptr_t>(line) % kCacheLineBytes;
  for (; line < end; line += kCacheLineBytes) visit(line);
}

template <typename T>
void Prefetch(const T& object) {
  ForEachLine(&object, &object + 1, PrefetchLine);
}

// Prefetches the first items. The processor fetches the rest of a long run by itself.
template <typename Items>
void PrefetchStart(const Items& items) {
  constexpr size_t kMostBytes = 16 * kCacheLineBytes;
  const std::span<const std::byte> bytes = std::as_bytes(std::span(items));
  ForEachLine(bytes.data(), bytes.data() + std::min(bytes.size(), kMostBytes), PrefetchLine);
}

// Calls `visit` for each id, and calls `prefetch` for that id a few visits earlier.
template <typename Fetch, typename Visit>
void VisitWithPrefetch(std::span<const uint32_t> ids, Fetch prefetch, Visit visit) {
  constexpr size_t kLead = 12;
  for (size_t i = 0; i < ids.size() + kLead; ++i) {
    if (i < ids.size()) prefetch(ids[i]);
    if (i >= kLead) visit(ids[i - kLead]);
  }
}

}  // namespace enfilade
