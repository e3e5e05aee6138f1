// Asks the kernel for 2 MB pages. A tick jumps about in tens of megabytes, and with 4 KB pages much
// of its time goes to translating addresses. It is only advice, and changes no result.
#pragma once

#include <cstddef>
#include <span>

namespace enfilade {

// Small ranges are left alone. A large one is rounded outwards, which may take 4 MB more.
void PreferHugePagesFor(std::span<const std::byte> bytes);

template <typename... Arrays>
void PreferHugePages(const Arrays&... arrays) {
  (PreferHugePagesFor(std::as_bytes(std::span(arrays))), ...);
}

}  // namespace enfilade
