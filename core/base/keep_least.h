// Picks the best few of many, without sorting them all.
#pragma once

#include <utility>

#include "core/base/fixed_vector.h"

namespace enfilade {

// Keeps the few items with the least keys, in order.
template <typename T, size_t kCount>
void KeepLeast(float key, const T& item, FixedVector<float, kCount>& keys,
               FixedVector<T, kCount>& items) {
  if (!items.full()) {
    keys.push_back(key);
    items.push_back(item);
  } else if (key < keys.back()) {
    keys.back() = key;
    items.back() = item;
  }
  for (size_t i = items.size() - 1; i > 0 && keys[i] < keys[i - 1]; --i) {
    std::swap(keys[i], keys[i - 1]);
    std::swap(items[i], items[i - 1]);
  }
}

}  // namespace enfilade
