#include "server/replication/interest.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <ranges>
#include <utility>

#include <absl/container/inlined_vector.h>

#include "core/base/system/prefetch.h"
#include "core/base/trig.h"

namespace enfilade {
namespace {

// About what the row of one who is running costs.
constexpr int kUsualRowBytes = 7;
// Unspent bytes are kept for this many ticks, and so is a debt.
constexpr int kTicksOfCredit = 4;
// The share of the budget that is left to the others, however much the pressing rows cost.
constexpr float kLeastShareForOthers = 0.3F;

// Importance falls with distance, as a body's size on the screen does. These scale it.
constexpr float kClosestMeters = 5;
constexpr float kAimedAtWeight = 8;
constexpr float kBehindWeight = 0.3F;
constexpr float kOutOfSightWeight = 0.05F;
constexpr float kAimedAtCosine = 0.996F;  // Of 5 degrees.
constexpr float kOnScreenCosine = 0.5F;   // Of 60 degrees.
constexpr float kProminentImportance = 1 / kNearPlayerMeters;

// What a row costs in the compact encoding, if the client has read the last snapshot. Plain streams
// count the same, so that both encodings carry the same rows.
int BytesOfChange(const RowColumns& before, const RowColumns& after) {
  constexpr int kColumnsInShortMask = 7;
  int bytes = 0;
  int mask_bytes = 1;
  for (int column = 0; column < kColumnCount; ++column) {
    const int32_t size = std::abs(after[column] - before[column]);
    bytes += int{size > 0} + int{size >= 1 << 6} + int{size >= 1 << 13};
    mask_bytes |= (int{size > 0} & int{column >= kColumnsInShortMask}) << 1;
  }
  // One more for the step to its id.
  return bytes == 0 ? 0 : bytes + std::min(mask_bytes, 2) + 1;
}

}  // namespace

// The making of one snapshot.
class Interest::Pass {
 public:
  Pass(Interest& interest, const TickFrame& frame, const FramePlayer& player)
      : interest_(interest),
        entries_(interest.entries_),
        now_(interest.now_),
        frame_(frame),
        player_(player),
        ahead_(ViewDirection(player.row.facing_degrees, player.row.pitch_degrees)) {
    changes_.reserve(kUsualChanges);
  }

  // Rows enter and leave the view at once, whatever the budget. A row is also refreshed when line
  // of sight to it begins or ends, or the player would see it at a stale position.
  void AdmitAndDismiss() {
    for (size_t index = 0; index < interest_.shown_.word_count(); ++index) {
      const uint64_t seen = player_.in_sight.word(index);
      const uint64_t shown = frame_.PresentWord(~player_.fogged, index) | seen;
      const uint64_t was_shown = std::exchange(interest_.shown_.word(index), shown);
      const uint64_t was_seen = std::exchange(interest_.in_sight_.word(index), seen);
      ForEachSlotIn(index, was_shown & ~shown, [&](Slot slot) { Dismiss(slot); });
      ForEachSlotIn(index, shown & ~was_shown, [&](Slot slot) { Admit(frame_.RowIn(slot)); });
      ForEachSlotIn(index, shown & was_shown & (seen ^ was_seen), [&](Slot slot) { Update(slot); });
      interest_.prominent_.word(index) |= seen & ~was_seen;
    }
    // A slot may have passed straight to someone new, whose id is then among the highest.
    for (const Row& row : frame_.rows | std::views::reverse) {
      if (row.id <= interest_.newest_id_) break;
      if (entries_[row.slot].id == 0 || entries_[row.slot].id == row.id) continue;
      Dismiss(row.slot);
      Admit(row);
    }
    if (!frame_.rows.empty())
      interest_.newest_id_ = std::max(interest_.newest_id_, frame_.rows.back().id);
  }

