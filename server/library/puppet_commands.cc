#include "server/library/puppet_commands.h"

#include "core/api/match.h"
#include "core/base/status.h"
#include "core/sim/commands/commands.h"
#include "server/host/seats/puppet_table.h"
#include "server/host/wire_format.h"

namespace enfilade {
namespace {

void CopyPoint(const enfilade_vec3& point, v1::Vec3& message) {
  message.set_x(point.x);
  message.set_y(point.y);
  message.set_z(point.z);
}

void WritePuppet(const enfilade_puppet& puppet, bool is_new, std::unique_ptr<v1::Vec3>& idle_target,
                 v1::Puppet& message) {
  const auto if_new = [&](const char* text) { return is_new && text != nullptr ? text : ""; };
  message.mutable_name()->assign(puppet.name);
  message.mutable_faction()->assign(if_new(puppet.faction));
  message.mutable_archetype()->assign(if_new(puppet.archetype));
  CopyPoint(puppet.at, *message.mutable_at());
  CopyPoint(puppet.velocity, *message.mutable_velocity());
  message.set_facing(puppet.facing);
  message.set_pitch(puppet.pitch);
  message.set_noise_radius(puppet.noise_radius);
  message.set_weapon_slot(puppet.weapon_slot);
  message.set_harmless(puppet.harmless);
  message.set_crouch(puppet.crouch);
  message.set_aim(puppet.aim);
  message.set_use(puppet.use);
  message.clear_health();
  if (puppet.sets_health) message.set_health(puppet.health);

  if (message.has_fire_at()) idle_target.reset(message.release_fire_at());
  if (!puppet.fires) return;
  message.set_allocated_fire_at(idle_target.release());
  CopyPoint(puppet.fire_at, *message.mutable_fire_at());
}

}  // namespace

absl::StatusOr<std::span<const v1::Command>> PuppetCommands::Make(
    const Match& match, std::span<const enfilade_puppet> puppets) {
  if (puppets.size() > PuppetTable::kMostPuppetsOfHost) {
    return BadInput("puppet_count is %d, and may be at most %d", puppets.size(),
                    PuppetTable::kMostPuppetsOfHost);
  }
  if (commands_.size() < puppets.size()) {
    commands_.resize(puppets.size());
    idle_targets_.resize(puppets.size());
  }
  for (size_t index = 0; index < puppets.size(); ++index) {
    const enfilade_puppet& puppet = puppets[index];
    if (puppet.name == nullptr) return BadInput("puppets[%d]: its name is a null pointer", index);
    const bool is_new = !FindCharacter(match.state(), puppet.name);
    if (is_new && !IsUtf8(puppet.name))
      return BadInput("puppets[%d]: its name is not UTF-8", index);
    WritePuppet(puppet, is_new, idle_targets_[index], *commands_[index].mutable_set_puppet());
    const absl::Status status = CheckCommand(match.model(), match.state(), commands_[index]);
    if (!status.ok()) return Within(absl::StrFormat("puppets[%d]", index), status);
  }
  return std::span<const v1::Command>(commands_).first(puppets.size());
}

}  // namespace enfilade
