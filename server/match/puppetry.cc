#include "server/match/puppetry.h"

#include "core/sim/state.h"

namespace enfilade {

void Puppetry::Set(const v1::Puppet& puppet) {
  const std::lock_guard lock(mutex_);
  v1::Puppet& kept = waiting_[puppet.name()];
  const v1::Puppet earlier = std::exchange(kept, puppet);
  kept.DiscardUnknownFields();
  if (earlier.has_fire_at() && !kept.has_fire_at()) *kept.mutable_fire_at() = earlier.fire_at();
  if (earlier.has_health() && !kept.has_health()) kept.set_health(earlier.health());
  if (earlier.noise_radius() > kept.noise_radius()) kept.set_noise_radius(earlier.noise_radius());
}

void Puppetry::Remove(const std::string& name) {
  const std::lock_guard lock(mutex_);
  waiting_.erase(name);
  leaving_.insert(name);
}

std::vector<v1::Command> Puppetry::TakeCommands(const State& state) {
  const std::lock_guard lock(mutex_);
  std::vector<v1::Command> commands;
  for (const std::string& name : std::exchange(leaving_, {})) {
    // The name may have been refused, and be someone else's.
    const std::optional<Slot> slot = state.roster.Find(name);
    if (slot && state.roster.characters[*slot].is_puppet)
      commands.emplace_back().mutable_remove()->set_who(name);
  }
  for (auto& [name, puppet] : std::exchange(waiting_, {}))
    *commands.emplace_back().mutable_set_puppet() = std::move(puppet);
  return commands;
}

}  // namespace enfilade
