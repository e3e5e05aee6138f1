#include "server/host/seats/input_queue.h"

#include <algorithm>
#include <utility>

namespace enfilade {

void InputQueue::Push(const v1::PlayerInput& input) {
  queue_.push_back(input);
  queue_.back().DiscardUnknownFields();
  if (queue_.size() > rate_.Period(kLongestQueueSeconds)) DropOldest();
}

// The input's movement is lost, but not its button presses. A shot keeps its own aim.
void InputQueue::DropOldest() {
  const v1::PlayerInput& dropped = queue_[0];
  v1::PlayerInput& next = queue_[1];
  if (dropped.fire() && !next.fire()) {
    next.set_fire(true);
    next.set_facing(dropped.facing());
    next.set_pitch(dropped.pitch());
    next.set_shown_tick(dropped.shown_tick());
  }
  if (dropped.throw_grenade() && !next.throw_grenade()) {
    next.set_throw_grenade(true);
    next.set_grenade_slot(dropped.grenade_slot());
  }
  next.set_roll(next.roll() || dropped.roll());
  next.set_jump(next.jump() || dropped.jump());
  next.set_melee(next.melee() || dropped.melee());
  next.set_use(next.use() || dropped.use());
  next.set_reload(next.reload() || dropped.reload());
  queue_.pop_front();
}

// During a network stall the last input was repeated in place of the delayed ones. Applying those
// too when they arrive would move the body twice, and delay every later input.
void InputQueue::DropThoseStoodInFor() {
  for (; stand_ins_ > 0 && queue_.size() > 1; --stand_ins_) DropOldest();
}

// Counts the ticks of a stall that had no input. The count is kept after the first delayed inputs
// arrive, since the rest may come later still.
void InputQueue::CountStandIns() {
  fed_ticks_ = queue_.empty() ? 0 : fed_ticks_ + 1;
  stall_ticks_left_ = fed_ticks_ >= kFlowingTicks ? rate_.Period(kLongestStallSeconds)
                                                  : std::max<Tick>(stall_ticks_left_ - 1, 0);
  if (queue_.empty()) ++stand_ins_;
  if (stall_ticks_left_ == 0) stand_ins_ = 0;
}

// A queue that empties now and then is absorbing jitter. What never drains is only delay.
void InputQueue::TrimStandingQueue() {
  least_size_ = std::min(least_size_, queue_.size());
  if (++ticks_since_trim_ < rate_.Period(kTrimSeconds)) return;
  for (; least_size_ > 1; --least_size_) DropOldest();
  least_size_ = SIZE_MAX;
  ticks_since_trim_ = 0;
}

std::optional<v1::PlayerInput> InputQueue::Pop() {
  DropThoseStoodInFor();
  TrimStandingQueue();
  CountStandIns();
  if (queue_.empty()) return Improvise();
  last_ = std::move(queue_.front());
  queue_.pop_front();
  starved_ticks_ = 0;
  return last_;
}

std::optional<v1::PlayerInput> InputQueue::Improvise() {
  const Tick hold_ticks = rate_.Period(kHoldSeconds);
  if (!last_ || starved_ticks_ > hold_ticks) return std::nullopt;
  v1::PlayerInput& input = *last_;
  input.set_roll(false);
  input.set_jump(false);
  input.set_melee(false);
  input.set_reload(false);
  if (input.shown_tick() > 0) input.set_shown_tick(input.shown_tick() + 1);
  if (++starved_ticks_ > hold_ticks) {
    input.set_move_x(0);
    input.set_move_z(0);
    input.set_fire(false);
    input.set_aim(false);
    input.set_sprint(false);
  }
  return input;
}

}  // namespace enfilade
