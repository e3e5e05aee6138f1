#include "clients/cpp/snapshot_reader.h"

#include <utility>

#include "clients/cpp/effects.h"

namespace enfilade::client {
namespace {

using Compact = v1::CompactCharacters;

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
    expanded_serials_.clear();
    rows_.Clear();
  }
  snapshot_.Swap(&unfinished_);
  is_compact_ = snapshot_.has_compact();
  is_expanded_ = !is_compact_;
  if (!is_compact_) {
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

absl::Status SnapshotReader::ReadCompact() {
  absl::Status added = rows_.Add(match_, snapshot_.sequence(), snapshot_.compact());
  if (!added.ok()) return added;
  // Since the swap, `unfinished_` is the snapshot before this one.
  if (!modes_.Restore(snapshot_, unfinished_))
    return Malformed("it leaves out a part of the mode that its baseline lacks");
  if (const CompactRows::Row* own = rows_.Find(snapshot_.player().character().id()))
    WriteText(*own, *snapshot_.mutable_player()->mutable_character());
  if (!expands_effects_ || !snapshot_.has_effects()) return absl::OkStatus();
  if (!ExpandEffects(match_, characters(), snapshot_))
    return Malformed("its effects are not whole");
  snapshot_.clear_effects();
  return absl::OkStatus();
}

const std::map<uint32_t, v1::Character>& SnapshotReader::characters() const {
  if (std::exchange(is_expanded_, true)) return characters_;
  const auto has_left = [&](const auto& entry) { return rows_.Find(entry.first) == nullptr; };
  std::erase_if(characters_, has_left);
  std::erase_if(expanded_serials_, has_left);
  for (const CompactRows::Entry entry : rows_.latest()) {
    const CompactRows::Row& row = rows_[entry];
    if (std::exchange(expanded_serials_[entry.id], row.serial) != row.serial)
      Expand(entry.id, row, characters_[entry.id]);
  }
  return characters_;
}

std::optional<v1::Character> SnapshotReader::Find(uint32_t id) const {
  std::optional<v1::Character> character;
  if (!is_compact_) {
    if (const auto found = characters_.find(id); found != characters_.end())
      character = found->second;
  } else if (const CompactRows::Row* row = rows_.Find(id)) {
    Expand(id, *row, character.emplace());
  }
  return character;
}

std::vector<v1::Character> SnapshotReader::MembersOf(const std::set<std::string>& factions) const {
  std::vector<v1::Character> members;
  if (!is_compact_) {
    for (const auto& [id, character] : characters_) {
      if (factions.contains(character.faction())) members.push_back(character);
    }
    return members;
  }
  std::vector<bool> wanted;
  for (const v1::FactionInfo& faction : match_.factions())
    wanted.push_back(factions.contains(faction.name()));
  for (const CompactRows::Entry entry : rows_.latest()) {
    const CompactRows::Row& row = rows_[entry];
    if (wanted[row[Compact::COLUMN_FACTION]]) Expand(entry.id, row, members.emplace_back());
  }
  return members;
}

void SnapshotReader::WriteText(const CompactRows::Row& row, v1::Character& out) const {
  out.set_name(row.identity->name);
  out.set_faction(match_.factions(row[Compact::COLUMN_FACTION]).name());
  out.set_archetype(match_.archetypes(row[Compact::COLUMN_ARCHETYPE]).name());
  const int animation = row[Compact::COLUMN_ANIMATION];
  if (animation >= 0 && animation < match_.animations_size())
    out.set_animation(match_.animations(animation));
  out.clear_parts();
  for (const uint32_t part : row.identity->parts)
    out.add_parts(match_.parts(static_cast<int>(part)));
  const std::string none;
  const int weapon = row[Compact::COLUMN_WEAPON];
  out.set_weapon(weapon == 0 ? none : match_.weapons(weapon - 1).name());
  const int skill = row[Compact::COLUMN_SKILL];
  out.set_skill(skill == 0 ? none : match_.skills(skill - 1));
}

void SnapshotReader::Expand(uint32_t id, const CompactRows::Row& row, v1::Character& out) const {
  WriteText(row, out);
  out.set_id(id);
  out.set_archetype_index(row[Compact::COLUMN_ARCHETYPE]);
  out.set_is_player(row[Compact::COLUMN_IS_PLAYER] != 0);
  out.mutable_position()->set_x(row[Compact::COLUMN_POSITION_X] / 100.0);
  out.mutable_position()->set_y(row[Compact::COLUMN_POSITION_Y] / 100.0);
  out.mutable_position()->set_z(row[Compact::COLUMN_POSITION_Z] / 100.0);
  out.mutable_velocity()->set_x(row[Compact::COLUMN_VELOCITY_X] / 10.0);
  out.mutable_velocity()->set_y(row[Compact::COLUMN_VELOCITY_Y] / 10.0);
  out.mutable_velocity()->set_z(row[Compact::COLUMN_VELOCITY_Z] / 10.0);
  out.set_facing(row[Compact::COLUMN_FACING] / 4.0F);
  out.set_pitch(row[Compact::COLUMN_PITCH] / 4.0F);
  out.set_stance(static_cast<v1::Stance>(row[Compact::COLUMN_STANCE]));
  out.set_health(row[Compact::COLUMN_HEALTH]);
  out.set_action(static_cast<v1::Action>(row[Compact::COLUMN_ACTION]));
  out.set_action_tick(row[Compact::COLUMN_ACTION_TICK]);
}

}  // namespace enfilade::client
