#include "core/senses/eyes.h"

#include <algorithm>
#include <utility>

namespace enfilade {
namespace {

auto* TimerIn(auto& eyes, Slot slot) {
  if (eyes.focused.body.slot == slot) return &eyes.focused;
  const auto found =
      std::ranges::find(eyes.timers, slot, [](const SightTimer& one) { return one.body.slot; });
  return found == eyes.timers.end() ? nullptr : &*found;
}

}  // namespace

void Eyes::Refocus(Track track) {
  focus = track;
  if (focused.body.slot != kNoSlot) timers.push_back(std::exchange(focused, {}));
  const auto found = std::ranges::find(timers, track, &SightTimer::track);
  if (track == kNoTrack || found == timers.end()) return;
  focused = *found;
  timers.erase(found);
}

SightTimer* Eyes::TimerFor(Slot slot) { return TimerIn(*this, slot); }

const SightTimer* Eyes::TimerFor(Slot slot) const { return TimerIn(*this, slot); }

std::vector<SightTimer> Eyes::AllTimers() const {
  std::vector<SightTimer> all = timers;
  if (focused.body.slot != kNoSlot) all.insert(all.begin(), focused);
  return all;
}

void Eyes::ClearTimers() {
  timers.clear();
  focus = kNoTrack;
  focused = {};
  engaged = false;
  attention_meters = kInfinity;
}

}  // namespace enfilade
