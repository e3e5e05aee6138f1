#include "clients/cpp/compact_rows.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace enfilade::client {
namespace {

using Differences = v1::CompactCharacters;

// Wrapping, so that no message can cause undefined behaviour.
int32_t WrappingSum(int32_t a, int32_t b) {
  return static_cast<int32_t>(static_cast<uint32_t>(a) + static_cast<uint32_t>(b));
}

bool PointsWithinTables(const v1::MatchInfo& match, const CompactRows::Row& row) {
  const auto below = [&](Differences::Column column, int limit) {
    return row[column] >= 0 && row[column] < limit;
  };
  return below(Differences::COLUMN_FACTION, match.factions_size()) &&
         below(Differences::COLUMN_ARCHETYPE, match.archetypes_size()) &&
         below(Differences::COLUMN_WEAPON, match.weapons_size() + 1) &&
         below(Differences::COLUMN_SKILL, match.skills_size() + 1);
}

// Hands out the lists of a message, each from its start.
class DifferenceReader {
 public:
  explicit DifferenceReader(const Differences& compact) : compact_(compact) {}

  absl::StatusOr<CompactRows::Row> Newcomer(const v1::MatchInfo& match) {
    if (newcomers_ >= compact_.names_size()) return Malformed("too few names");
    const uint32_t count =
        newcomers_ < compact_.part_counts_size() ? compact_.part_counts(newcomers_) : 0;
    if (count > compact_.parts_size() - parts_) return Malformed("too few parts");
    CompactRows::Identity identity{compact_.names(newcomers_++)};
    for (uint32_t i = 0; i < count; ++i) {
      identity.parts.push_back(compact_.parts(parts_++));
      if (identity.parts.back() >= match.parts_size())
        return Malformed("a part is outside its table");
    }
    return CompactRows::Row{.identity =
                                std::make_shared<CompactRows::Identity>(std::move(identity))};
  }

  // Returns whether there were enough.
  bool AddDifferences(uint32_t mask, CompactRows::Row& row) {
    for (; mask != 0; mask &= mask - 1, ++differences_) {
      if (differences_ == compact_.differences_size()) return false;
      // A column that a later release added is passed over.
      if (const int bit = std::countr_zero(mask); bit < Differences::Column_MAX)
        row.columns[bit] = WrappingSum(row.columns[bit], compact_.differences(differences_));
    }
    return true;
  }

 private:
  const Differences& compact_;
  int newcomers_ = 0;
  int parts_ = 0;
  int differences_ = 0;
};

}  // namespace

absl::Status Malformed(const std::string& what) {
  return absl::DataLossError("a compact snapshot is malformed: " + what);
}

absl::Status CompactRows::Add(const v1::MatchInfo& match, uint32_t sequence,
                              const Differences& compact) {
  if (pool_.size() > 2 * swept_size_) Sweep();
  std::span<const Entry> baseline;
  if (compact.baseline() != 0) {
    const auto found = snapshots_.find(compact.baseline());
    if (found == snapshots_.end()) return Malformed("its baseline is unknown");
    baseline = found->second;
  }
  absl::StatusOr<std::vector<Entry>> entries = Apply(match, baseline, compact);
  if (!entries.ok()) return entries.status();
  // The server never goes back to an older baseline.
  snapshots_.erase(snapshots_.begin(), snapshots_.lower_bound(compact.baseline()));
  snapshots_[sequence] = *std::move(entries);
  return absl::OkStatus();
}

absl::StatusOr<std::vector<CompactRows::Entry>> CompactRows::Apply(const v1::MatchInfo& match,
                                                                   std::span<const Entry> baseline,
                                                                   const Differences& compact) {
  if (compact.masks_size() != compact.id_steps_size()) return Malformed("masks and ids differ");
  std::vector<Entry> entries;
  entries.reserve(baseline.size() + compact.names_size());
  auto old = baseline.begin();
  auto left = compact.left_ids().begin();
  const auto copy_below = [&](uint64_t id) {
    const auto end =
        std::find_if(old, baseline.end(), [id](Entry entry) { return entry.id >= id; });
    entries.insert(entries.end(), std::exchange(old, end), end);
  };
  const auto keep_below = [&](uint64_t id) {
    for (; left != compact.left_ids().end() && *left < id; ++left) {
      copy_below(*left);
      if (old != baseline.end() && old->id == *left) ++old;
    }
    copy_below(id);
  };

  DifferenceReader reader(compact);
  uint32_t id = 0;
  for (int i = 0; i < compact.id_steps_size(); ++i) {
    if (id + compact.id_steps(i) <= id) return Malformed("ids do not rise");
    id += compact.id_steps(i);
    keep_below(id);
    if (old != baseline.end() && old->id == id) {
      pool_.push_back(pool_[(old++)->place]);
    } else {
      absl::StatusOr<Row> newcomer = reader.Newcomer(match);
      if (!newcomer.ok()) return newcomer.status();
      pool_.push_back(*std::move(newcomer));
    }
    Row& row = pool_.back();
    row.serial = ++last_serial_;
    if (!reader.AddDifferences(compact.masks(i), row)) return Malformed("too few differences");
    if (!PointsWithinTables(match, row)) return Malformed("a column points outside its table");
    entries.push_back({id, static_cast<uint32_t>(pool_.size() - 1)});
  }
  keep_below(UINT64_MAX);
  return entries;
}

// Closes up the pool over the rows that no snapshot has any longer.
void CompactRows::Sweep() {
  constexpr uint32_t kUnused = UINT32_MAX;
  std::vector<uint32_t> new_places(pool_.size(), kUnused);
  for (const auto& [sequence, entries] : snapshots_) {
    for (const Entry entry : entries) new_places[entry.place] = 0;
  }
  uint32_t kept = 0;
  for (uint32_t place = 0; place < pool_.size(); ++place) {
    if (new_places[place] == kUnused) continue;
    if (kept != place) pool_[kept] = std::move(pool_[place]);
    new_places[place] = kept++;
  }
  pool_.resize(kept);
  swept_size_ = kept;
  for (auto& [sequence, entries] : snapshots_) {
    for (Entry& entry : entries) entry.place = new_places[entry.place];
  }
}

void CompactRows::Clear() { snapshots_.clear(); }

std::span<const CompactRows::Entry> CompactRows::latest() const {
  if (snapshots_.empty()) return {};
  return snapshots_.rbegin()->second;
}

const CompactRows::Row* CompactRows::Find(uint32_t id) const {
  const std::span<const Entry> entries = latest();
  const auto found = std::ranges::lower_bound(entries, id, {}, &Entry::id);
  return found != entries.end() && found->id == id ? &pool_[found->place] : nullptr;
}

}  // namespace enfilade::client
