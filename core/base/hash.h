// Content hashes (XXH3), the same on every little-endian machine.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

namespace enfilade {

uint64_t HashBytes(std::string_view bytes, uint64_t seed = 0);

// Sixteen hexadecimal digits.
std::string HashText(uint64_t hash);

// Hashes a sequence of values.
class Hasher {
 public:
  template <typename T>
    requires std::is_arithmetic_v<T> || std::is_enum_v<T>
  void Add(T value) {
    if (used_ + sizeof(T) > buffer_.size()) Flush();
    std::memcpy(&buffer_[used_], &value, sizeof(T));
    used_ += sizeof(T);
  }

  void AddBytes(std::string_view bytes);

  // The elements must have no padding.
  template <typename T>
  void AddArray(std::span<const T> values) {
    AddBytes({reinterpret_cast<const char*>(values.data()), values.size_bytes()});
  }

  uint64_t Digest() const { return HashBytes({buffer_.data(), used_}, chain_); }

 private:
  void Flush();

  std::array<char, 1024> buffer_;
  size_t used_ = 0;
  uint64_t chain_ = 0;
};

}  // namespace enfilade
