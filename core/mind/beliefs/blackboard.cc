#include "core/mind/beliefs/blackboard.h"

#include <algorithm>
#include <bit>

namespace enfilade {

void Blackboard::Finish(std::span<const Loss> losses) {
  points_.clear();
  for (uint32_t i = 0; i < by_slot_.size(); ++i)
    points_.push_back({Flat(by_slot_[i].at.position), i, 0});
  grid_.Build(points_);
  teammates_.clear();
  grid_.Renumber([&](uint32_t index) { teammates_.push_back(by_slot_[index]); });

  first_by_track_.assign(std::bit_ceil(teammates_.size() + 1), -1);
  next_by_track_.resize(teammates_.size());
  for (uint32_t i = 0; i < teammates_.size(); ++i) {
    const Teammate& teammate = teammates_[i];
    if (teammate.announcement.target == kNoTrack) continue;
    int& first = first_by_track_[Bucket(teammate.announcement.target)];
    next_by_track_[i] = first;
    first = static_cast<int>(i);
  }

  losses_.assign(losses.begin(), losses.end());
  points_.clear();
  for (uint32_t i = 0; i < losses.size(); ++i) points_.push_back({Flat(losses[i].position), i, 0});
  loss_grid_.Build(points_);
}

void ForgetOldLosses(TickRate rate, Tick now, FactionMind& faction) {
  constexpr float kLossMemorySeconds = 10;
  if (!IsDue(now, 0, rate.hertz)) return;
  std::erase_if(faction.losses,
                [&](const Loss& loss) { return now - loss.tick > rate.Ticks(kLossMemorySeconds); });
}

const Teammate* Blackboard::Find(Slot slot) const {
  const auto found = std::ranges::lower_bound(by_slot_, slot, {}, &Teammate::slot);
  return found != by_slot_.end() && found->slot == slot ? &*found : nullptr;
}

}  // namespace enfilade
