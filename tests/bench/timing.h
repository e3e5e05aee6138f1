#pragma once

#include <chrono>

namespace enfilade {

template <typename Work>
double MillisecondsOf(Work work) {
  const auto began = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began)
      .count();
}

}  // namespace enfilade
