#include "clients/cpp/snapshot_reader.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace enfilade::client {
namespace {

using Compact = v1::CompactCharacters;

absl::Status Malformed(const std::string& what) {
  return absl::DataLossError("a compact snapshot is malformed: " + what);
}

// Wrapping, so that no message can cause undefined behaviour.
int32_t WrappingSum(int32_t a, int32_t b) {
  return static_cast<int32_t>(static_cast<uint32_t>(a) + static_cast<uint32_t>(b));
}

}  // namespace

absl::StatusOr<bool> SnapshotReader::Add(v1::Snapshot message) {
  const bool more = message.more();
  if (unfinished_.more()) {
    unfinished_.MergeFrom(message);
  } else {
    unfinished_ = std::move(message);
  }
  unfinished_.set_more(more);
  if (more) return false;

  if (unfinished_.round() != snapshot_.round()) {
    characters_.clear();
    baselines_.clear();
  }
  snapshot_.Swap(&unfinished_);
  if (!snapshot_.has_compact()) {
    ReadPlain();
  } else if (absl::Status status = ReadCompact(); !status.ok()) {
    return status;
  }
  snapshot_.clear_characters();
  snapshot_.clear_held_ids();
  snapshot_.clear_compact();
  return true;
}

void SnapshotReader::ReadPlain() {
  std::map<uint32_t, v1::Character> in_view;
  for (const uint32_t id : snapshot_.held_ids()) in_view.insert(characters_.extract(id));
  for (v1::Character& character : *snapshot_.mutable_characters()) {
    const uint32_t id = character.id();
    in_view[id] = std::move(character);
  }
  characters_ = std::move(in_view);
}

absl::StatusOr<SnapshotReader::Rows> SnapshotReader::ApplyDifferences(const Rows& baseline,
                                                                      const Compact& compact) {
  if (compact.masks_size() != compact.id_steps_size()) return Malformed("masks and ids differ");
  Rows rows;
  rows.reserve(baseline.size() + compact.names_size());
  auto old = baseline.begin();
  const auto keep_below = [&](uint64_t id) {
    const auto& left = compact.left_ids();
    for (; old != baseline.end() && old->id < id; ++old) {
      if (!std::binary_search(left.begin(), left.end(), old->id)) rows.push_back(*old);
    }
  };

  int newcomers = 0;
  auto part = compact.parts().begin();
  auto difference = compact.differences().begin();
  uint32_t id = 0;
  for (int i = 0; i < compact.id_steps_size(); ++i) {
    if (id + compact.id_steps(i) <= id) return Malformed("ids do not rise");
    id += compact.id_steps(i);
    keep_below(id);
    if (old != baseline.end() && old->id == id) {
      rows.push_back(*old++);
    } else if (newcomers < compact.names_size()) {
      const uint32_t count =
          newcomers < compact.part_counts_size() ? compact.part_counts(newcomers) : 0;
      if (count > compact.parts().end() - part) return Malformed("too few parts");
      rows.push_back({.id = id,
                      .identity = std::make_shared<Identity>(
                          Identity{compact.names(newcomers++), {part, part + count}})});
      part += count;
    } else {
      return Malformed("too few names");
    }
    for (uint32_t mask = compact.masks(i); mask != 0; mask &= mask - 1, ++difference) {
      if (difference == compact.differences().end()) return Malformed("too few differences");
      // A column that a later release added is passed over.
      if (const int bit = std::countr_zero(mask); bit < Compact::Column_MAX) {
        rows.back().columns[bit] = WrappingSum(rows.back().columns[bit], *difference);
      }
    }
  }
  keep_below(UINT64_MAX);
  return rows;
}

