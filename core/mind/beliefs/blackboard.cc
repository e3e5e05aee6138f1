#include "core/mind/beliefs/blackboard.h"

#include <algorithm>
#include <bit>

namespace enfilade {

namespace {

constexpr float kCellsPerPoint = 0.5F;

}  // namespace

void Blackboard::Finish(std::span<const Loss> losses) {
  points_.resize(teammates_.size());
  for (uint32_t i = 0; i < teammates_.size(); ++i)
    points_[i] = {Flat(teammates_[i].at.position), i,
                  std::bit_cast<uint32_t>(teammates_[i].at.position.y)};
  grid_.Build(points_, kCellsPerPoint);

  first_by_track_.assign(std::bit_ceil(teammates_.size() + 1), -1);
  next_by_track_.resize(teammates_.size());
  for (uint32_t i = 0; i < teammates_.size(); ++i) {
    const Teammate& teammate = teammates_[i];
    if (teammate.announcement.target == kNoTrack) continue;
    int& first = first_by_track_[Bucket(teammate.announcement.target)];
    next_by_track_[i] = first;
    first = static_cast<int>(i);
  }

  IndexLosses(losses);
}

void Blackboard::IndexLosses(std::span<const Loss> losses) {
  const size_t indexed = old_losses_.size();
  if (losses.size() < indexed || losses.size() > indexed + indexed / 16 + 16 ||
      !std::ranges::equal(old_losses_, losses.first(indexed))) {
    old_losses_.assign(losses.begin(), losses.end());
    points_.resize(losses.size());
    for (uint32_t i = 0; i < losses.size(); ++i) points_[i] = {Flat(losses[i].position), i, 0};
    loss_grid_.Build(points_, kCellsPerPoint);
  }
  new_losses_.assign(losses.begin() + std::ssize(old_losses_), losses.end());
}

void ForgetOldLosses(TickRate rate, Tick now, FactionMind& faction) {
  constexpr float kLossMemorySeconds = 10;
  if (!IsDue(now, 0, rate.hertz)) return;
  std::erase_if(faction.losses,
                [&](const Loss& loss) { return now - loss.tick > rate.Ticks(kLossMemorySeconds); });
}

const Teammate* Blackboard::Find(Slot slot) const {
  const auto found = std::ranges::lower_bound(teammates_, slot, {}, &Teammate::slot);
  return found != teammates_.end() && found->slot == slot ? &*found : nullptr;
}

}  // namespace enfilade
