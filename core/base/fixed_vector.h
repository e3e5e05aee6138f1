// A vector with inline storage and a fixed capacity, for per-soldier lists that must not allocate.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>

namespace enfilade {

template <typename T, size_t kCapacity>
class FixedVector {
 public:
  using value_type = T;

  static constexpr size_t max_size() { return kCapacity; }
  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  bool full() const { return size_ == kCapacity; }

  T* begin() { return items_.data(); }
  T* end() { return items_.data() + size_; }
  const T* begin() const { return items_.data(); }
  const T* end() const { return items_.data() + size_; }
  T& operator[](size_t index) { return items_[index]; }
  const T& operator[](size_t index) const { return items_[index]; }
  T& back() { return items_[size_ - 1]; }
  const T& back() const { return items_[size_ - 1]; }

  void clear() { size_ = 0; }

  void push_back(const T& item) {
    assert(!full());
    items_[size_++] = item;
  }

  // Keeps the order of the items that remain.
  template <typename Predicate>
  void EraseIf(Predicate predicate) {
    size_ = static_cast<uint32_t>(std::remove_if(begin(), end(), predicate) - begin());
  }

 private:
  uint32_t size_ = 0;
  std::array<T, kCapacity> items_{};
};

}  // namespace enfilade
