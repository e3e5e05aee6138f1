// Turns a game's array of puppets into commands, in messages that are used again.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include <absl/status/statusor.h>

#include "enfilade/v1/commands.pb.h"
#include "server/library/enfilade.h"

namespace enfilade {

class Match;

class PuppetCommands {
 public:
  // Fails if the match would refuse one. The result lasts until the next call.
  absl::StatusOr<std::span<const v1::Command>> Make(const Match& match,
                                                    std::span<const enfilade_puppet> puppets);

 private:
  std::vector<v1::Command> commands_;
  // By command: its `fire_at` while it does not fire, since clearing that field would free it.
  std::vector<std::unique_ptr<v1::Vec3>> idle_targets_;
};

}  // namespace enfilade