  // The row is read later, with others, when its memory has been fetched.
  void Update(Slot slot) {
    Entry& entry = entries_[slot];
    if (entry.id == 0 || std::exchange(entry.updated, now_) == now_) return;
    Prefetch(interest_.columns_[slot]);
    Prefetch(frame_.RowIn(slot).columns);
    unread_.push_back(slot);
  }

  // For a pressing enemy. On the screen it is sent in every tick, and off it may be two ticks old.
  void Press(Slot slot) {
    constexpr int kMostTicksStale = 2;
    const Vec3 way = WayTo(slot);
    if (now_ - entries_[slot].updated > kMostTicksStale ||
        Dot(way, ahead_) >= kOnScreenCosine * Length(way))
      Update(slot);
  }

  void TakeBids() {
    for (size_t index = 0; index < interest_.shown_.word_count(); ++index) {
      ForEachSlotIn(index, interest_.prominent_.word(index) &= interest_.shown_.word(index),
                    [&](Slot slot) { Bid(slot, interest_.longest_hold_); });
    }
    GiveTurns(interest_.next_in_sight_, [&](size_t index) { return player_.in_sight.word(index); });
    GiveTurns(interest_.next_out_of_sight_, [&](size_t index) {
      return interest_.shown_.word(index) & ~player_.in_sight.word(index);
    });
  }

  // Updates the highest bidders, until the snapshot's rows have cost this much.
  void GrantBids(int bytes) {
    // The sort is most of the cost, so those who fall far short of the last winner are left out.
    const auto is_hopeless = [&](uint64_t bid) {
      return PriorityOf(bid) < interest_.last_priority_ / 2;
    };
    bids_.erase(std::remove_if(bids_.begin(), bids_.end(), is_hopeless), bids_.end());
    std::ranges::sort(bids_);
    constexpr int kLongRowBytes = 2 * kUsualRowBytes;
    while (SpentBytes() < bytes) {
      // In batches, each of which is likely to fit.
      for (int left = bytes - spent_bytes_; left > 0; left -= kLongRowBytes) {
        interest_.last_priority_ = bids_.empty() ? 0 : PriorityOf(bids_.back());
        if (bids_.empty()) return;
        Update(static_cast<Slot>(bids_.back()));
        bids_.pop_back();
      }
    }
  }

  int SpentBytes() {
    for (const Slot slot : unread_) {
      RowColumns& known = interest_.columns_[slot];
      const RowColumns& truth = frame_.RowIn(slot).columns;
      const int bytes = BytesOfChange(known, truth);
      if (bytes == 0) continue;
      changes_.push_back({entries_[slot].id, slot, known});
      known = truth;
      spent_bytes_ += bytes;
    }
    unread_.clear();
    return spent_bytes_;
  }

  std::vector<Change> TakeChanges() { return std::move(changes_); }

 private:
  static constexpr size_t kUsualChanges = 48;

  static float PriorityOf(uint64_t bid) {
    return std::bit_cast<float>(static_cast<uint32_t>(bid >> 32));
  }

  Vec3 WayTo(Slot slot) const { return frame_.occupants[slot].position - player_.row.position; }

  void Dismiss(Slot slot) {
    changes_.push_back({std::exchange(entries_[slot].id, 0), slot, interest_.columns_[slot]});
  }

  void Admit(const Row& row) {
    changes_.push_back({row.id, row.slot, std::nullopt});
    entries_[row.slot] = {row.id, now_};
    interest_.columns_[row.slot] = row.columns;
    spent_bytes_ +=
        BytesOfChange({}, row.columns) + static_cast<int>(row.name.size() + row.parts.size());
  }

