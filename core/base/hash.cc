#include "core/base/hash.h"

#include <absl/strings/str_format.h>
#include <xxhash.h>

namespace enfilade {

uint64_t HashBytes(std::string_view bytes, uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::string HashText(uint64_t hash) { return absl::StrFormat("%016x", hash); }

void Hasher::AddBytes(std::string_view bytes) {
  Add(static_cast<uint64_t>(bytes.size()));
  if (!bytes.empty()) Add(HashBytes(bytes));
}

void Hasher::Flush() {
  chain_ = Digest();
  used_ = 0;
}

}  // namespace enfilade