absl::Status SnapshotReader::ReadCompact() {
  const Rows none;
  const uint32_t sequence = snapshot_.compact().baseline();
  const auto baseline = baselines_.find(sequence);
  if (sequence != 0 && baseline == baselines_.end()) return Malformed("its baseline is unknown");
  absl::StatusOr<Rows> rows =
      ApplyDifferences(sequence == 0 ? none : baseline->second, snapshot_.compact());
  if (!rows.ok()) return rows.status();

  // Only the characters that differ from what is shown are written anew.
  const Rows& shown = baselines_.empty() ? none : baselines_.rbegin()->second;
  auto old = shown.begin();
  for (const Row& row : *rows) {
    for (; old != shown.end() && old->id < row.id; ++old) characters_.erase(old->id);
    const bool was_shown = old != shown.end() && old->id == row.id;
    if (was_shown && (old++)->columns == row.columns) continue;
    if (absl::Status status = Expand(row, characters_[row.id]); !status.ok()) return status;
  }
  for (; old != shown.end(); ++old) characters_.erase(old->id);

  // The server never goes back to an older baseline.
  baselines_.erase(baselines_.begin(), baselines_.lower_bound(sequence));
  baselines_[snapshot_.sequence()] = *std::move(rows);
  return absl::OkStatus();
}

absl::Status SnapshotReader::Expand(const Row& row, v1::Character& out) const {
  const auto at = [&](Compact::Column column) { return row.columns[column - 1]; };
  const auto below = [&](Compact::Column column, int limit) {
    return at(column) >= 0 && at(column) < limit;
  };
  if (!below(Compact::COLUMN_FACTION, match_.factions_size()) ||
      !below(Compact::COLUMN_ARCHETYPE, match_.archetypes_size()) ||
      !below(Compact::COLUMN_WEAPON, match_.weapons_size() + 1) ||
      !below(Compact::COLUMN_SKILL, match_.skills_size() + 1)) {
    return Malformed("a column points outside its table");
  }
  const int weapon = at(Compact::COLUMN_WEAPON);
  const int skill = at(Compact::COLUMN_SKILL);
  out.set_id(row.id);
  out.set_name(row.identity->name);
  if (below(Compact::COLUMN_ANIMATION, match_.animations_size()))
    out.set_animation(match_.animations(at(Compact::COLUMN_ANIMATION)));
  out.clear_parts();
  for (const uint32_t part : row.identity->parts) {
    if (part >= match_.parts_size()) return Malformed("a part is outside its table");
    out.add_parts(match_.parts(static_cast<int>(part)));
  }
  out.set_faction(match_.factions(at(Compact::COLUMN_FACTION)).name());
  out.set_archetype(match_.archetypes(at(Compact::COLUMN_ARCHETYPE)).name());
  out.set_archetype_index(at(Compact::COLUMN_ARCHETYPE));
  out.set_is_player(at(Compact::COLUMN_IS_PLAYER) != 0);
  out.mutable_position()->set_x(at(Compact::COLUMN_POSITION_X) / 100.0);
  out.mutable_position()->set_y(at(Compact::COLUMN_POSITION_Y) / 100.0);
  out.mutable_position()->set_z(at(Compact::COLUMN_POSITION_Z) / 100.0);
  out.mutable_velocity()->set_x(at(Compact::COLUMN_VELOCITY_X) / 10.0);
  out.mutable_velocity()->set_y(at(Compact::COLUMN_VELOCITY_Y) / 10.0);
  out.mutable_velocity()->set_z(at(Compact::COLUMN_VELOCITY_Z) / 10.0);
  out.set_facing(at(Compact::COLUMN_FACING) / 4.0F);
  out.set_pitch(at(Compact::COLUMN_PITCH) / 4.0F);
  out.set_stance(static_cast<v1::Stance>(at(Compact::COLUMN_STANCE)));
  out.set_health(at(Compact::COLUMN_HEALTH));
  out.set_action(static_cast<v1::Action>(at(Compact::COLUMN_ACTION)));
  out.set_action_tick(at(Compact::COLUMN_ACTION_TICK));
  const std::string none;
  out.set_weapon(weapon == 0 ? none : match_.weapons(weapon - 1).name());
  out.set_skill(skill == 0 ? none : match_.skills(skill - 1));
  return absl::OkStatus();
}

}  // namespace enfilade::client
