// The characters that one player has been told of, kept from snapshot to snapshot. There are not
// bytes enough for all their changes, so rows compete by importance times age, and the rest wait.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "server/replication/frame.h"

namespace enfilade {

inline constexpr int kDefaultRowBytesPerSecond = 6000;
// A row that has been held this long is sent, even over the budget.
inline constexpr double kLongestHoldSeconds = 5;

class Interest {
 public:
  // One row that a snapshot added, changed or took away.
  struct Change {
    uint32_t id = 0;
    Slot slot = kNoSlot;
    std::optional<RowColumns> before;  // Unset if it was not in view.
  };

  Interest(TickRate rate, int row_bytes_per_second);

  // Makes the next snapshot, of a frame of the same round. `news` are those whom an event has
  // changed, whose rows cannot wait.
  std::vector<Change> Advance(const TickFrame& frame, const FramePlayer& player,
                              const std::vector<Slot>& news);

  bool Has(uint32_t id, Slot slot) const {
    return id != 0 && slot < entries_.size() && entries_[slot].id == id;
  }
  // The row as the player has it. Null if it is not in view.
  const RowColumns* Find(uint32_t id, Slot slot) const {
    return Has(id, slot) ? &columns_[slot] : nullptr;
  }
  // Whether the last snapshot left the row of someone in view as it was.
  bool IsHeld(Slot slot) const { return entries_[slot].updated != now_; }

 private:
  static constexpr int32_t kBeforeRound = -1;

  struct Entry {
    uint32_t id = 0;  // 0 if the slot's character is not in view.
    int32_t updated = kBeforeRound;
  };

  class Pass;

  Tick longest_hold_;
  int bytes_per_tick_;

  int32_t now_ = kBeforeRound;
  int credit_bytes_ = 0;
  float last_priority_ = 0;     // The least that won a place in the last snapshot. 0 if all did.
  std::vector<Entry> entries_;  // By slot.
  std::vector<RowColumns> columns_;  // Likewise. They are apart, since few are touched in a tick.
  SlotSet shown_;
  SlotSet in_sight_;
  uint32_t newest_id_ = 0;

  // These compete in every snapshot. The others take turns, those in sight apart from the rest.
  SlotSet prominent_;
  Slot next_in_sight_ = 0;
  Slot next_out_of_sight_ = 0;
};

}  // namespace enfilade
