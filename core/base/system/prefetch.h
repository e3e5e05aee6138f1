// Asks for memory ahead of its use. Thousands of minds do not fit in any cache.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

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

// A processor drops prefetches while some twenty are under way, so a long list is issued in parts,
// between pieces of work.
class PrefetchQueue {
 public:
  // From the start of `first` to the end of `last`, which lie in one object.
  template <typename First, typename Last>
  void Add(const First& first, const Last& last) {
    ForEachLine(&first, &last + 1, [&](const char* line) { lines_[added_++ % kRoom] = line; });
  }

  template <typename T>
  void Add(const T& object) {
    Add(object, object);
  }

  void IssueSome() {
    const size_t end = std::min(added_, issued_ + kLinesAtOnce);
    for (size_t i = std::exchange(issued_, end); i < end; ++i) PrefetchLine(lines_[i % kRoom]);
  }

  // Drops the prefetches that have not been issued.
  void Clear() { added_ = issued_ = 0; }

 private:
  static constexpr size_t kRoom = 64;
  static constexpr size_t kLinesAtOnce = 15;

  std::array<const char*, kRoom> lines_{};
  size_t added_ = 0;
  size_t issued_ = 0;
};

}  // namespace enfilade
