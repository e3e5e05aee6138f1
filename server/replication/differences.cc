#include "server/replication/differences.h"

#include <algorithm>
#include <span>
#include <utility>

namespace enfilade {
namespace {

// Takes rows in order of id.
class DifferenceWriter {
 public:
  DifferenceWriter(const Audience& audience, SnapshotParts& parts)
      : hidden_(audience.sees_minds() ? 0 : 1U << (Compact::COLUMN_SKILL - 1)), parts_(parts) {}

  void Left(uint32_t id) { Room(kMostNumberBytes).add_left_ids(id); }

  void Changed(uint32_t id, const RowColumns& before, const RowColumns& after) {
    const Difference difference = Between(before, after);
    if (difference.mask != 0) Add(id, difference, Room(kMostRowBytes));
  }

  // `columns` may be older than the row's own.
  void Entered(const Row& row, const RowColumns& columns) {
    Compact& out = Room(kMostRowBytes + kMostNumberBytes * row.parts.size() + row.name.size());
    Add(row.id, Between({}, columns), out);
    out.add_names(row.name);
    out.add_part_counts(row.parts.size());
    out.mutable_parts()->Add(row.parts.begin(), row.parts.end());
  }

 private:
  using Compact = v1::CompactCharacters;

  static constexpr size_t kMostNumberBytes = 5;
  static constexpr size_t kMostRowBytes = kMostNumberBytes * (kColumnCount + 4);

  struct Difference {
    uint32_t mask = 0;
    int count = 0;
    RowColumns steps;
  };

  // With no branch, since which columns differ could not be predicted.
  Difference Between(const RowColumns& before, const RowColumns& after) const {
    Difference difference;
#pragma GCC unroll 32
    for (int column = 0; column < kColumnCount; ++column) {
      const int32_t step = difference.steps[difference.count] = after[column] - before[column];
      const uint32_t differs = static_cast<uint32_t>(step != 0) & ~hidden_ >> column;
      difference.mask |= differs << column;
      difference.count += static_cast<int>(differs);
    }
    return difference;
  }

  void Add(uint32_t id, const Difference& difference, Compact& out) {
    out.add_id_steps(id - std::exchange(last_id_, id));
    out.add_masks(difference.mask);
    out.mutable_differences()->Add(difference.steps.begin(),
                                   difference.steps.begin() + difference.count);
  }

  // A part's lists begin with room for a usual snapshot, and so do not grow by many small steps.
  Compact& Room(size_t bytes) {
    constexpr int kUsualRows = 48;
    Compact& out = *parts_.WithRoomFor(bytes).mutable_compact();
    if (out.masks().empty()) {
      out.mutable_id_steps()->Reserve(kUsualRows);
      out.mutable_masks()->Reserve(kUsualRows);
      out.mutable_differences()->Reserve(5 * kUsualRows);
    }
    return out;
  }

  uint32_t hidden_;
  SnapshotParts& parts_;
  uint32_t last_id_ = 0;
};

}  // namespace

void WriteDifferences(const Scene& scene, const TickFrame* baseline, SnapshotParts& parts) {
  DifferenceWriter writer(scene.audience, parts);
  const std::span<const Row> olds = baseline != nullptr ? baseline->rows : std::span<const Row>();
  auto old = olds.begin();
  const auto leave_below = [&](uint64_t id) {
    for (; old != olds.end() && old->id < id; ++old) {
      if (IsWatched(scene.audience, *old)) writer.Left(old->id);
    }
  };
  for (const Row& row : scene.frame.rows) {
    if (!IsWatched(scene.audience, row)) continue;
    leave_below(row.id);
    if (old != olds.end() && old->id == row.id && IsWatched(scene.audience, *old)) {
      writer.Changed(row.id, (old++)->columns, row.columns);
    } else {
      writer.Entered(row, row.columns);
    }
  }
  leave_below(UINT64_MAX);
}

void WriteDifferences(const Scene& scene, const std::vector<const Interest::Change*>& changes,
                      SnapshotParts& parts) {
  // By id, and then by age. The oldest change of a row knows how it was in the baseline.
  std::vector<uint64_t> order(changes.size());
  for (size_t i = 0; i < changes.size(); ++i) order[i] = uint64_t{changes[i]->id} << 32 | i;
  std::ranges::sort(order);

  DifferenceWriter writer(scene.audience, parts);
  uint32_t last_id = 0;
  for (const uint64_t key : order) {
    const Interest::Change& change = *changes[static_cast<uint32_t>(key)];
    if (std::exchange(last_id, change.id) == change.id) continue;
    const RowColumns* now = scene.interest->Find(change.id, change.slot);
    if (now != nullptr && change.before) {
      writer.Changed(change.id, *change.before, *now);
    } else if (now != nullptr) {
      writer.Entered(scene.frame.RowIn(change.slot), *now);
    } else if (change.before) {
      writer.Left(change.id);
    }
  }
}

}  // namespace enfilade
