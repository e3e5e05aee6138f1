// A set of slots, a bit each, so that what has changed for a player is found a word at a time.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "core/base/ids.h"

namespace enfilade {

class SlotSet {
 public:
  static constexpr Slot kWordBits = 64;

  // It never shrinks. Sets that are combined must have been grown alike.
  void Grow(size_t slots) { words_.resize((slots + kWordBits - 1) / kWordBits); }

  bool Has(Slot slot) const { return (words_[slot / kWordBits] >> slot % kWordBits & 1) != 0; }
  void Set(Slot slot, bool is_member) {
    uint64_t& word = words_[slot / kWordBits];
    word = (word & ~(uint64_t{1} << slot % kWordBits)) | uint64_t{is_member} << slot % kWordBits;
  }

  size_t word_count() const { return words_.size(); }
  uint64_t word(size_t index) const { return words_[index]; }
  uint64_t& word(size_t index) { return words_[index]; }

 private:
  std::vector<uint64_t> words_;
};

// Visits the slots whose bits are set in `bits`, which stands for the word at `index`.
template <typename Visit>
void ForEachSlotIn(size_t index, uint64_t bits, Visit&& visit) {
  for (; bits != 0; bits &= bits - 1)
    visit(static_cast<Slot>(index * SlotSet::kWordBits + std::countr_zero(bits)));
}

}  // namespace enfilade
