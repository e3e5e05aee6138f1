// Paces one player's inputs: one a tick, however they arrive.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>

#include "core/base/ticks.h"
#include "enfilade/v1/commands.pb.h"

namespace enfilade {

class InputQueue {
 public:
  static constexpr double kHoldSeconds = 0.25;
  static constexpr double kLongestQueueSeconds = 0.25;
  static constexpr double kTrimSeconds = 0.5;
  // Inputs are flowing once this many ticks in a row have had one.
  static constexpr Tick kFlowingTicks = 4;
  // A client whose inputs have not flowed for longer is resting, or sends them in bunches.
  static constexpr double kLongestStallSeconds = 0.6;

  explicit InputQueue(TickRate rate) : rate_(rate) {}

  void Push(const v1::PlayerInput& input);

  // The input for this tick. When none has come, the last is repeated for kHoldSeconds. Then comes
  // one that stands still, and after that nullopt.
  std::optional<v1::PlayerInput> Pop();

  uint32_t last_sequence() const { return last_ ? last_->sequence() : 0; }
  size_t size() const { return queue_.size(); }

 private:
  void DropOldest();
  void DropThoseStoodInFor();
  void CountStandIns();
  void TrimStandingQueue();
  std::optional<v1::PlayerInput> Improvise();

  TickRate rate_;
  std::deque<v1::PlayerInput> queue_;
  std::optional<v1::PlayerInput> last_;
  Tick starved_ticks_ = 0;
  Tick fed_ticks_ = 0;         // In a row.
  Tick stall_ticks_left_ = 0;  // Until a break in the flow no longer counts as a stall.
  Tick stand_ins_ = 0;         // Ticks of stalls, for which no input has been dropped yet.
  Tick ticks_since_trim_ = 0;
  size_t least_size_ = SIZE_MAX;  // The queue's least size since the last trim.
};

}  // namespace enfilade
