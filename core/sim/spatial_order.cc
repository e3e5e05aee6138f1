#include "core/sim/spatial_order.h"

#include <array>
#include <cmath>
#include <numeric>

namespace enfilade {
namespace {

constexpr float kOrderCellMeters = 16;

// The low eight bits of the cell's number, with a zero bit after each.
uint32_t SpreadBits(float meters) {
  uint32_t bits = static_cast<int32_t>(std::floor(meters / kOrderCellMeters)) & 0xFF;
  bits = (bits | bits << 4) & 0x0F0F;
  bits = (bits | bits << 2) & 0x3333;
  return (bits | bits << 1) & 0x5555;
}

// One pass of a radix sort, which keeps the order of equals.
void SortByDigit(const std::vector<uint16_t>& cells, int shift, const std::vector<Slot>& from,
                 std::vector<Slot>& to) {
  std::array<uint32_t, 256> starts{};
  for (const Slot slot : from) ++starts[cells[slot] >> shift & 0xFF];
  std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
  to.resize(from.size());
  for (const Slot slot : from) to[starts[cells[slot] >> shift & 0xFF]++] = slot;
}

}  // namespace

// Along a Z-order curve.
void SpatialOrder::Sort(const BodyIndex& index, std::vector<Slot>& slots) {
  cells_.resize(index.slots());
  for (const Slot slot : slots) {
    const Vec3& position = index.figure(slot).position;
    cells_[slot] = SpreadBits(position.x) | SpreadBits(position.z) << 1;
  }
  SortByDigit(cells_, 0, slots, by_low_digit_);
  SortByDigit(cells_, 8, by_low_digit_, slots);
}

}  // namespace enfilade
