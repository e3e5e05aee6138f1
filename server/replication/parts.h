// A reply that is built as several messages, so that none nears gRPC's default limit of 4 MB.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

namespace enfilade {

inline constexpr size_t kPartBytes = 1 << 20;

template <typename Part>
class Parts {
 public:
  Part& first() { return parts_.front(); }

  // The part to which something of at most `bytes` should be added. Valid until the next call.
  Part& WithRoomFor(size_t bytes) {
    if (used_ + bytes > kPartBytes) {
      parts_.emplace_back();
      used_ = 0;
    }
    used_ += bytes;
    return parts_.back();
  }

  std::vector<Part> Take() { return std::move(parts_); }

 private:
  std::vector<Part> parts_ = std::vector<Part>(1);
  size_t used_ = 0;
};

}  // namespace enfilade
