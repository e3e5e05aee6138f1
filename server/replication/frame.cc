#include "server/replication/frame.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/hash.h"

namespace enfilade {

// The protocol's enumerations are the simulation's, moved up by one to leave 0 unspecified.
static_assert(v1::Action_MAX == kActionCount);
static_assert(v1::ACTION_FIRE_FROM_COVER == static_cast<int>(Action::kFireFromCover) + 1);
static_assert(v1::STANCE_CROUCHING == static_cast<int>(Stance::kCrouching) + 1);

int32_t Quantize(double value, double steps_per_unit) {
  constexpr double kMostSteps = (1 << 30) - 1;
  return static_cast<int32_t>(
      std::lrint(std::clamp(value * steps_per_unit, -kMostSteps, kMostSteps)));
}

void PackVector(Vec3 vector, float steps_per_unit, google::protobuf::RepeatedField<int32_t>& out) {
  for (const float part : {vector.x, vector.y, vector.z}) out.Add(Quantize(part, steps_per_unit));
}

std::shared_ptr<const SharedField> ShareField(v1::Snapshot holder) {
  const std::string bytes = holder.SerializeAsString();
  if (bytes.empty()) return nullptr;
  return std::make_shared<SharedField>(
      SharedField{std::move(holder), bytes.size(), HashBytes(bytes)});
}

bool IsReliable(const v1::Event& event) {
  return event.has_killed() || event.has_spawned() || event.has_removed() || event.has_arrived() ||
         event.has_command_rejected() || event.has_prop_broken() || event.has_door_changed() ||
         event.has_blocked() || event.has_downed() || event.has_revived() || event.has_said() ||
         event.has_player_joined() || event.has_player_left() || event.has_trigger_entered() ||
         event.has_trigger_left() || event.has_used() || event.has_group_wiped_out() ||
         event.has_sequence_ended() || event.has_task_failed() || event.has_signal() ||
         event.has_script_error() || event.has_renamed() || event.has_emitted() ||
         event.has_picked_up() || event.has_scored() || event.has_objective_changed() ||
         IsForEveryone(event);
}

bool IsScriptPrint(const v1::Event& event) { return event.emitted().name() == "print"; }

bool IsForEveryone(const v1::Event& event) {
  return event.has_match_ended() || (event.has_emitted() && !IsScriptPrint(event)) ||
         event.has_start() || event.has_definitions_changed() || event.has_round_began() ||
         event.has_clock_ran_out() || event.has_faction_changed();
}

Row MakeRow(const CharacterView& character) {
  using Compact = v1::CompactCharacters;
  Row row{.id = character.id,
          .slot = character.slot,
          .position = character.position,
          .velocity = character.velocity,
          .facing_degrees = character.facing_degrees,
          .pitch_degrees = character.pitch_degrees,
          .name = std::string(character.name),
          .parts = {character.parts.begin(), character.parts.end()}};
  row[Compact::COLUMN_POSITION_X] = Quantize(character.position.x, kStepsInMeter);
  row[Compact::COLUMN_POSITION_Y] = Quantize(character.position.y, kStepsInMeter);
  row[Compact::COLUMN_POSITION_Z] = Quantize(character.position.z, kStepsInMeter);
  row[Compact::COLUMN_VELOCITY_X] = Quantize(character.velocity.x, kStepsInSpeed);
  row[Compact::COLUMN_VELOCITY_Y] = Quantize(character.velocity.y, kStepsInSpeed);
  row[Compact::COLUMN_VELOCITY_Z] = Quantize(character.velocity.z, kStepsInSpeed);
  row[Compact::COLUMN_FACING] = Quantize(character.facing_degrees, kStepsInDegree);
  row[Compact::COLUMN_PITCH] = Quantize(character.pitch_degrees, kStepsInDegree);
  row[Compact::COLUMN_ACTION] = static_cast<int>(character.action) + 1;
  row[Compact::COLUMN_ACTION_TICK] = static_cast<int32_t>(std::max<Tick>(character.action_tick, 0));
  row[Compact::COLUMN_HEALTH] = std::max(character.health, 0);
  row[Compact::COLUMN_STANCE] = static_cast<int>(character.stance) + 1;
  row[Compact::COLUMN_WEAPON] = character.weapon ? *character.weapon + 1 : 0;
  row[Compact::COLUMN_FACTION] = character.faction;
  row[Compact::COLUMN_ARCHETYPE] = static_cast<int32_t>(character.archetype);
  row[Compact::COLUMN_IS_PLAYER] = character.is_player ? 1 : 0;
  row[Compact::COLUMN_ANIMATION] = static_cast<int32_t>(character.animation);
  row[Compact::COLUMN_SKILL] = character.skill_place + 1;
  return row;
}

void ListOccupants(size_t slots, TickFrame& frame) {
  frame.occupants.resize(slots);
  for (uint32_t place = 0; place < frame.rows.size(); ++place) {
    const Row& row = frame.rows[place];
    frame.occupants[row.slot] = {place, row.position};
    while (frame.present.size() <= row.faction()) frame.present.emplace_back().Grow(slots);
    frame.present[row.faction()].Set(row.slot, true);
  }
}

void ExpandColumns(Row& row) {
  using Compact = v1::CompactCharacters;
  row.position = Vec3(row[Compact::COLUMN_POSITION_X], row[Compact::COLUMN_POSITION_Y],
                      row[Compact::COLUMN_POSITION_Z]) /
                 kStepsInMeter;
  row.velocity = Vec3(row[Compact::COLUMN_VELOCITY_X], row[Compact::COLUMN_VELOCITY_Y],
                      row[Compact::COLUMN_VELOCITY_Z]) /
                 kStepsInSpeed;
  row.facing_degrees = static_cast<float>(row[Compact::COLUMN_FACING]) / kStepsInDegree;
  row.pitch_degrees = static_cast<float>(row[Compact::COLUMN_PITCH]) / kStepsInDegree;
}

}  // namespace enfilade
