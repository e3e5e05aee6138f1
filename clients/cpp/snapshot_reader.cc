#include "clients/cpp/snapshot_reader.h"

#include <algorithm>
#include <utility>

#include "clients/cpp/effects.h"

namespace enfilade::client {
namespace {

using Compact = v1::CompactCharacters;

void RestoreKit(v1::PlayerState& spent, v1::PlayerState& player) {
  if (player.same_ammunition()) player.mutable_ammunition()->Swap(spent.mutable_ammunition());
  if (player.same_grenades()) player.mutable_grenades()->Swap(spent.mutable_grenades());
  player.clear_same_ammunition();
  player.clear_same_grenades();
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
  if (snapshot_.has_player())
    RestoreKit(*unfinished_.mutable_player(), *snapshot_.mutable_player());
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
  const std::vector<bool> wanted = AreAmong(factions);
  for (const CompactRows::Entry entry : rows_.latest()) {
    const CompactRows::Row& row = rows_[entry];
    if (wanted[row[Compact::COLUMN_FACTION]]) Expand(entry.id, row, members.emplace_back());
  }
  return members;
}

std::vector<v1::Character> SnapshotReader::Nearest(const std::set<std::string>& factions,
                                                   const v1::Vec3& point, size_t most) const {
  std::vector<std::pair<double, uint32_t>> by_distance;
  const auto add = [&](uint32_t id, double x, double y, double z) {
    const auto square = [](double length) { return length * length; };
    by_distance.emplace_back(square(x - point.x()) + square(y - point.y()) + square(z - point.z()),
                             id);
  };
  if (is_compact_) {
    const std::vector<bool> wanted = AreAmong(factions);
    for (const CompactRows::Entry entry : rows_.latest()) {
      const CompactRows::Row& row = rows_[entry];
      if (wanted[row[Compact::COLUMN_FACTION]] && row[Compact::COLUMN_HEALTH] > 0)
        add(entry.id, row[Compact::COLUMN_POSITION_X] / 100.0,
            row[Compact::COLUMN_POSITION_Y] / 100.0, row[Compact::COLUMN_POSITION_Z] / 100.0);
    }
  } else {
    for (const auto& [id, one] : characters_) {
      if (factions.contains(one.faction()) && one.health() > 0)
        add(id, one.position().x(), one.position().y(), one.position().z());
    }
  }
  std::vector<v1::Character> nearest(std::min(most, by_distance.size()));
  std::ranges::partial_sort(by_distance, by_distance.begin() + std::ssize(nearest));
  for (size_t i = 0; i < nearest.size(); ++i) nearest[i] = *Find(by_distance[i].second);
  return nearest;
}

std::optional<v1::Character> SnapshotReader::Named(const std::string& name) const {
  if (is_compact_) {
    for (const CompactRows::Entry entry : rows_.latest()) {
      if (rows_[entry].identity->name == name) return Find(entry.id);
    }
  } else {
    for (const auto& [id, character] : characters_) {
      if (character.name() == name) return character;
    }
  }
  return std::nullopt;
}

std::vector<bool> SnapshotReader::AreAmong(const std::set<std::string>& factions) const {
  std::vector<bool> among;
  for (const v1::FactionInfo& faction : match_.factions())
    among.push_back(factions.contains(faction.name()));
  return among;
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