  void Bid(Slot slot, Tick overdue_age) {
    const Vec3 way = WayTo(slot);
    const float meters = Length(way);
    const float meters_ahead = Dot(way, ahead_);
    float importance = 1 / std::max(meters, kClosestMeters);
    importance *= player_.in_sight.Has(slot) ? 1 : kOutOfSightWeight;
    importance *= meters_ahead > kAimedAtCosine * meters ? kAimedAtWeight : 1;
    importance *= meters_ahead < 0 ? kBehindWeight : 1;
    interest_.prominent_.Set(slot, importance >= kProminentImportance);

    const int32_t age = now_ - entries_[slot].updated;
    if (age >= overdue_age) return Update(slot);
    // A positive float's bits rise with it, and one number is the quickest thing to put in order.
    const auto priority = std::bit_cast<uint32_t>(importance * static_cast<float>(age));
    if (age > 0) bids_.push_back(uint64_t{priority} << 32 | slot);
  }

  // Lets the next few members of a set bid. `members` gives the set, a word at a time.
  void GiveTurns(Slot& next, const auto& members) {
    const size_t words = interest_.shown_.word_count();
    int count = 0;
    for (size_t index = 0; index < words; ++index) count += std::popcount(members(index));
    if (count == 0) return;
    // All come round in a quarter of the longest hold, and so none is kept past it.
    const auto lap_ticks = static_cast<int>(std::max<Tick>(interest_.longest_hold_ / 4, 1));
    int turns = std::max(interest_.bytes_per_tick_ / kUsualRowBytes, count / lap_ticks + 1);
    turns = std::min(turns, count);
    const Tick overdue_age = interest_.longest_hold_ - count / turns - 1;
    while (turns > 0) {
      const size_t index = next / SlotSet::kWordBits % words;
      const uint64_t waiting = members(index) & ~uint64_t{0} << next % SlotSet::kWordBits;
      next = (index + 1) * SlotSet::kWordBits;
      ForEachSlotIn(index, waiting, [&](Slot slot) {
        if (turns-- == 0) next = slot;
        if (turns >= 0 && !interest_.prominent_.Has(slot)) Bid(slot, overdue_age);
      });
    }
  }

  Interest& interest_;
  std::vector<Entry>& entries_;
  int32_t now_;
  const TickFrame& frame_;
  const FramePlayer& player_;
  Vec3 ahead_;
  std::vector<Change> changes_;
  absl::InlinedVector<Slot, 2 * kUsualChanges> unread_;
  absl::InlinedVector<uint64_t, 4 * kUsualChanges> bids_;
  int spent_bytes_ = 0;
};

Interest::Interest(TickRate rate, int row_bytes_per_second)
    : longest_hold_(rate.Period(kLongestHoldSeconds)),
      bytes_per_tick_(row_bytes_per_second / rate.hertz) {}

std::vector<Interest::Change> Interest::Advance(const TickFrame& frame, const FramePlayer& player,
                                                const std::vector<Slot>& news) {
  const int32_t before = std::exchange(now_, static_cast<int32_t>(frame.tick));
  const size_t slots = frame.occupants.size();
  entries_.resize(slots);
  columns_.resize(slots);
  for (SlotSet* set : {&shown_, &in_sight_, &prominent_}) set->Grow(slots);

  ForEachLine(entries_.data(), entries_.data() + slots, PrefetchLine);

  Pass pass(*this, frame, player);
  pass.AdmitAndDismiss();
  pass.Update(player.row.slot);
  for (const Slot slot : news) pass.Update(slot);
  for (const Slot slot : player.pressing) pass.Press(slot);
  pass.TakeBids();

  const int most_credit = kTicksOfCredit * bytes_per_tick_;
  const int ticks = std::min(now_ - before, kTicksOfCredit);
  credit_bytes_ = std::min(credit_bytes_ + ticks * bytes_per_tick_, most_credit);
  const auto least_bytes = static_cast<int>(kLeastShareForOthers * bytes_per_tick_);
  pass.GrantBids(std::max(credit_bytes_, pass.SpentBytes() + least_bytes));
  credit_bytes_ = std::max(credit_bytes_ - pass.SpentBytes(), -most_credit);
  return pass.TakeChanges();
}

}  // namespace enfilade
