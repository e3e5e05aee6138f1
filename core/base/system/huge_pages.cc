#include "core/base/system/huge_pages.h"

#include <cstdint>

#include <sys/mman.h>

namespace enfilade {

void PreferHugePagesFor(std::span<const std::byte> bytes) {
  constexpr size_t kLeastBytes = 256 << 10;
  constexpr size_t kPageBytes = 2 << 20;
  constexpr int kCollapse = 25;  // MADV_COLLAPSE, which Linux has from 6.1 and glibc from 2.37.
  if (bytes.size() < kLeastBytes) return;

  // Goes page by page, since a page at either end may hold a hole and be refused.
  auto* first = const_cast<std::byte*>(bytes.data());
  const std::byte* end = first + bytes.size();
  for (std::byte* page = first - reinterpret_cast<uintptr_t>(first) % kPageBytes; page < end;
       page += kPageBytes) {
    if (madvise(page, kPageBytes, MADV_HUGEPAGE) == 0) madvise(page, kPageBytes, kCollapse);
  }
}

}  // namespace enfilade
